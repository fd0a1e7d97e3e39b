//! Users' text, set off by a margin and cut to size.

use super::{MARGIN, paint, visible_lines};
use crate::text;

/// How much of a text is shown.
#[derive(Clone, Copy)]
pub struct Extent {
    pub lines: usize,
    pub columns: usize,
}

impl Extent {
    pub const WHOLE: Extent = Extent {
        lines: usize::MAX,
        columns: usize::MAX,
    };
}

pub fn quote(text: &str, extent: Extent) -> String {
    let margin = paint(MARGIN, "   |");
    let mut lines = text.split_terminator('\n');
    let mut quoted = String::new();
    for line in lines.by_ref().take(extent.lines) {
        let shown = visible_lines(&text::shorten(line, extent.columns));
        quoted += format!("{margin} {shown}").trim_end();
        quoted.push('\n');
    }
    if lines.next().is_some() {
        quoted += &format!("{margin} …\n");
    }
    quoted
}
