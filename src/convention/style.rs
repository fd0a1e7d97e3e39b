//! A typed language has ways of its own to pass values, such as C's pointer and length. Its row
//! lists them, and its wrapper is told on its command line which ones apply.

use crate::language::Language;
use crate::value::Shape;

/// One of a row's `posted.styles`.
#[derive(Debug, Clone, PartialEq)]
pub struct Style {
    pub name: String,
    pub words: String,
}

/// Every choice of at most one style for each kind of argument, for the result and for the dialect.
/// The first is the empty one.
pub fn style_choices(
    language: &Language,
    shapes: &[Shape],
    may_move_result: bool,
) -> Vec<Vec<Style>> {
    let mut choices = vec![Vec::new()];
    if language.has_users_wrapper() {
        return choices;
    }
    let styles = &language.posted.styles;
    let for_arguments = styles.for_arguments(shapes).into_iter();
    let mut dimensions: Vec<_> = for_arguments.map(|(_, options)| options).collect();
    if may_move_result {
        dimensions.push(styles.result.iter().collect());
    }
    dimensions.push(styles.dialect.iter().collect());
    for options in dimensions {
        let earlier = choices.clone();
        for option in options {
            let Some(words) = &option.words else {
                continue;
            };
            for mut choice in earlier.iter().cloned() {
                choice.push(Style {
                    name: option.name.clone(),
                    words: words.clone(),
                });
                choices.push(choice);
            }
        }
    }
    choices.sort_by_key(Vec::len);
    choices
}
