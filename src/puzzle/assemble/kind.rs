//! Whether a puzzle is made of text, of values or of a quine, and what follows from that.

use anyhow::{Result, bail, ensure};

use crate::puzzle::compare::Method;
use crate::puzzle::description::{DescribedCase, Description};
use crate::puzzle::{Arguments, Case, Data, Freedom, PastedFile};
use crate::value::{Leniency, Tolerance, Value};

const TOLERANCE_FOR_PASTED_FLOATS: f64 = 1e-9;

impl Description {
    /// Pasted cases and quines each take the place of some keys, which are then refused.
    pub(super) fn settle_kind_of_cases(&mut self) -> Result<()> {
        let keys = &mut self.judging;
        if keys.is_quine() {
            let has_outputs = self
                .cases
                .iter()
                .any(|described| described.case.expected.is_some());
            ensure!(
                !has_outputs
                    && keys.reference.is_none()
                    && keys.checker.is_none()
                    && self.native.is_none(),
                "`quine` makes the source the only right output, but the puzzle has others; take one of the two out"
            );
            ensure!(
                keys.method.is_none() && keys.tolerance.is_none(),
                "a quine is compared exactly; take `compare` and `tolerance` out"
            );
            keys.method = Some(Method::Exact);
            if self.cases.is_empty() {
                let case = Case::new("quine".into(), Data::of(""), None);
                self.cases.push(DescribedCase::from(case));
            }
        }
        let is_unordered = keys.unordered == Some(true);
        if self.pasted.is_none() {
            ensure!(
                !is_unordered,
                "`unordered` needs results that are values, as in a .tests file, but this puzzle is made of text"
            );
            return Ok(());
        }
        ensure!(
            !is_unordered || keys.checker.is_none(),
            "the checker decides alone; take `unordered` out"
        );
        ensure!(
            keys.method.is_none() && keys.arguments.is_none(),
            "with `tests`, each answer chooses its own format; take `compare` and `arguments` out"
        );
        if let Some(described) = self
            .cases
            .iter()
            .find(|described| described.case.values.is_none())
        {
            bail!(
                "it has `tests`, and also the case `{}` as text; move that into the file of tests",
                described.case.name
            );
        }
        keys.method = Some(Method::Json);
        keys.arguments = Some(Arguments::Json);
        self.notes
            .extend(self.pasted.as_ref().map(PastedFile::summary));
        Ok(())
    }

    pub(super) fn freedom(&self) -> Freedom {
        match (self.native, &self.pasted, &self.judging.checker) {
            (Some(native), _, _) => native.freedom,
            (None, None, _) => Freedom::None,
            (None, Some(_), Some(_)) => Freedom::Input,
            (None, Some(_), None) => Freedom::InputAndResult,
        }
    }

    pub(super) fn leniency(&self) -> Leniency {
        let results = || {
            self.pasted
                .iter()
                .flat_map(|file| &file.contents.cases)
                .map(|case| &case.expected)
        };
        let is_picture =
            |result: &Value| matches!(result, Value::Text(text) if text.contains(&b'\n'));
        let usual = results()
            .any(Value::has_float)
            .then_some(TOLERANCE_FOR_PASTED_FLOATS);
        Leniency {
            tolerance: self
                .judging
                .tolerance
                .or(usual)
                .map(Tolerance::absolute_or_relative),
            pictures: results().any(is_picture),
            unordered: self.judging.unordered == Some(true),
            ..Leniency::default()
        }
    }
}
