//! A package's cases, each with the settings of its own file and of the groups that it is in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::yaml::Yaml;
use crate::language::extension_of;
use crate::puzzle::description::{DescribedCase, Description};
use crate::puzzle::read::files::PuzzleFiles;
use crate::puzzle::{Admission, Data};

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const READ_KEYS: [&str; 5] = [
    "args",
    "output_validator_args",
    "output_validator_flags",
    "grading",
    "grader_flags",
];
/// Keys that bear on scores, on what is shown, or on checking the package itself.
const IRRELEVANT_KEYS: [&str; 18] = [
    "max_score",
    "score_aggregation",
    "require_pass",
    "scoring",
    "accept_score",
    "reject_score",
    "range",
    "on_reject",
    "full_feedback",
    "hint",
    "description",
    "input_validator_args",
    "input_validator_flags",
    "static_validator_args",
    "static_validation_score",
    "static_validation",
    "input_visualizer_args",
    "output_visualizer_args",
];
/// Flags of the default grader that accept a submission which fails a case.
const LENIENT_GRADER_FLAGS: [&str; 3] =
    ["always_accept", "accept_if_any_accepted", "ignore_sample"];

/// Reads the cases under `data`.
pub struct CaseReader<'a> {
    pub files: &'a PuzzleFiles,
    pub admission: &'a Admission,
    pub is_scored: bool,
}

/// What one YAML file says for its case or its group.
struct CaseSettings {
    arguments: Option<Vec<String>>,
    validator_arguments: Option<Vec<String>>,
}

impl CaseReader<'_> {
    pub fn add_cases(&self, description: &mut Description) -> Result<()> {
        // Other folders hold inputs that are invalid on purpose.
        let judged: Vec<&Path> = self
            .files
            .within("data/sample")
            .chain(self.files.within("data/secret"))
            .collect();
        let mut folders = judged.iter().flat_map(|path| path.ancestors().skip(1));
        if let Some(folder) = folders.find(|folder| extension_of(folder) == "files") {
            bail!(
                "{} holds files for a case to read, which golfcheck does not hand out",
                folder.display()
            );
        }
        if self
            .files
            .within("data/secret")
            .all(|path| extension_of(path) != "in")
        {
            description
                .notes
                .push("the package has no cases in data/secret".into());
        }
        let settings = self.read_settings(&judged, &mut description.notes)?;

        let at_top = self
            .files
            .files
            .keys()
            .map(PathBuf::as_path)
            .filter(|path| path.iter().count() == 1);
        for mut case in self
            .files
            .cases_among(judged.iter().copied().chain(at_top))?
        {
            // A sample with no `.in` is only there to be shown in the statement.
            if matches!(case.input, Data::Bytes(_)) {
                continue;
            }
            let nearest_first: Vec<&CaseSettings> = Path::new(&case.name)
                .ancestors()
                .filter_map(|owner| settings.get(owner))
                .collect();
            let arguments = nearest_first
                .iter()
                .find_map(|settings| settings.arguments.clone());
            let validator_arguments = nearest_first
                .iter()
                .find_map(|settings| settings.validator_arguments.clone());
            case.arguments = arguments.unwrap_or_default();
            case.validator_arguments = description.validator_arguments.clone();
            case.validator_arguments
                .extend(validator_arguments.unwrap_or_default());
            description.cases.push(DescribedCase::from(case));
        }
        Ok(())
    }

    /// By their owner: a group's folder, or a case's path with no extension.
    fn read_settings(
        &self,
        judged: &[&Path],
        notes: &mut Vec<String>,
    ) -> Result<BTreeMap<PathBuf, CaseSettings>> {
        let at_root = self
            .files
            .within("data")
            .filter(|path| path.iter().count() == 2);
        let mut settings = BTreeMap::new();
        for path in at_root
            .chain(judged.iter().copied())
            .filter(|path| extension_of(path) == "yaml")
        {
            if let Some(constant) = self
                .admission
                .constant_in(&self.files.read(path)?.unwrap_or_default())
            {
                bail!(
                    "{} uses `{constant}` from `constants`; write its value in its place",
                    path.display()
                );
            }
            let Some(yaml) = Yaml::read(self.files, path)? else {
                continue;
            };
            notes.extend(yaml.unknown_keys(&READ_KEYS, &IRRELEVANT_KEYS)?);
            if !self.is_scored {
                ensure_every_case_counts(&yaml, path)?;
            }
            let is_group = GROUP_FILES.iter().any(|name| path.ends_with(name));
            let owner = if is_group {
                path.with_file_name("")
            } else {
                path.with_extension("")
            };
            settings.insert(owner, read_case_settings(&yaml)?);
        }
        Ok(settings)
    }
}

fn read_case_settings(yaml: &Yaml) -> Result<CaseSettings> {
    let words = |setting: Yaml| {
        if setting.is_present() {
            setting.words().map(Some)
        } else {
            Ok(None)
        }
    };
    let mut legacy_flags = yaml.get("output_validator_flags");
    if !legacy_flags.keys().is_empty() {
        legacy_flags = legacy_flags.get("flags");
    }
    Ok(CaseSettings {
        arguments: words(yaml.get("args"))?,
        validator_arguments: words(yaml.get("output_validator_args"))?.or(words(legacy_flags)?),
    })
}

fn ensure_every_case_counts(yaml: &Yaml, path: &Path) -> Result<()> {
    let path = path.display();
    ensure!(
        yaml.get("grading").text()? != Some("custom"),
        "{path} has `grading: custom`, and golfcheck runs no grader"
    );
    for flag in yaml.get("grader_flags").words()? {
        ensure!(
            !LENIENT_GRADER_FLAGS.contains(&flag.as_str()),
            "{path} has `{flag}` in `grader_flags`, and golfcheck wants every case to pass"
        );
    }
    Ok(())
}
