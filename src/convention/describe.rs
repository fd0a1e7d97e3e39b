//! A convention in words, for a report or a post.

use super::passing::{ListSpelling, SequenceForm, TextSpelling};
use super::{Convention, Passing, Reading};
use crate::language::Channel;
use crate::program::Form;
use crate::puzzle::{CaseValues, Currying};
use crate::value::Value;

impl Convention {
    /// One sentence, which mentions only the kinds of values that `example` has.
    pub fn describe(&self, example: &CaseValues) -> String {
        let plainest = Passing::default();
        let passing = self.passing.as_ref().unwrap_or(&plainest);
        let mut sentence = match (self.form, &self.currying) {
            (Form::Program, _) => "A program".to_owned(),
            (Form::Function, Currying::AllAtOnce) => "A function".to_owned(),
            (Form::Function, _) => "A curried function".to_owned(),
        };
        if let Some(flag) = &self.added_flag {
            sentence += &format!(", run with {flag},");
        }
        let mut clauses = vec![self.describe_channel(passing, example)];
        clauses.extend(
            self.describe_spellings(passing, example)
                .into_iter()
                .map(str::to_owned),
        );
        clauses.extend(self.styles.iter().map(|style| style.words.clone()));
        if !passing.order.is_empty() {
            let places: Vec<String> = passing
                .order
                .iter()
                .map(|index| (index + 1).to_string())
                .collect();
            clauses.push(format!("in the order {}", places.join(", ")));
        }
        clauses.extend(
            self.describe_result(passing, example)
                .map(|result| format!("and {result}")),
        );
        format!("{sentence} that {}.", clauses.join(", "))
    }

    fn describe_channel(&self, passing: &Passing, example: &CaseValues) -> String {
        let count = example.arguments.len();
        if count == 0 || passing.sequence == Some(SequenceForm::AllTerms) {
            return "takes no input".into();
        }
        let place = match (self.form, passing.channel) {
            (_, Channel::ListArgument) => "in one list, on the command line",
            (_, Channel::OneList) => "in one list",
            (Form::Function, _) if count == 1 => "as its argument",
            (Form::Function, _) => "as arguments",
            (_, Channel::Arguments) => "on the command line",
            _ if count == 1 => "on standard input",
            (_, Channel::Lines) => "on standard input, one on each line",
            (_, Channel::Paragraphs) => "on standard input, between blank lines",
            (_, Channel::Spaces) => "on one line, between spaces",
            (_, Channel::Commas) => "on one line, between commas",
        };
        format!(
            "takes its {} {place}",
            if count == 1 { "input" } else { "inputs" }
        )
    }

    fn describe_spellings(&self, passing: &Passing, example: &CaseValues) -> Vec<&'static str> {
        let has_text = example
            .arguments
            .iter()
            .any(|argument| matches!(argument, Value::Text(_)));
        let mut spellings = Vec::new();
        match passing.text {
            TextSpelling::Quoted if has_text => spellings.push("with text in quotes"),
            TextSpelling::Bare | TextSpelling::Quoted => {}
            TextSpelling::Characters => spellings.push("with text as a list of characters"),
            TextSpelling::Lines => spellings.push("with text as a list of lines"),
            TextSpelling::Grid => spellings.push("with text as rows of characters"),
        }
        match passing.lists {
            ListSpelling::Literal => {}
            ListSpelling::Items
                if self.form == Form::Program && passing.channel == Channel::Lines =>
            {
                spellings.push("with a line for each item of a list")
            }
            ListSpelling::Items => spellings.push("with each item of a list by itself"),
            ListSpelling::Spaces => spellings.push("with spaces between a list's items"),
            ListSpelling::Commas => spellings.push("with commas between a list's items"),
        }
        if passing.numbers_as_text {
            spellings.push("with numbers as text");
        }
        if passing.omits_final_newline {
            spellings.push("with no final newline");
        }
        spellings
    }

    fn describe_result(&self, passing: &Passing, example: &CaseValues) -> Option<String> {
        let is_list = |argument: &Value| matches!(argument, Value::List(_));
        let has_list = example.arguments.iter().any(is_list)
            || passing.text != TextSpelling::Bare
            || passing.channel == Channel::OneList;
        let words = match (&self.reading, passing.sequence) {
            (_, Some(SequenceForm::TermFromZero)) => "gives that term, counted from 0",
            (_, Some(SequenceForm::TermFromOne)) => "gives that term, counted from 1",
            (_, Some(SequenceForm::FirstTerms)) => "gives that many terms",
            (_, Some(SequenceForm::AllTerms)) => "gives all the terms",
            (Reading::Value, _) if passing.result_in_argument && has_list => {
                "leaves its result in that list"
            }
            (Reading::Value, _) if passing.result_in_argument => "leaves its result in that text",
            (Reading::Value, _) if self.prints => "prints its result",
            (Reading::Value, _) => return None,
            (Reading::Rows, _) => "prints a row on each line",
            (Reading::Truthy { swapped: false }, _) => "gives a truthy or a falsy value",
            (Reading::Truthy { swapped: true }, _) => {
                "gives a falsy value for true and a truthy one for false"
            }
            (Reading::Error { swapped: false }, _) => "ends in an error for false",
            (Reading::Error { swapped: true }, _) => "ends in an error for true",
            (
                Reading::Fixed {
                    results: [for_false, for_true],
                },
                _,
            ) => {
                let shown = |result: &Option<String>| {
                    crate::text::shorten(
                        result.as_deref().unwrap_or("one value"),
                        Value::QUOTED_LENGTH,
                    )
                };
                return Some(format!(
                    "gives {} for true and {} for false",
                    shown(for_true),
                    shown(for_false)
                ));
            }
        };
        Some(if self.prints {
            words.replace("gives", "prints")
        } else {
            words.to_owned()
        })
    }
}
