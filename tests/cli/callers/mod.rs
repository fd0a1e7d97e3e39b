//! Functions in the languages whose rows have a `caller`.

mod forms;
mod table;
mod values;
