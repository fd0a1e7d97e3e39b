//! The cells that a layout cuts a file into, before they have types.

use std::borrow::Cow;

use super::column::{self, Role};
use super::line::{self, Kind, Line};
use super::{Layout, Pasted, PastedCase, Refusal, SkippedLine, header};

/// The text of one input or output.
#[derive(Debug, Clone)]
pub struct Cell<'text> {
    pub line: usize,
    pub text: Cow<'text, str>,
}

/// The cells of one case.
#[derive(Debug)]
pub struct Row<'text> {
    pub line: usize,
    pub inputs: Vec<Cell<'text>>,
    pub output: Cell<'text>,
}

/// The rows of a file, and the lines that were passed over.
#[derive(Debug, Default)]
pub struct Table<'text> {
    pub rows: Vec<Row<'text>>,
    pub skipped: Vec<SkippedLine>,
    /// Whether an input is the last thing on its line, so that `(…)` after it is a comment.
    pub inputs_end_lines: bool,
}

impl<'text> Cell<'text> {
    /// A cell within a line. The spaces and code ticks round it are not part of it.
    pub fn inline(line: usize, text: &'text str) -> Cell<'text> {
        Cell {
            line,
            text: line::without_ticks(text.trim()).into(),
        }
    }

    pub fn is_several_lines(&self) -> bool {
        self.text.contains('\n')
    }
}

impl<'text> Row<'text> {
    pub fn new(input: Cell<'text>, output: Cell<'text>) -> Row<'text> {
        Row {
            line: input.line,
            inputs: vec![input],
            output,
        }
    }
}

impl Table<'_> {
    /// Passes over a line that must be decoration, and refuses any other.
    pub fn skip(&mut self, line: &Line) -> Result<(), Refusal> {
        let reason = match line.kind {
            Kind::Blank => return Ok(()),
            Kind::Fence => "a code fence",
            Kind::Rule => "a rule",
            Kind::Heading => "a heading",
            Kind::Content => {
                return Err(Refusal::new(
                    line.number,
                    "this line is not part of any case",
                    "delete it, or write it as the other cases are written",
                ));
            }
        };
        header::refuse_doubtful(line)?;
        self.skipped.push(line.skipped(reason));
        Ok(())
    }

    pub fn skip_column_names(&mut self, line: &Line) -> Result<(), Refusal> {
        header::refuse_doubtful(line)?;
        self.skipped.push(line.skipped("column names"));
        Ok(())
    }

    /// Gives each column its type.
    pub fn into_pasted(mut self, layout: Layout) -> Result<Pasted, Refusal> {
        let Some(first) = self.rows.first() else {
            return Err(Refusal::no_cases());
        };
        let input_count = first.inputs.len();
        if let Some(row) = self.rows.iter().find(|row| row.inputs.len() != input_count) {
            return Err(Refusal::new(
                row.line,
                "this case does not have as many inputs as the first",
                "give every case the same number of inputs",
            ));
        }
        let is_dots = |cell: &Cell| matches!(&*cell.text, "..." | "…");
        if let Some(row) = self
            .rows
            .iter()
            .find(|row| is_dots(&row.output) && row.inputs.iter().all(is_dots))
        {
            return Err(Refusal::new(
                row.line,
                "`...` stands for cases that are left out",
                "delete the line, or put the text in quotes",
            ));
        }
        let input_role = if self.inputs_end_lines {
            Role::LastInput
        } else {
            Role::Input
        };
        let mut arguments = vec![Vec::new(); self.rows.len()];
        for index in 0..input_count {
            let cells: Vec<&Cell> = self.rows.iter().map(|row| &row.inputs[index]).collect();
            for (so_far, values) in arguments.iter_mut().zip(column::read(&cells, input_role)?) {
                so_far.extend(values);
            }
        }
        let outputs: Vec<&Cell> = self.rows.iter().map(|row| &row.output).collect();
        let results = column::read(&outputs, Role::Output)?.into_iter().flatten();
        let mut cases = Vec::new();
        for ((row, arguments), expected) in self.rows.iter().zip(arguments).zip(results) {
            cases.push(PastedCase {
                line: row.line,
                arguments,
                expected,
            });
        }
        self.skipped.sort_by_key(|skipped| skipped.line);
        Ok(Pasted {
            layout,
            cases,
            skipped: self.skipped,
            is_sequence: layout == Layout::Sequence,
        })
    }
}
