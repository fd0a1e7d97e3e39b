//! Reads a source as tokens and as a tree, finds patterns in it, and edits it.
//!
//! Nothing here knows which edits are worth making, or whether their result is right.

mod code;
mod edit;
mod matcher;
mod mentions;
mod template;
mod tree;

pub use code::{Code, Line};
pub use edit::{Edit, Joining, apply};
pub use matcher::Match;
pub use mentions::Mention;
pub use tree::{Node, Role, Tree, TreeSyntax};
