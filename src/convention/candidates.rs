//! Every convention that an answer to some cases might have, the plainest first.

use super::passing::{ListSpelling, SequenceForm, TextSpelling};
use super::{Convention, Passing, Reading, Style, style_choices, wants_echo};
use crate::answer::Answer;
use crate::language::Channel;
use crate::program::Form;
use crate::puzzle::{Case, CaseValues, Currying};
use crate::text;
use crate::value::{Shape, Value};

/// With up to this many values every order is tried, and with more only the reverse.
const MOST_FOR_ALL_ORDERS: usize = 3;
/// On fewer true or false cases than this, the loose readings let answers to other challenges through.
pub const FEWEST_OF_EACH_KIND: usize = 3;

/// Which kinds of values the cases hold, and so which spellings differ.
#[derive(Default)]
struct Kinds {
    /// The largest number of values in a case.
    count: usize,
    number: bool,
    text: bool,
    picture: bool,
    list: bool,
    sequence: bool,
}

/// One way to pass values, and how far it is from the plainest.
#[derive(Clone)]
struct Ranked {
    oddness: usize,
    passing: Passing,
}

/// Their readings are not chosen yet. Some of them may give the same invocations.
pub fn candidates(answer: &Answer, cases: &[Case]) -> Vec<Convention> {
    let kinds = Kinds::of(cases);
    let mut conventions = Vec::new();
    for form in forms(answer) {
        let passings = passings(answer, form, &kinds);
        let mut ranked = Vec::new();
        for (flag_rank, added_flag) in added_flags(answer, form).into_iter().enumerate() {
            for Ranked { oddness, passing } in passings.iter().cloned() {
                for (currying_rank, currying) in
                    curryings(form, &passing, &kinds).into_iter().enumerate()
                {
                    let convention = Convention {
                        form,
                        added_flag: added_flag.clone(),
                        currying,
                        styles: Vec::new(),
                        passing: Some(passing.clone()),
                        prints: false,
                        reading: Reading::Value,
                    };
                    ranked.push((
                        oddness + flag_rank.min(1) + currying_rank.min(1),
                        convention,
                    ));
                }
            }
        }
        for (oddness, plain) in ranked.clone() {
            for styles in styles(answer, &plain, cases).into_iter().skip(1) {
                let oddness = oddness + styles.len();
                ranked.push((
                    oddness,
                    Convention {
                        styles,
                        ..plain.clone()
                    },
                ));
            }
        }
        ranked.sort_by_key(|(oddness, _)| *oddness);
        conventions.extend(ranked.into_iter().map(|(_, convention)| convention));
    }
    conventions
}

/// The styles that go with a convention, after the empty choice.
fn styles(answer: &Answer, convention: &Convention, cases: &[Case]) -> Vec<Vec<Style>> {
    let example = cases.iter().find_map(|case| case.values.as_deref());
    let (Some(passing), Some(example), Form::Function) =
        (&convention.passing, example, convention.form)
    else {
        return Vec::new();
    };
    let call = passing.call(example, &Currying::AllAtOnce);
    let shapes: Vec<Shape> = call.arguments().iter().map(Shape::of).collect();
    let may_move_result = !passing.result_in_argument && !passing.respells();
    style_choices(&answer.language, &shapes, may_move_result)
}

/// The ways to read a result, the strictest first.
pub fn readings(answer: &Answer, cases: &[Case]) -> Vec<Reading> {
    let decisions: Option<Vec<bool>> = cases
        .iter()
        .map(|case| case.values.as_ref()?.decision())
        .collect();
    let mut readings = vec![Reading::Value];
    let Some(decisions) = decisions else {
        // Only a case with several rows shows that the answer does not just lose a pair of brackets.
        readings.extend(cases.iter().any(has_several_rows).then_some(Reading::Rows));
        return readings;
    };
    let true_cases = decisions.iter().filter(|decision| **decision).count();
    let rarer_kind = true_cases.min(decisions.len() - true_cases);
    let allows_errors = answer.puzzle.rules.is_golf();
    if rarer_kind > 0 {
        readings.push(Reading::Truthy { swapped: false });
        readings.extend(allows_errors.then_some(Reading::Error { swapped: false }));
    }
    if rarer_kind >= FEWEST_OF_EACH_KIND {
        readings.push(Reading::Truthy { swapped: true });
        readings.push(Reading::Fixed {
            results: [None, None],
        });
        readings.extend(allows_errors.then_some(Reading::Error { swapped: true }));
    }
    readings
}

fn has_several_rows(case: &Case) -> bool {
    let expected = case
        .values
        .as_ref()
        .and_then(|values| values.expected.as_ref());
    matches!(expected, Some(Value::List(rows)) if matches!(rows[..], [Value::List(_), _, ..]))
}

/// A name with no `.fn.` leaves the form open.
fn forms(answer: &Answer) -> Vec<Form> {
    let language = &answer.language;
    let takes_code_as_flag = language.flag_effects(&answer.flags).passes_code;
    if answer.form == Form::Function || !language.has_functions() || takes_code_as_flag {
        vec![answer.form]
    } else if let Some(pattern) = &language.posted.program_has {
        let is_program = pattern.matches_start(&text::lossy(&answer.source.program()))
            || !language.is_probably_function(&answer.source.bytes);
        vec![if is_program {
            Form::Program
        } else {
            Form::Function
        }]
    } else if language.is_probably_function(&answer.source.bytes)
        && answer.source.frame.footer.is_empty()
    {
        vec![Form::Function, Form::Program]
    } else {
        vec![Form::Program, Form::Function]
    }
}

fn added_flags(answer: &Answer, form: Form) -> Vec<Option<String>> {
    let language = &answer.language;
    let mut flags = Vec::new();
    // A typed function would be built again for each flag, and its post states those that it needs.
    let is_typed_function = form == Form::Function && language.adapter.is_some();
    if answer.puzzle.rules.is_golf() && !is_typed_function {
        flags.extend(&language.golf.also_try);
    }
    if form == Form::Program && answer.flags.is_empty() {
        flags.extend(&language.posted.also_try);
    }
    [None]
        .into_iter()
        .chain(flags.into_iter().cloned().map(Some))
        .collect()
}

fn curryings(form: Form, passing: &Passing, kinds: &Kinds) -> Vec<Currying> {
    let mut curryings = vec![Currying::AllAtOnce];
    if form == Form::Function
        && passing.channel != Channel::OneList
        && passing.lists != ListSpelling::Items
    {
        curryings.extend(Currying::alternatives(kinds.count));
    }
    curryings
}

fn passings(answer: &Answer, form: Form, kinds: &Kinds) -> Vec<Ranked> {
    let posted = &answer.language.posted;
    let is_function = form == Form::Function;
    let mut all = vec![Ranked {
        oddness: 0,
        passing: Passing::default(),
    }];
    if kinds.sequence {
        let forms = [
            SequenceForm::TermFromZero,
            SequenceForm::TermFromOne,
            SequenceForm::FirstTerms,
            SequenceForm::AllTerms,
        ];
        vary(&mut all, &forms, |passing, form| {
            passing.sequence = Some(form)
        });
    }
    let mut channels = if is_function {
        vec![Channel::Arguments, Channel::OneList]
    } else {
        posted.channels.clone()
    };
    if kinds.count < 2 && is_function {
        channels.truncate(1);
    }
    vary(&mut all, &channels, |passing, channel| {
        passing.channel = channel
    });
    vary(&mut all, &orders(kinds.count), |passing, order| {
        passing.order = order
    });
    vary(
        &mut all,
        &text_spellings(answer, form, kinds),
        |passing, spelling| passing.text = spelling,
    );
    if kinds.list || kinds.picture || (kinds.text && !is_function) {
        let spellings = [
            ListSpelling::Literal,
            ListSpelling::Items,
            ListSpelling::Spaces,
            ListSpelling::Commas,
        ];
        let count = if is_function { 2 } else { spellings.len() };
        vary(&mut all, &spellings[..count], |passing, spelling| {
            passing.lists = spelling
        });
    }
    if kinds.number && (is_function || posted.evaluates_input) {
        vary(&mut all, &[false, true], |passing, as_text| {
            passing.numbers_as_text = as_text
        });
    }
    if !is_function {
        vary(&mut all, &[false, true], |passing, omits| {
            passing.omits_final_newline = omits
        });
    } else if (kinds.list || kinds.text)
        && !wants_echo(&answer.puzzle, answer.puzzle.listed_cases())
    {
        vary(&mut all, &[false, true], |passing, is_left| {
            passing.result_in_argument = is_left
        });
    }
    all
}

/// Multiplies the passings by some choices, of which the first is the plain one.
fn vary<T: Clone>(all: &mut Vec<Ranked>, choices: &[T], choose: fn(&mut Passing, T)) {
    let mut varied = Vec::new();
    for (rank, choice) in choices.iter().enumerate() {
        for mut ranked in all.iter().cloned() {
            choose(&mut ranked.passing, choice.clone());
            ranked.oddness += rank.min(1);
            varied.push(ranked);
        }
    }
    *all = varied;
}

fn text_spellings(answer: &Answer, form: Form, kinds: &Kinds) -> Vec<TextSpelling> {
    let mut spellings = match form {
        Form::Function => vec![TextSpelling::Bare],
        Form::Program if answer.language.posted.evaluates_input => {
            vec![TextSpelling::Quoted, TextSpelling::Bare]
        }
        Form::Program => vec![TextSpelling::Bare, TextSpelling::Quoted],
    };
    // A language with styles for text has its own types for a list of characters.
    let splits_text = form == Form::Program || answer.language.posted.styles.text.is_empty();
    if kinds.text && splits_text {
        spellings.push(TextSpelling::Characters);
    }
    if kinds.picture {
        spellings.push(TextSpelling::Lines);
        spellings.extend(splits_text.then_some(TextSpelling::Grid));
    }
    spellings
}

/// The given order, which is written as no indexes, and then the others.
fn orders(count: usize) -> Vec<Vec<usize>> {
    let reversed: Vec<usize> = (0..count).rev().collect();
    match count {
        0 | 1 => vec![Vec::new()],
        MOST_FOR_ALL_ORDERS => vec![
            Vec::new(),
            reversed,
            vec![1, 0, 2],
            vec![0, 2, 1],
            vec![1, 2, 0],
            vec![2, 0, 1],
        ],
        _ => vec![Vec::new(), reversed],
    }
}

impl Kinds {
    fn of(cases: &[Case]) -> Kinds {
        let mut kinds = Kinds::default();
        for CaseValues {
            arguments, term, ..
        } in cases.iter().filter_map(|case| case.values.as_deref())
        {
            kinds.count = kinds.count.max(arguments.len());
            kinds.sequence |= term.is_some();
            for argument in arguments {
                match argument {
                    Value::Integer(_) | Value::Float(_) => kinds.number = true,
                    Value::Text(bytes) => {
                        kinds.text = true;
                        kinds.picture |= bytes.contains(&b'\n');
                    }
                    Value::List(_) => kinds.list = true,
                    _ => {}
                }
            }
        }
        kinds
    }
}
