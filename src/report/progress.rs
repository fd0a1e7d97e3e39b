//! One line of progress on standard error, if that is a terminal.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::visible;
use crate::judge::JudgeEvent;

/// The progress of work on one answer. The line is cleared when this is dropped.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    pub fn new(path: &Path) -> Progress {
        let name = visible(&path.file_name().unwrap_or_default().to_string_lossy());
        let bar = ProgressBar::no_length()
            .with_prefix(name)
            .with_finish(ProgressFinish::AndClear);
        Progress { bar }
    }

    pub fn observe(&self, event: JudgeEvent) {
        match event {
            JudgeEvent::Building => self.say("building"),
            JudgeEvent::Running(runs) => {
                self.style("{prefix} {bar:30} {pos}/{len}");
                self.bar.set_length(runs as u64);
                self.bar.set_position(0);
            }
            JudgeEvent::RunDone => self.bar.inc(1),
        }
    }

    pub fn say(&self, message: &str) {
        self.style("{prefix} {wide_msg}");
        self.bar.set_message(visible(message));
    }

    fn style(&self, template: &str) {
        self.bar
            .set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    }
}
