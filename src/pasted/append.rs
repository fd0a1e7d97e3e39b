//! Writes one more case in a file's own layout.
//!
//! A case of the file is the model: its values are found in its lines, and replaced with the new
//! ones in the same spelling. Nothing is proposed until the file has read back rightly with it.

use anyhow::{Context, Result, ensure};

use super::line::ABSENT;
use super::spelling::Spelling;
use super::{Layout, Pasted, PastedCase, write_input};
use crate::value::Value;

/// The last so many cases are tried as the model.
const MOST_MODELS: usize = 6;
/// What may follow a case's last value on its line, and is part of the layout and no comment.
const CLOSING_MARKS: [char; 4] = ['|', '`', '*', ')'];

/// Text to put at the end of one line of a file.
#[derive(Debug, Clone, PartialEq)]
pub struct Addition {
    /// Counted from 1.
    line: usize,
    /// Counted in bytes back from the end of that line.
    from_end: usize,
    text: String,
}

impl Addition {
    /// The new case, as a person would paste it.
    pub fn lines(&self) -> &str {
        self.text.trim_start_matches('\n')
    }

    /// The file may have CRLF line ends, and then the new lines get them too.
    pub fn apply(&self, file: &str) -> String {
        let through_line: usize = file
            .split_inclusive('\n')
            .take(self.line)
            .map(str::len)
            .sum();
        let before = &file[..through_line];
        let before = before
            .strip_suffix('\n')
            .map_or(before, |line| line.strip_suffix('\r').unwrap_or(line));
        let place = before.len() - self.from_end;
        let line_end = if file.contains("\r\n") { "\r\n" } else { "\n" };
        [
            &file[..place],
            &self.text.replace('\n', line_end),
            &file[place..],
        ]
        .concat()
    }
}

/// `file` is as [`super::read`] takes it.
pub fn addition(file: &str, arguments: &[Value], expected: &Value) -> Result<Addition> {
    let before = super::read(file)?;
    let is_stored = before.cases.iter().any(|case| case.arguments == arguments);
    ensure!(!is_stored, "it has a case with this input already");
    let writer = Writer {
        lines: file.split('\n').collect(),
        before: &before,
        arguments,
        expected,
    };
    let proposals = if before.is_sequence {
        let is_next = arguments == [Value::integer(before.cases.len() as i64)];
        ensure!(is_next, "a sequence can only be given its next term");
        writer.next_terms()
    } else {
        writer.imitations()
    };
    let reads_back = |addition: &Addition| {
        super::read(&addition.apply(file)).is_ok_and(|after| writer.is_one_case_more(&after))
    };
    (proposals.into_iter().find(reads_back))
        .context("its layout cannot hold this case; write its cases as `input -> output`, with text in quotes")
}

/// A file, and the case to add to it.
struct Writer<'a> {
    lines: Vec<&'a str>,
    before: &'a Pasted,
    arguments: &'a [Value],
    expected: &'a Value,
}

impl Writer<'_> {
    fn is_one_case_more(&self, after: &Pasted) -> bool {
        let is_same = |case: &PastedCase, arguments: &[Value], expected: &Value| {
            let written = |arguments, expected| Spelling::PLAIN.write_case(arguments, expected);
            written(&case.arguments, &case.expected) == written(arguments, expected)
        };
        let mut others: Vec<&PastedCase> = after.cases.iter().collect();
        others.retain(|case| !is_same(case, self.arguments, self.expected));
        let mut pairs = others.iter().zip(&self.before.cases);
        after.layout == self.before.layout
            && after.cases.len() == self.before.cases.len() + 1
            && others.len() == self.before.cases.len()
            && pairs.all(|(now, was)| is_same(now, &was.arguments, &was.expected))
    }

    fn next_terms(&self) -> Vec<Addition> {
        let last = &self.before.cases[self.before.cases.len() - 1];
        let line = self.lines[last.line - 1];
        let mut proposals = Vec::new();
        for spelling in Spelling::all() {
            let old = spelling.write(&last.expected);
            let Some(start) = line.rfind(&old) else {
                continue;
            };
            let separator = if line.contains(", ") { ", " } else { "," };
            for separator in [separator, " "] {
                proposals.push(Addition {
                    line: last.line,
                    from_end: line.len() - start - old.len(),
                    text: format!("{separator}{}", spelling.write(self.expected)),
                });
            }
        }
        proposals.dedup();
        proposals
    }

    fn imitations(&self) -> Vec<Addition> {
        let cases = &self.before.cases;
        let is_in_sections = self.before.layout == Layout::Sections;
        let can_be_model = |index: &usize| {
            !is_in_sections
                || Spelling::PLAIN.write(&cases[*index].expected)
                    == Spelling::PLAIN.write(self.expected)
        };
        let models: Vec<usize> = (0..cases.len())
            .rev()
            .filter(can_be_model)
            .take(MOST_MODELS)
            .collect();
        let mut proposals = Vec::new();
        for &index in &models {
            for skips_label in [false, true] {
                proposals.extend(self.imitate(index, skips_label).unwrap_or_default());
            }
        }
        proposals.extend(models.first().map(|&index| self.plain_line(index)));
        proposals
    }

    /// For a file whose values are spelled in a way that is not known here.
    fn plain_line(&self, index: usize) -> Addition {
        let input = write_input(self.arguments);
        let output = Spelling::PLAIN.write(self.expected);
        let text = match self.before.layout {
            Layout::Sections => format!("\n{input}"),
            Layout::Arrows(arrow) => format!("\n{input} {arrow} {output}"),
            _ => format!("\n{input} -> {output}"),
        };
        Addition {
            line: self.before.cases[index].line,
            from_end: 0,
            text,
        }
    }

    /// Ways to put the new case below the one at `index`, with and without a gap and a fence.
    fn imitate(&self, index: usize, skips_label: bool) -> Option<Vec<Addition>> {
        let cases = &self.before.cases;
        let model = &cases[index];
        let next_start = cases
            .get(index + 1)
            .map_or(self.lines.len(), |next| next.line - 1);
        let block = self.lines.get(model.line - 1..next_start)?.join("\n");
        let mut values: Vec<(&Value, &Value)> =
            model.arguments.iter().zip(self.arguments).collect();
        if self.before.layout != Layout::Sections {
            values.push((&model.expected, self.expected));
        }
        let (mut text, end) = replace_values(&block, &values, skips_label)?;
        let rest_of_line = block[end..].split('\n').next()?;
        let marks = rest_of_line.replace(|mark| mark != ' ' && !CLOSING_MARKS.contains(&mark), "");
        let last_line = model.line + block[..end].matches('\n').count();
        let is_apart = model.line > 1 && self.lines[model.line - 2].trim().is_empty();
        let gaps = if is_apart && index > 0 {
            ["\n\n", "\n"]
        } else {
            ["\n", "\n\n"]
        };
        let mut endings = vec![(last_line, String::new())];
        if !rest_of_line.contains('(') {
            endings.insert(0, (last_line, marks.trim_end().to_owned()));
        }
        if text.matches("```").count() % 2 == 1 {
            endings = vec![(last_line + 1, "\n```".to_owned())];
        }
        text = text.replace(&format!("{ABSENT}\n"), "");
        let mut proposals = Vec::new();
        for (line, ending) in endings {
            for gap in gaps {
                proposals.push(Addition {
                    line,
                    from_end: 0,
                    text: format!("{gap}{text}{ending}"),
                });
            }
        }
        Some(proposals)
    }
}

/// The block up to its last value, with each old value replaced by the new one, and how far that is.
///
/// A value is looked for after the one before it. With `skips_label`, the first is taken at its
/// second place, since a label such as `Input 2:` may hold the same number.
fn replace_values(
    block: &str,
    values: &[(&Value, &Value)],
    skips_label: bool,
) -> Option<(String, usize)> {
    let mut text = String::new();
    let mut end = 0;
    for (index, (old, new)) in values.iter().enumerate() {
        let mut found = Spelling::find(old, &block[end..])?;
        if skips_label && index == 0 {
            let skipped = found.end;
            found = Spelling::find(old, &block[skipped..])?;
            found.start += skipped;
            found.end += skipped;
        }
        text += &block[end..end + found.start];
        text += &found.spelling.write(new);
        end += found.end;
    }
    Some((text, end))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn added(file: &str, case: &str) -> Result<String> {
        let case = crate::pasted::read(case).unwrap().cases.remove(0);
        Ok(addition(file, &case.arguments, &case.expected)?.apply(file))
    }

    #[test]
    fn a_case_is_written_as_the_others_are() {
        for (file, case, more) in [
            (
                "[3, 1] => [1, 3] // two\n",
                "[10,9] -> [9,10]",
                "[10, 9] => [9, 10]\n",
            ),
            ("w = 1, h = 2 -> 2\n", "3, 4 -> 12", "w = 3, h = 4 -> 12\n"),
            ("gcd(4, 6) = 2\n", "3, 9 -> 3", "gcd(3, 9) = 3\n"),
            ("ab -> True\ncd -> False\n", "\"e\" -> true", "e -> True\n"),
            ("| 1 | 2 |\n| 2 | 4 |\n", "3 -> 6", "| 3 | 6 |\n"),
            ("1 2 3 -> 6\n4 5 -> 9\n", "[7] -> 7", "7 -> 7\n"),
            (
                "Input: 1\nOutput: 1\n\nInput: 2\nOutput: 4\n",
                "3 -> 9",
                "\nInput: 3\nOutput: 9\n",
            ),
            (
                "n = 1\n#\n\nn = 2\n##\n##\n",
                "3 -> \"#\\n #\"",
                "\nn = 3\n#\n #\n",
            ),
        ] {
            assert_eq!(added(file, case).unwrap(), format!("{file}{more}"));
        }
    }

    #[test]
    fn a_case_goes_where_its_layout_wants_it() {
        let sections = "Truthy\n7\nFalsy\n9\n";
        assert_eq!(
            added(sections, "2 -> true").unwrap(),
            "Truthy\n7\n2\nFalsy\n9\n"
        );
        assert_eq!(
            added("```\n1: 1\n```", "2 -> 4").unwrap(),
            "```\n1: 1\n2: 4\n```"
        );
        assert_eq!(
            added("1, 1, 2, ...\n", "3 -> 3").unwrap(),
            "1, 1, 2, 3, ...\n"
        );
    }

    #[test]
    fn what_would_not_read_back_is_refused() {
        assert!(added("1, 1, 2, ...\n", "7 -> 21").is_err());
        assert!(added("1 -> 1\n", "1 -> 2").is_err());
        assert!(added("ab -> ba\ncd -> dc\n", "\" a\" -> \"a \"").is_err());
    }

    #[test]
    fn every_fixture_takes_a_case_made_of_two_of_its_own() {
        for entry in fs::read_dir("tests/fixtures/pasted").unwrap() {
            let path = entry.unwrap().path();
            if path.extension().unwrap() != "txt" || !path.with_extension("json").exists() {
                continue;
            }
            let file = fs::read_to_string(&path).unwrap();
            let Ok(Pasted { cases, .. }) = crate::pasted::read(&file) else {
                continue;
            };
            let mut arguments = cases[0].arguments.clone();
            arguments[0] = match &arguments[0] {
                Value::List(items) => Value::List([&items[..], items].concat()),
                Value::Text(bytes) => Value::text([&bytes[..], b"x"].concat()),
                _ => Value::integer(4321),
            };
            let result = addition(&file, &arguments, &cases[cases.len() - 1].expected);
            assert!(result.is_ok(), "{}: {result:?}", path.display());
        }
    }
}
