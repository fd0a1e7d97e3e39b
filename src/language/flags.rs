//! Flags that change how a source must be run, such as Perl's `-E`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::{Language, Pattern, readable};

/// One entry of a row's `when_flag`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlagRule {
    matches: Pattern,
    /// The flag takes the code itself as its argument, and not a file.
    #[serde(default)]
    takes_code: bool,
    /// The interpreter goes on reading its own flags after the code, up to `--`.
    #[serde(default)]
    needs_dashes: bool,
    /// Flags that must come before it.
    #[serde(default)]
    preceded_by: Vec<String>,
    #[serde(default)]
    reads: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
}

/// An answer's flags, and all that the rules which they match ask for.
#[derive(Debug, Default)]
pub struct FlagEffects {
    /// A flag that takes the code comes last, so that the code follows it.
    pub flags: Vec<String>,
    pub passes_code: bool,
    /// Whether `--` must stand before the answer's arguments.
    pub ends_flags: bool,
    pub reads: Vec<PathBuf>,
    pub env: BTreeMap<String, String>,
}

impl Language {
    pub fn flag_effects(&self, flags: &[String]) -> FlagEffects {
        let mut effects = FlagEffects {
            flags: flags.to_vec(),
            ..FlagEffects::default()
        };
        for rule in &self.when_flag {
            let Some(index) = effects
                .flags
                .iter()
                .rposition(|flag| rule.matches.matches_start(flag))
            else {
                continue;
            };
            effects
                .reads
                .extend(readable::of_row(&rule.reads, self.folder()));
            effects.env.extend(rule.env.clone());
            effects.ends_flags |= rule.needs_dashes;
            let has_own_code = effects
                .flags
                .get(index + 1)
                .is_some_and(|next| !next.starts_with('-'));
            if rule.takes_code && !has_own_code {
                let flag = effects.flags.remove(index);
                effects.flags.push(flag);
                effects.passes_code = true;
            }
            effects.flags.splice(..0, rule.preceded_by.clone());
        }
        effects
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    #[test]
    fn a_flag_that_takes_the_code_comes_last() {
        let perl = Languages::built_in().named("perl").unwrap();
        for (typed, ordered, passes_code) in [
            ("-E -n", "-n -E", true),
            ("-lpe", "-lpe", true),
            ("-Mfeature", "-Mfeature", false),
            ("-e 1", "-e 1", false),
        ] {
            let effects = perl.flag_effects(&shlex::split(typed).unwrap());
            assert_eq!(effects.flags.join(" "), ordered);
            assert_eq!(effects.passes_code, passes_code, "{typed}");
        }
    }
}
