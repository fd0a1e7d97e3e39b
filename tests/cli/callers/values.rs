//! Values reach a function whole and come back whole, as far as its language has such values.

use fastrand::Rng;

use crate::values::{all_accepted, float, integer, puzzle, text};

const JSON: &str = "arguments = 'json'\ncompare = 'json'";

/// What a language's values can be.
struct Kinds {
    most_digits: usize,
    /// Those of `true`, `false` and `null` that are values of their own.
    words: &'static [&'static str],
    /// The fewest items in a list that can be told from a single value.
    shortest_list: usize,
    has_nul_in_text: bool,
}

const ALL_KINDS: Kinds = Kinds {
    most_digits: 300,
    words: &["true", "false", "null"],
    shortest_list: 0,
    has_nul_in_text: true,
};

impl Kinds {
    fn text(&self, random: &mut Rng) -> String {
        loop {
            let text = text(random);
            if self.has_nul_in_text || !text.contains(r"\u0000") {
                return text;
            }
        }
    }

    fn value(&self, random: &mut Rng, depth: usize) -> String {
        match random.usize(..if depth > 0 { 7 } else { 4 }) {
            0 => integer(random, self.most_digits),
            1 => float(random),
            2 => self.text(random),
            3 => random.choice(self.words).unwrap().to_string(),
            // PHP reads a key of digits as a number.
            4 => {
                let key = self.text(random).replacen('"', "\"k", 1);
                format!("{{{key}:{}}}", self.value(random, depth - 1))
            }
            _ => {
                let count = random.usize(self.shortest_list..4);
                let items: Vec<String> =
                    (0..count).map(|_| self.value(random, depth - 1)).collect();
                format!("[{}]", items.join(","))
            }
        }
    }
}

fn comes_back_equal(language: &str, identity: &str, kinds: Kinds) {
    needs!(language);
    let mut random = Rng::with_seed(3);
    let mut values: Vec<String> = (0..300).map(|_| kinds.value(&mut random, 3)).collect();
    let first_characters: String = ('\u{1}'..'\u{2200}').collect();
    values.push(serde_json::to_string(&first_characters).unwrap());
    let cases: Vec<_> = values.iter().map(|value| (value, value)).collect();
    let options = format!("--lang {language}");
    puzzle(JSON, &cases).expect("accepted", "v.fn.x", identity, &options);
}

#[test]
fn perl() {
    let kinds = Kinds {
        most_digits: 18,
        words: &["null"],
        ..ALL_KINDS
    };
    comes_back_equal("perl", "sub{pop}", kinds);
}

#[test]
fn php() {
    let kinds = Kinds {
        most_digits: 18,
        ..ALL_KINDS
    };
    comes_back_equal("php", "fn($x)=>$x", kinds);
}

#[test]
fn lua() {
    let kinds = Kinds {
        most_digits: 18,
        words: &["true", "false"],
        ..ALL_KINDS
    };
    comes_back_equal("lua", "return...", kinds);
}

#[test]
fn r() {
    let kinds = Kinds {
        most_digits: 15,
        shortest_list: 2,
        has_nul_in_text: false,
        ..ALL_KINDS
    };
    comes_back_equal("r", "identity", kinds);
}

#[test]
fn julia() {
    comes_back_equal("julia", "x->x", ALL_KINDS);
}

#[test]
fn raku() {
    comes_back_equal("raku", "{$_}", ALL_KINDS);
}

#[test]
fn haskell() {
    comes_back_equal("haskell", "id", ALL_KINDS);
}

#[test]
fn haskell_reads_each_argument_as_the_type_of_its_parameter() {
    needs!("haskell");
    let input = "[[1,-2],[]]\n\"é\"\n[\"a\",true]\n[1,2.5]\n123456789012345678901234567890";
    let output = r#"[[-1,0],"éa",[3.5,123456789012345678901234567891]]"#;
    let source = "f l s(c,b)x n=(map sum(l::[[Int]]),s++[c|b],(sum x,n+1))";
    puzzle(JSON, &[(input, output)]).accepts("v.fn.hs", source);
}

#[test]
fn text_that_is_not_utf8_stays_as_it_is() {
    let bytes = b"a\xff\xc3\xa9\xed\xa0\x80\xc0\x1b$@{";
    let project = puzzle(
        "arguments = 'text'\ncompare = 'exact'",
        &[(bytes, bytes); 101],
    );
    all_accepted(
        &project,
        &[
            ("perl", "sub{pop}"),
            ("php", "strval"),
            ("lua", "tostring"),
            ("r", "c"),
            ("julia", "string"),
        ],
    );
}

#[test]
fn a_value_that_cannot_arrive_whole_is_refused_by_name() {
    for (language, identity, value, reason) in [
        ("perl", "sub{pop}", "18446744073709551617", "over 63 bits"),
        ("php", "fn($x)=>$x", "9223372036854775808", "over 63 bits"),
        ("lua", "return...", "null", "no null"),
        ("r", "c", "9007199254740993", "over 53 bits"),
    ] {
        needs!(language);
        let project = puzzle(JSON, &[(value, value)]).with("v.fn.x", identity);
        project
            .run(&format!("run v.fn.x --lang {language}"))
            .refuses(&format!("the value {value} cannot be written"))
            .warns(reason);
    }
}
