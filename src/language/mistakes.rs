//! Mistakes in a user's row that would otherwise be blamed on an answer.
//!
//! They are looked for only when the row is used, so that one odd row does not stop the others.

use anyhow::{Context, Result, bail, ensure};

use super::Language;

const IN_EVERY_COMMAND: [&str; 8] = [
    "source", "flags", "exe", "folder", "main", "encoding", "home", "seed",
];
const IN_BUILD_COMMANDS: [&str; 2] = ["static", "retry"];
const IN_RUN_COMMANDS: [&str; 6] = [
    "signatures",
    "input",
    "args",
    "stack_kb",
    "heap_mb",
    "server",
];
const IN_READS: [&str; 2] = ["prefix", "beside"];

/// A name this long may be two edits from a placeholder's, and still be taken for a slip.
const LONG_NAME: usize = 7;

impl Language {
    pub fn ensure_no_mistakes(&self) -> Result<()> {
        let Some(customized) = &self.customized else {
            return Ok(());
        };
        if let Some(mistake) = &customized.mistake {
            bail!("{mistake}");
        }
        if let Some(caller) = self.caller() {
            let title = &self.title;
            ensure!(
                caller.script.is_some() || caller.library.is_some(),
                "the `caller` of {title} needs a `script`"
            );
            caller
                .ensure_no_mistakes()
                .with_context(|| format!("the `caller` of {title} has a mistake"))?;
        }
        let in_build = [&IN_EVERY_COMMAND[..], &IN_BUILD_COMMANDS].concat();
        let in_run = [&IN_EVERY_COMMAND[..], &IN_RUN_COMMANDS].concat();
        for command in self.build_commands() {
            self.ensure_known("build command", command.words(), &in_build)?;
        }
        for command in self.run_commands() {
            self.ensure_known("command", command.words(), &in_run)?;
        }
        self.ensure_known("`env`", self.env.values(), &in_run)?;
        self.ensure_known("`reads`", &self.reads, &IN_READS)
    }

    fn ensure_known<'a>(
        &self,
        place: &str,
        words: impl IntoIterator<Item = &'a String>,
        known: &[&str],
    ) -> Result<()> {
        let title = &self.title;
        for name in words.into_iter().flat_map(|word| braced_names(word)) {
            if known.contains(&name) {
                continue;
            }
            if let Some(meant) = known.iter().find(|known| is_near_miss(name, known)) {
                bail!("the {place} of {title} has {{{name}}}; did you mean {{{meant}}}?");
            }
            let belongs_elsewhere = IN_EVERY_COMMAND.contains(&name)
                || IN_BUILD_COMMANDS.contains(&name)
                || IN_RUN_COMMANDS.contains(&name);
            ensure!(
                !belongs_elsewhere,
                "{{{name}}} has no value in the {place} of {title}; take it out"
            );
        }
        Ok(())
    }
}

/// What stands between braces in a word, but for a shell's `${name}`.
fn braced_names(word: &str) -> impl Iterator<Item = &str> {
    word.match_indices('{').filter_map(|(brace, _)| {
        let (name, _) = word[brace + 1..].split_once('}')?;
        let is_variable = word[..brace].ends_with('$');
        if is_variable { None } else { Some(name) }
    })
}

fn is_near_miss(name: &str, placeholder: &str) -> bool {
    let most_edits = if placeholder.len() >= LONG_NAME { 2 } else { 1 };
    strsim::damerau_levenshtein(&name.trim().to_lowercase(), placeholder) <= most_edits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mistake_in(command: &str) -> Option<String> {
        let language = Language::unlisted("x")
            .with_command(command.parse().unwrap())
            .unwrap();
        language
            .ensure_no_mistakes()
            .err()
            .map(|error| error.to_string())
    }

    #[test]
    fn only_a_near_miss_of_a_placeholder_is_refused() {
        for command in [
            "x {sorce}",
            "x {Source}",
            "x -i{inptu}",
            "x {arg}",
            "x {stackkb}",
        ] {
            assert!(
                mistake_in(command).unwrap().contains("did you mean"),
                "{command}"
            );
        }
        assert!(mistake_in("x {retry}").unwrap().contains("has no value"));
        for command in [
            "awk {print} {source}",
            "sh -c ${HOME}",
            "awk {exit}{next}",
            "find {}",
        ] {
            assert_eq!(mistake_in(command), None, "{command}");
        }
    }
}
