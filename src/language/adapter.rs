//! The languages whose sources need code, and not only data.

use serde::Deserialize;

/// Names the harness of a language whose source must be read before it can be built.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Adapter {
    C,
    Cpp,
    Csharp,
    Java,
    Rust,
}
