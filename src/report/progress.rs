//! One line of progress on standard error, if that is a terminal.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::visible;
use crate::judge::JudgeEvent;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(path: &Path) -> Progress {
        let name = visible(&path.file_name().unwrap_or_default().to_string_lossy());
        Progress(
            ProgressBar::no_length()
                .with_prefix(name)
                .with_finish(ProgressFinish::AndClear),
        )
    }

    pub fn observe(&self, event: JudgeEvent) {
        match event {
            JudgeEvent::Building => self.say("building"),
            JudgeEvent::Running(cases) => {
                self.style("{prefix} {bar:30} {pos}/{len}");
                self.0.set_length(cases as u64);
                self.0.set_position(0);
            }
            JudgeEvent::CaseDone => self.0.inc(1),
        }
    }

    pub fn say(&self, message: &str) {
        self.style("{prefix} {wide_msg}");
        self.0.set_message(visible(message));
    }

    fn style(&self, template: &str) {
        self.0
            .set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    }
}
