//! A Kattis package says in `problem.yaml` how it is judged. Read as plain pairs of files, it
//! would reject answers that Kattis accepts.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::checker::{Checker, Protocol};
use super::compare::{Tokens, Tolerance};
use super::folder::PuzzleFiles;
use super::{Compare, Helper, Puzzle, Rules, Tools, manifest};
use crate::text;

/// Where `folder` is a package, sets the defaults that a `puzzle.toml` may then override.
pub fn adopt(folder: &mut PuzzleFiles, puzzle: &mut Puzzle, tools: &Tools) -> Result<()> {
    let Some(yaml) = folder
        .read("problem.yaml")?
        .map(|bytes| text::lossy(&bytes))
    else {
        return Ok(());
    };
    let words = |key| value(&yaml, key);
    let kind = [words("validation"), words("type")].concat();
    let flags = [words("validator_flags"), group_flags(folder)?].concat();
    let package = folder.path.display();
    ensure!(
        !kind
            .iter()
            .any(|word| word == "interactive" || word == "multi-pass"),
        "{package} is an interactive problem, and golfcheck only judges an output after the run"
    );
    puzzle.rules = Rules::Baekjoon;
    if let [megabytes] = &words("memory")[..] {
        puzzle.memory_limit = text::parse_size(&format!("{megabytes}MB"))?;
    }
    puzzle.compare = default_validator(&flags);

    let is_validator = |path: &&Path| {
        (path.starts_with("output_validator") || path.starts_with("output_validators"))
            && tools.languages.for_path(path).is_ok()
    };
    let sources: Vec<&Path> = folder
        .files
        .keys()
        .map(AsRef::as_ref)
        .filter(is_validator)
        .collect();
    let is_custom = kind.iter().any(|word| word == "custom")
        || sources
            .iter()
            .any(|path| path.starts_with("output_validator"));
    match sources[..] {
        _ if !is_custom => {}
        [source] => {
            let helper = Helper::new(
                "checker",
                &folder.path.join(source),
                puzzle.time_limit,
                tools,
            )
            .with_context(|| format!("cannot use the validator of {package}"))?;
            puzzle.checker = Some(Checker::new(helper, Protocol::Kattis).with_flags(&flags));
        }
        _ if folder
            .read(manifest::FILE_NAME)?
            .is_some_and(|it| text::lossy(&it).contains("checker")) => {}
        _ => {
            bail!("{package} has no single output validator; name one as [checker] in puzzle.toml")
        }
    }
    // Other folders hold inputs that are invalid on purpose.
    folder.files.retain(|path, _| {
        path.starts_with("data/sample")
            || path.starts_with("data/secret")
            || path.iter().count() == 1
    });
    Ok(())
}

fn default_validator(flags: &[String]) -> Compare {
    let has = |flag: &str| flags.iter().any(|word| word == flag);
    let bound = |flag: &str| {
        let pair = flags
            .windows(2)
            .find(|pair| pair[0] == flag || pair[0] == "float_tolerance");
        pair.and_then(|pair| pair[1].parse::<f64>().ok())
    };
    let (absolute, relative) = (
        bound("float_absolute_tolerance"),
        bound("float_relative_tolerance"),
    );
    let tolerance = absolute.or(relative).map(|_| Tolerance {
        absolute: absolute.unwrap_or(0.0),
        relative: relative.unwrap_or(0.0),
    });
    let spaces_count = has("space_change_sensitive");
    Compare::Tokens(Tokens {
        tolerance,
        ignore_case: !has("case_sensitive"),
        spaces_count,
    })
}

/// The validator's flags that groups of cases set. There can be only one set for the whole puzzle.
fn group_flags(folder: &PuzzleFiles) -> Result<Vec<String>> {
    let mut sets = BTreeSet::new();
    for (path, data) in &folder.files {
        if path.starts_with("data") && path.extension().is_some_and(|it| it == "yaml") {
            let yaml = text::lossy(&data.read()?);
            sets.insert(
                [
                    value(&yaml, "output_validator_flags"),
                    value(&yaml, "output_validator_args"),
                ]
                .concat(),
            );
        }
    }
    sets.retain(|flags| !flags.is_empty());
    ensure!(
        sets.len() <= 1,
        "{} gives its groups of cases different validator flags; keep one set of them",
        folder.path.display()
    );
    Ok(sets.pop_first().unwrap_or_default())
}

/// The words of a key's value. The few keys that matter here have nothing but plain words.
fn value(yaml: &str, key: &str) -> Vec<String> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = yaml
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default());
    let found = lines.find_map(|line| {
        Some((
            line,
            line.trim_start().strip_prefix(key)?.strip_prefix(':')?,
        ))
    });
    let Some((line, first)) = found else {
        return Vec::new();
    };
    let more =
        lines.take_while(|it| indent(it) > indent(line) || it.trim_start().starts_with("- "));
    let words = [first]
        .into_iter()
        .chain(more)
        .flat_map(|it| it.split([' ', '\t', '"', '\'', '[', ']', ',']));
    words
        .filter(|word| word.contains(char::is_alphanumeric))
        .map(str::to_owned)
        .collect()
}
