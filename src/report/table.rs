//! Columns that line up.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{DIM, paint, visible};

const GAP: &str = "  ";

/// Rows of cells under a row of headings.
pub struct Table {
    /// A heading that starts with `>` makes its column right-aligned.
    headings: &'static [&'static str],
    rows: Vec<Vec<TableCell>>,
}

/// Text that is safe to print, and its style.
pub struct TableCell {
    style: Style,
    text: String,
}

impl TableCell {
    pub fn plain(text: impl ToString) -> TableCell {
        TableCell::styled(Style::new(), text)
    }

    pub fn styled(style: Style, text: impl ToString) -> TableCell {
        TableCell {
            style,
            text: visible(&text.to_string()),
        }
    }

    fn painted(&self) -> String {
        if self.text.is_empty() {
            String::new()
        } else {
            paint(self.style, &self.text)
        }
    }
}

impl Table {
    pub fn new(headings: &'static [&'static str]) -> Table {
        let cell = |heading: &&str| TableCell::styled(DIM, heading.trim_start_matches('>'));
        Table {
            headings,
            rows: vec![headings.iter().map(cell).collect()],
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = TableCell>) {
        self.rows.push(cells.into_iter().collect());
    }

    pub fn render(&self) -> String {
        let widest = |column: usize| self.rows.iter().map(|row| row[column].text.width()).max();
        let widths: Vec<usize> = (0..self.headings.len()).filter_map(widest).collect();
        let mut table = String::new();
        for row in &self.rows {
            let mut line = String::new();
            for (column, cell) in row.iter().enumerate() {
                let padding = " ".repeat(widths[column] - cell.text.width());
                if self.headings[column].starts_with('>') {
                    line += &(padding + &cell.painted());
                } else {
                    line += &(cell.painted() + &padding);
                }
                line += GAP;
            }
            table += line.trim_end();
            table.push('\n');
        }
        table
    }
}
