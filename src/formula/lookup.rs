//! Formulas that hold the results in a constant, and pick one out by a short expression.

use std::collections::BTreeMap;

use super::grammar::{BOOLEAN, Side};
use super::library::{self, Library};
use super::table::Row;

const LONGEST_TEXT: i32 = 200;
/// Characters from here to `z` need no escape in any language's string, but for the backslash.
const FIRST_CHARACTER: i32 = b'(' as i32;
const FILLER: i32 = b'0' as i32;

/// The shortest lookups whose index has this length.
pub fn with_index_of(length: usize, library: &Library) -> Vec<String> {
    let table = library.table;
    let least = table
        .rows
        .iter()
        .map(|row| row.result)
        .min()
        .unwrap_or_default();
    let least_precedence = library.grammar.operator(">>").least_precedence(Side::Right);
    let mut shortest: Vec<String> = Vec::new();
    for (place, entry) in library::placed(&library.shelves, length) {
        let sample = &entry.values[..table.sample().len()];
        if entry.precedence == BOOLEAN || !tells_apart(sample, table.sample()) {
            continue;
        }
        let index = library.expression(place);
        let indexes: Option<Vec<i32>> = table
            .rows
            .iter()
            .map(|row| index.evaluate(&row.inputs))
            .collect();
        let Some(results) = indexes.and_then(|indexes| results_by_index(&indexes, &table.rows))
        else {
            continue;
        };
        let index = index.to_string();
        let mut formulas = Vec::from_iter(in_text(&results, least, &index, library));
        if entry.precedence >= least_precedence {
            formulas.extend(
                [0, least]
                    .into_iter()
                    .filter_map(|base| in_integer(&results, base, &index, library)),
            );
        }
        for mut formula in formulas {
            if table.by_truthiness && library.grammar.has_booleans() {
                formula += ">0";
            }
            if shortest
                .first()
                .is_none_or(|known| formula.len() < known.len())
            {
                shortest = vec![formula];
            }
        }
    }
    shortest
}

/// A quick test: the indexes are in range, and rows that share one share their result.
fn tells_apart(indexes: &[i32], rows: &[Row]) -> bool {
    let agrees_with_earlier = |row: usize| {
        (0..row).all(|earlier| {
            indexes[earlier] != indexes[row] || rows[earlier].result == rows[row].result
        })
    };
    indexes
        .iter()
        .all(|index| (0..LONGEST_TEXT).contains(index))
        && (0..indexes.len()).all(agrees_with_earlier)
}

fn results_by_index(indexes: &[i32], rows: &[Row]) -> Option<BTreeMap<i32, i32>> {
    let mut results = BTreeMap::new();
    for (index, row) in indexes.iter().zip(rows) {
        if !(0..LONGEST_TEXT).contains(index)
            || *results.entry(*index).or_insert(row.result) != row.result
        {
            return None;
        }
    }
    Some(results)
}

/// `K>>INDEX&MASK`, added to `base`. The results may overlap in K where their bits agree.
fn in_integer(
    results: &BTreeMap<i32, i32>,
    base: i32,
    index: &str,
    library: &Library,
) -> Option<String> {
    let largest = u32::try_from(results.values().max()?.checked_sub(base)?).ok()?;
    let width = u32::BITS - largest.leading_zeros();
    let mask = (1 << width) - 1;
    let mut constant: u128 = 0;
    let mut known = 0;
    for (&shift, result) in results {
        let bits = u128::try_from(result.checked_sub(base)?).ok()?;
        if shift as u32 + width > library.grammar.literal_bits
            || (constant ^ bits << shift) & known & mask << shift != 0
        {
            return None;
        }
        constant |= bits << shift;
        known |= mask << shift;
    }
    let constant = [constant.to_string(), format!("{constant:#x}")]
        .into_iter()
        .min_by_key(String::len)?;
    let picked = format!("{constant}>>{index}&{mask}");
    Some(match base {
        0 => picked,
        1.. if base as u128 & mask == 0 => format!("{picked}|{base}"),
        _ => format!("({picked}){base:+}"),
    })
}

fn in_text(
    results: &BTreeMap<i32, i32>,
    least: i32,
    index: &str,
    library: &Library,
) -> Option<String> {
    let is_plain =
        |code: i32| (FIRST_CHARACTER..=b'z'.into()).contains(&code) && code != i32::from(b'\\');
    let fits = |offset: &i32| {
        results
            .values()
            .all(|result| result.checked_add(*offset).is_some_and(is_plain))
    };
    let offset = [0, FIRST_CHARACTER.checked_sub(least)?]
        .into_iter()
        .find(fits)?;
    let code_at = |index| results.get(&index).map_or(FILLER, |result| result + offset);
    let text: String = (0..=*results.keys().last()?)
        .map(|index| code_at(index) as u8 as char)
        .collect();
    // C would take `??` for the start of a trigraph.
    if text.contains("??") {
        return None;
    }
    let picked = library
        .grammar
        .text_lookup
        .replace("{index}", index)
        .replace("{text}", &text);
    Some(if offset == 0 {
        picked
    } else {
        format!("{picked}{:+}", -offset)
    })
}
