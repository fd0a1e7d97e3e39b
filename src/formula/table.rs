//! The integer cases that a formula must fit.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};

use crate::pasted::PastedCase;
use crate::value::Value;

pub const MOST_VARIABLES: usize = 3;
/// The search looks at this many rows. What it finds is then held against the rest.
pub const SAMPLE_SIZE: usize = 16;

/// Rows with different inputs. The first [`SAMPLE_SIZE`] are spread over all the results.
#[derive(Hash)]
pub struct Table {
    pub rows: Vec<Row>,
    /// Whether any value but 0 will do for a result of 1.
    pub by_truthiness: bool,
}

/// One case.
#[derive(Clone, Hash)]
pub struct Row {
    pub inputs: Vec<i32>,
    pub result: i32,
}

impl Table {
    /// True and false as results are matched by truthiness, and with `by_truthiness` integers are too.
    pub fn new(cases: &[PastedCase], by_truthiness: bool) -> Result<Table> {
        let by_truthiness = by_truthiness || matches!(cases[0].expected, Value::Boolean(_));
        let mut rows = Vec::new();
        let mut earlier = HashMap::new();
        for case in cases {
            let line = case.line;
            let mut row =
                Row::of(&case.arguments, &case.expected).with_context(|| format!("line {line}"))?;
            if by_truthiness {
                row.result = (row.result != 0).into();
            }
            match earlier.insert(row.inputs.clone(), (row.result, line)) {
                None => rows.push(row),
                Some((result, other)) => ensure!(
                    result == row.result,
                    "line {line}: line {other} has the same input and another result; take one of them out"
                ),
            }
        }
        Ok(Table {
            rows: with_sample_first(rows),
            by_truthiness,
        })
    }

    /// The rows may repeat. `None` if there are none, or if one input has two results.
    pub fn of_rows(rows: impl IntoIterator<Item = Row>, by_truthiness: bool) -> Option<Table> {
        let mut results = BTreeMap::new();
        for Row { inputs, mut result } in rows {
            if by_truthiness {
                result = (result != 0).into();
            }
            if *results.entry(inputs).or_insert(result) != result {
                return None;
            }
        }
        let rows: Vec<Row> = results
            .into_iter()
            .map(|(inputs, result)| Row { inputs, result })
            .collect();
        (!rows.is_empty()).then(|| Table {
            rows: with_sample_first(rows),
            by_truthiness,
        })
    }

    pub fn sample(&self) -> &[Row] {
        &self.rows[..self.rows.len().min(SAMPLE_SIZE)]
    }

    pub fn accepts(&self, row: &Row, value: i32) -> bool {
        if self.by_truthiness {
            (value != 0) == (row.result != 0)
        } else {
            value == row.result
        }
    }
}

impl Row {
    pub fn of(arguments: &[Value], expected: &Value) -> Result<Row> {
        ensure!(
            arguments.len() <= MOST_VARIABLES,
            "a formula takes at most {MOST_VARIABLES} integers, and this case has {}",
            arguments.len()
        );
        Ok(Row {
            inputs: arguments.iter().map(integer).collect::<Result<_>>()?,
            result: integer(expected)?,
        })
    }
}

fn integer(value: &Value) -> Result<i32> {
    match value {
        Value::Boolean(boolean) => Ok(boolean.value.into()),
        Value::Integer(integer) => integer.digits().parse().ok().with_context(|| {
            format!(
                "{} does not fit 32 bits, which is the limit for a formula",
                value.quoted()
            )
        }),
        _ => bail!(
            "{} is no integer; a formula needs cases such as `3, 4 -> 25`",
            value.quoted()
        ),
    }
}

/// The sample starts with its smallest inputs, on which expressions have the fewest different values.
fn with_sample_first(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_by_key(|row| row.result);
    let mut sample = Vec::new();
    let count = rows.len();
    let size = count.min(SAMPLE_SIZE);
    for place in (0..size).rev() {
        sample.push(rows.remove(place * (count - 1) / (size - 1).max(1)));
    }
    sample.sort_by_key(|row| row.inputs.iter().map(|input| input.unsigned_abs()).max());
    sample.extend(rows);
    sample
}
