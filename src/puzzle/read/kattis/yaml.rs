//! The YAML files of a package, with each scalar as it is written.

use std::path::Path;

use anyhow::{Context, Result, bail};
use saphyr::{ScalarStyle, YamlLoader, YamlOwned};
use saphyr_parser::Parser;

use crate::puzzle::read::files::PuzzleFiles;
use crate::text;

/// A key that is this few edits from one that matters is taken for a misspelling of it.
const MOST_EDITS_OF_A_SLIP: usize = 2;

/// A part of a YAML file, which may be absent.
pub struct Yaml {
    /// The file and the keys that lead here, for messages.
    place: String,
    node: Option<YamlOwned>,
}

impl Yaml {
    /// `None` where there is no such file.
    pub fn read(files: &PuzzleFiles, name: impl AsRef<Path>) -> Result<Option<Yaml>> {
        let Some(bytes) = files.read(&name)? else {
            return Ok(None);
        };
        Yaml::parse(name.as_ref().display().to_string(), &text::lossy(&bytes)).map(Some)
    }

    fn parse(place: String, source: &str) -> Result<Yaml> {
        let mut loader = YamlLoader::<YamlOwned>::default();
        // `007` and `1e-6` must reach a validator as they are written.
        loader.early_parse(false);
        let context = || format!("{place} is not valid YAML");
        Parser::new_from_str(source)
            .load(&mut loader, false)
            .with_context(context)?;
        if let Some(error) = loader.error() {
            bail!("{}: {error}", context());
        }
        let node = loader
            .into_documents()
            .into_iter()
            .next()
            .filter(|node| !is_null(node));
        if node.as_ref().is_some_and(|node| !node.is_mapping()) {
            bail!("{place} must hold keys and values, as in `name: Hello`");
        }
        Ok(Yaml { place, node })
    }

    pub fn get(&self, key: &str) -> Yaml {
        let found = self.entries().find(|(name, _)| *name == key);
        Yaml {
            place: format!("{}: {key}", self.place),
            node: found
                .map(|(_, node)| node.clone())
                .filter(|node| !is_null(node)),
        }
    }

    pub fn is_present(&self) -> bool {
        self.node.is_some()
    }

    pub fn keys(&self) -> Vec<String> {
        self.entries().map(|(key, _)| key.to_owned()).collect()
    }

    pub fn text(&self) -> Result<Option<&str>> {
        match &self.node {
            Some(node) => scalar(node)
                .map(Some)
                .with_context(|| format!("{} must be one value", self.place)),
            None => Ok(None),
        }
    }

    pub fn positive_number(&self) -> Result<Option<f64>> {
        let Some(text) = self.text()? else {
            return Ok(None);
        };
        match text.parse::<f64>() {
            Ok(number) if number > 0.0 && number.is_finite() => Ok(Some(number)),
            _ => bail!("{} must be a number above 0, but is `{text}`", self.place),
        }
    }

    /// The items of a list, each whole, or the words of a scalar.
    pub fn words(&self) -> Result<Vec<String>> {
        if let Some(YamlOwned::Sequence(items)) = &self.node {
            let words: Option<Vec<String>> = items
                .iter()
                .map(|item| scalar(item).map(str::to_owned))
                .collect();
            return words.with_context(|| format!("{} must be a list of plain values", self.place));
        }
        Ok(self
            .text()?
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_owned)
            .collect())
    }

    /// Notes for the keys that are in neither list. One that looks like a slip for a key that is
    /// `read` is an error, and so is a YAML merge, which could hide such keys.
    pub fn unknown_keys(&self, read: &[&str], irrelevant: &[&str]) -> Result<Vec<String>> {
        let place = &self.place;
        if self.node.as_ref().is_some_and(|node| !node.is_mapping()) {
            bail!("{place} must hold keys and values");
        }
        let mut notes = Vec::new();
        for (key, _) in self.entries() {
            if read.contains(&key) || irrelevant.contains(&key) {
                continue;
            }
            let is_near = |known: &&&str| {
                strsim::damerau_levenshtein(&key.to_lowercase(), known) <= MOST_EDITS_OF_A_SLIP
            };
            match read.iter().find(is_near) {
                Some(meant) => bail!("{place}: `{key}` is unknown; did you mean `{meant}`?"),
                None if key == "<<" => {
                    bail!("{place}: the merge key `<<` is not read; write the keys out")
                }
                None => notes.push(format!("{place}: `{key}` is unknown, and is not used")),
            }
        }
        Ok(notes)
    }

    fn entries(&self) -> impl Iterator<Item = (&str, &YamlOwned)> {
        let mapping = self.node.as_ref().and_then(YamlOwned::as_mapping);
        mapping
            .into_iter()
            .flatten()
            .filter_map(|(key, node)| Some((scalar(key)?, node)))
    }
}

fn scalar(node: &YamlOwned) -> Option<&str> {
    match node {
        YamlOwned::Representation(text, ..) => Some(text),
        _ => None,
    }
}

fn is_null(node: &YamlOwned) -> bool {
    match node {
        YamlOwned::Representation(text, ScalarStyle::Plain, _) => {
            ["", "~", "null"].contains(&text.as_str())
        }
        other => other.is_null() || other.is_badvalue(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(source: &str) -> Yaml {
        Yaml::parse("a.yaml".into(), source).unwrap()
    }

    #[test]
    fn every_style_is_read_and_scalars_keep_their_spelling() {
        let yaml = parse(
            "\"limits\": {memory: 16}\nargs: [\"--sep\", \",\", two words, 007]\nflags: >\n  a 1e-6\nnone:\n",
        );
        assert_eq!(
            yaml.get("limits").get("memory").positive_number().unwrap(),
            Some(16.0)
        );
        assert_eq!(
            yaml.get("args").words().unwrap(),
            ["--sep", ",", "two words", "007"]
        );
        assert_eq!(yaml.get("flags").words().unwrap(), ["a", "1e-6"]);
        assert!(!yaml.get("none").is_present() && parse("# nothing").keys().is_empty());
    }

    #[test]
    fn an_unknown_key_is_never_passed_over_in_silence() {
        assert_eq!(
            parse("colour: red")
                .unknown_keys(&["limits"], &[])
                .unwrap()
                .len(),
            1
        );
        assert!(parse("Limit: 1").unknown_keys(&["limits"], &[]).is_err());
        assert!(Yaml::parse("a.yaml".into(), "a: [1").is_err());
    }
}
