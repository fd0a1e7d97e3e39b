//! Asks a puzzle's checker about an output, by the testlib or the Kattis protocol.

use std::ffi::OsString;
use std::fs;

use anyhow::Result;
use serde::Deserialize;

use super::{Fault, Helper};
use crate::process::{End, MB, NEVER};
use crate::program::Invocation;
use crate::text;

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `checker INPUT OUTPUT ANSWER`: 0 accepts, 1 and 2 reject, standard error says why.
    #[default]
    Testlib,
    /// `checker INPUT ANSWER FEEDBACK/ < OUTPUT`: 42 accepts, 43 rejects, a file says why.
    Kattis,
}

#[derive(Debug)]
pub struct Checker {
    pub helper: Helper,
    protocol: Protocol,
    flags: Vec<OsString>,
}

impl Checker {
    pub fn new(helper: Helper, protocol: Protocol) -> Checker {
        Checker {
            helper,
            protocol,
            flags: Vec::new(),
        }
    }

    pub fn with_flags(self, flags: &[String]) -> Checker {
        Checker {
            flags: flags.iter().map(OsString::from).collect(),
            ..self
        }
    }

    pub fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Option<Fault>> {
        let program = self.helper.program()?;
        let sandbox = program.sandbox()?;
        let save = |name: &str, bytes: &[u8]| {
            let path = sandbox.path().join(name);
            fs::write(&path, bytes).map(|()| OsString::from(path))
        };
        let feedback = sandbox.path().join("feedback/");
        let (input, answer) = (save("input", input)?, save("answer", answer)?);
        let (files, stdin) = match self.protocol {
            Protocol::Testlib => ([input, save("output", output)?, answer], &[][..]),
            Protocol::Kattis => {
                fs::create_dir(&feedback)?;
                ([input, answer, feedback.clone().into()], output)
            }
        };
        let arguments = [&files[..], &self.flags].concat();
        let start = Invocation {
            arguments: &arguments,
            ..Invocation::new(stdin, &self.helper.limits)
        };
        let (run, feedback) = program.run_then(&sandbox, start, NEVER, || {
            // Anything but a plain file could block the read.
            let messages = ["judgemessage.txt", "judgeerror.txt"].map(|name| feedback.join(name));
            let files = messages.iter().filter(|path| path.is_file());
            text::lossy(
                &files
                    .flat_map(|path| text::read_file(path, 64 * MB))
                    .flatten()
                    .collect::<Vec<_>>(),
            )
        })?;

        // Many runtimes end with 1 or 2 after an uncaught error, just as a rejection does.
        let crash = program.language().crash.as_ref();
        let crashed = run
            .stderr
            .lines()
            .any(|line| crash.is_some_and(|sign| sign.length_at(line).is_some()));
        let reason = match (self.protocol, run.end) {
            (Protocol::Testlib, End::Exit(0)) | (Protocol::Kattis, End::Exit(42)) => {
                return Ok(None);
            }
            (Protocol::Testlib, End::Exit(1 | 2)) if !crashed => run.stderr.trim(),
            (Protocol::Kattis, End::Exit(43)) => feedback.trim(),
            _ => return Err(self.helper.failure(&run, &feedback)),
        };
        let reason = if reason.is_empty() {
            "the checker rejects the output"
        } else {
            reason
        };
        let lines: Vec<&str> = reason.lines().take(10).collect();
        Ok(Some(Fault::new(
            "checker",
            text::shorten(&lines.join("\n"), 600),
        )))
    }
}
