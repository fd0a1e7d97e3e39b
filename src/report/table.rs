//! Columns that line up.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{DIM, paint, visible};

pub struct Table {
    /// A heading that starts with `>` makes its column right-aligned.
    headings: &'static [&'static str],
    rows: Vec<Vec<(Style, String)>>,
}

pub fn plain(text: impl ToString) -> (Style, String) {
    (Style::new(), text.to_string())
}

impl Table {
    pub fn new(headings: &'static [&'static str]) -> Table {
        let first = headings
            .iter()
            .map(|heading| (DIM, heading.trim_start_matches('>').to_owned()));
        Table {
            headings,
            rows: vec![first.collect()],
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = (Style, String)>) {
        self.rows.push(
            cells
                .into_iter()
                .map(|(style, text)| (style, visible(&text)))
                .collect(),
        );
    }

    pub fn render(&self) -> String {
        let width = |column: usize| self.rows.iter().map(|row| row[column].1.width()).max();
        let widths: Vec<usize> = (0..self.headings.len()).filter_map(width).collect();
        let mut table = String::new();
        for row in &self.rows {
            let mut line = String::new();
            for (((style, text), width), heading) in row.iter().zip(&widths).zip(self.headings) {
                let padding = " ".repeat(width - text.width());
                let text = if text.is_empty() {
                    String::new()
                } else {
                    paint(*style, text)
                };
                line += &if heading.starts_with('>') {
                    padding + &text
                } else {
                    text + &padding
                };
                line += "  ";
            }
            table += line.trim_end();
            table.push('\n');
        }
        table
    }
}
