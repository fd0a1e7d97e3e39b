//! Guesses from small files of cases.

use super::guess::Guess;
use super::inputs::Guessed;
use crate::pasted::{self, write_input};
use crate::value::Value;

/// The inputs of some cases, between semicolons.
fn guess(inputs: &str) -> Guess {
    let file: String = inputs
        .split(';')
        .map(|input| format!("{input} -> 0\n"))
        .collect();
    let cases = pasted::read(&file).unwrap().cases;
    Guess::of(cases.into_iter().map(|case| case.arguments).collect())
}

fn first_inputs(guess: &Guess, seed: u64, count: usize) -> Vec<String> {
    let inputs = Guessed::new(guess, seed).take(count);
    inputs.map(|input| write_input(&input)).collect()
}

const DESCRIBED: [(&str, &str); 20] = [
    ("1;6;840", "integers from 1 to 1000"),
    ("0;5;12", "integers from 0 to 24"),
    ("-3;7", "integers from -10 to 10"),
    ("1805;2400", "integers from 1805 to 4800"),
    ("3;5;7;9;21", "odd integers from 1 to 41"),
    ("2;2000000000", "integers from 2 to 2147483647"),
    ("0.5;2.25;9", "numbers from 0.5 to 9 in steps of 0.01"),
    (
        "5,9;1,2;1,10;3,4",
        "#1: integers from 1 to 10; #2: integers from 2 to 10; #1 is below #2",
    ),
    (
        "[3,1,2];[5,4,1,9];[2,1]",
        "lists of 2 to 8 integers from 1 to 10",
    ),
    (
        "[1,2,2,5];[3,4,7,8];[6]",
        "lists of 1 to 8 integers from 1 to 10 (sorted)",
    ),
    (
        "[2,1];[3,1,2];[1,4,2,3]",
        "lists of 2 to 8 integers from 1 to 8 (a permutation from 1)",
    ),
    (
        "[9,1,5,3,7,2];[8,4,6,1,3,9];[5]",
        "lists of 1 to 12 integers from 1 to 10 (distinct)",
    ),
    (
        "[[1,0],[0,1]];[[1]];[[0,0,1],[1,1,0],[0,1,0]]",
        "lists of 1 to 6 lists of 1 to 6 integers from 0 to 1 (square)",
    ),
    (
        "[4,5],1;[7,1,2],0;[9,9,3,1],3",
        "#1: lists of 2 to 8 integers from 1 to 10; #2: integers from 0 to 10; #2 is below the length of #1",
    ),
    (
        "[1,[2,[3]]];[[4],5];[]",
        "lists of 0 to 4 integers from 1 to 10, or lists",
    ),
    (
        r#""golf";"quartz";"a""#,
        "texts of 1 to 12 characters of a-z",
    ),
    (
        r#""(())";"()[]";"[()()]""#,
        r#"texts of 2 to 12 characters of "()[]" (with balanced brackets)"#,
    ),
    (
        r#""09:30";"23:05";"00:59""#,
        "texts like (0 to 23):(5 to 59)",
    ),
    (
        r#""ab ba";"b aab a""#,
        r#"2 to 6 words that are texts of 1 to 6 characters of "ab""#,
    ),
    (
        r#"["a",1];["bb",2]"#,
        r#"[texts of 1 to 4 characters of "ab" | integers from 1 to 10]"#,
    ),
];

#[test]
fn a_guess_says_what_holds_in_all_the_cases() {
    for (inputs, description) in DESCRIBED {
        assert_eq!(guess(inputs).describe(), description);
    }
}

#[test]
fn stored_new_and_smaller_inputs_all_lie_in_the_domain() {
    for (inputs, _) in DESCRIBED {
        let guess = guess(inputs);
        assert!(
            guess.stored().iter().all(|input| guess.contains(input)),
            "{inputs}"
        );
        let new: Vec<Vec<Value>> = Guessed::new(&guess, 1).take(15).collect();
        assert_eq!(new.len(), 15, "{inputs}");
        for input in new {
            assert!(
                guess.contains(&input) && !guess.stored().contains(&input),
                "{inputs}"
            );
            assert!(
                guess
                    .smaller(&input)
                    .iter()
                    .all(|smaller| guess.contains(smaller))
            );
        }
    }
}

#[test]
fn a_small_domain_is_gone_through_once() {
    let mut inputs = first_inputs(&guess("1;6;840"), 1, usize::MAX);
    inputs.extend(["1", "6", "840"].map(str::to_owned));
    inputs.sort_by_key(|input| input.parse::<u32>().unwrap());
    assert!(
        inputs
            .into_iter()
            .eq((1..=1000).map(|number| number.to_string()))
    );
}

#[test]
fn a_large_domain_starts_with_what_breaks_golfed_code() {
    let numbers = first_inputs(&guess("7;48778584"), 1, 300);
    for wanted in ["1", "97557168", "1024", "1000", "999"] {
        assert!(numbers.iter().any(|number| number == wanted), "{wanted}");
    }
    let pairs = Guessed::new(&guess("5,900;700,3;1,1"), 1)
        .take(200)
        .collect::<Vec<_>>();
    assert!(pairs.iter().filter(|pair| pair[0] == pair[1]).count() > 5);
}

#[test]
fn the_seed_decides_the_inputs() {
    let guess = guess("[3,1,2];[5,4,1,9];[2,1]");
    assert_eq!(first_inputs(&guess, 7, 50), first_inputs(&guess, 7, 50));
    assert_ne!(first_inputs(&guess, 7, 50), first_inputs(&guess, 8, 50));
}

#[test]
fn steps_lead_to_the_smallest_input_that_keeps_a_property() {
    let reduced = |inputs: &str, start: &str, holds: fn(&str) -> bool| {
        let guess = guess(inputs);
        let mut input = pasted::read_input(start, &guess.stored()[0]).unwrap();
        let step = |input: &[Value]| {
            guess
                .smaller(input)
                .into_iter()
                .find(|next| holds(&write_input(next)))
        };
        while let Some(next) = step(&input) {
            input = next;
        }
        write_input(&input)
    };
    assert_eq!(
        reduced("[1];[5,40,9]", "[8,31,77,2]", |input| input.contains("77")),
        "[77]"
    );
    assert_eq!(
        reduced("7;48778584", "3120045", |input| input.contains("00")),
        "100"
    );
    let are_equal = |input: &str| {
        input
            .split_once(", ")
            .is_some_and(|(left, right)| left == right)
    };
    assert_eq!(reduced("5,900;700,3;1,1", "640, 640", are_equal), "1, 1");
    let square = "[[1,0],[0,1]];[[1]];[[0,0,1],[1,1,0],[0,1,0]]";
    let start = "[[1,1,1],[1,1,1],[1,1,1]]";
    assert_eq!(
        reduced(square, start, |input| input.contains("],[")),
        "[[0,0],[0,0]]"
    );
}
