//! A row's `warm` table: how the language avoids the same start-up work for each case or build.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Pattern, Template};
use crate::process::ForkPoint;

/// A checked `warm` table.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "WarmKeys")]
pub struct Warm {
    pub method: WarmMethod,
    /// A source that matches is never forked.
    pub unless: Option<Pattern>,
}

/// The ways to save start-up work.
#[derive(Debug, Clone)]
pub enum WarmMethod {
    /// A script in the language itself forks each case.
    Server {
        /// The name of its template.
        script: String,
        /// The command that starts it.
        run: Template,
    },
    /// The row's command starts a Python script, and Python forks with its modules imported.
    PythonScript(PythonImports),
    /// A library that is loaded into the row's command forks it.
    Preload(ForkPoint),
    /// Builds start with Go's standard packages compiled. Nothing is forked.
    GoCache,
}

/// The modules that an interpreter written in Python needs.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PythonImports {
    imports: Vec<String>,
    /// Modules that are imported only for a source that matches.
    #[serde(default)]
    imports_when: BTreeMap<String, Pattern>,
}

/// The table as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WarmKeys {
    run: Option<Template>,
    server: Option<String>,
    python: Option<PythonImports>,
    preload: Option<ForkPoint>,
    #[serde(default)]
    go_cache: bool,
    unless: Option<Pattern>,
}

impl TryFrom<WarmKeys> for Warm {
    type Error = &'static str;

    fn try_from(keys: WarmKeys) -> Result<Warm, Self::Error> {
        let mut methods = Vec::new();
        match (keys.server, keys.run) {
            (Some(script), Some(run)) => methods.push(WarmMethod::Server { script, run }),
            (None, None) => {}
            _ => return Err("`warm` needs both `run` and `server`, or neither"),
        }
        methods.extend(keys.python.map(WarmMethod::PythonScript));
        methods.extend(keys.preload.map(WarmMethod::Preload));
        methods.extend(keys.go_cache.then_some(WarmMethod::GoCache));
        let Ok([method]) = <[WarmMethod; 1]>::try_from(methods) else {
            return Err("`warm` needs exactly one of `server`, `python`, `preload` and `go_cache`");
        };
        Ok(Warm {
            method,
            unless: keys.unless,
        })
    }
}

impl Warm {
    /// The command that starts the server, unless that is made from the row's own.
    pub fn own_command(&self) -> Option<&Template> {
        match &self.method {
            WarmMethod::Server { run, .. } => Some(run),
            _ => None,
        }
    }
}

impl PythonImports {
    pub fn for_source(&self, source: &str) -> Vec<String> {
        let mut modules = self.imports.clone();
        for (module, pattern) in &self.imports_when {
            if pattern.matches_start(source) {
                modules.push(module.clone());
            }
        }
        modules
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_names_exactly_one_method() {
        for (table, is_valid) in [
            ("run = 'sh {server}'\nserver = 'mine'", true),
            ("preload = 'source'\nunless = 'x'", true),
            ("", false),
            ("server = 'mine'", false),
            ("run = 'sh'\npreload = 'start'", false),
            ("preload = 'start'\ngo_cache = true", false),
        ] {
            assert_eq!(toml::from_str::<Warm>(table).is_ok(), is_valid, "{table}");
        }
    }

    #[test]
    fn a_lazy_module_is_imported_only_for_a_source_that_needs_it() {
        let table = "imports = ['always']\nimports_when.lazy = '.*x'";
        let imports: PythonImports = toml::from_str(table).unwrap();
        assert_eq!(imports.for_source("ab"), ["always"]);
        assert_eq!(imports.for_source("a\nxb"), ["always", "lazy"]);
    }
}
