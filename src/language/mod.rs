//! Languages are data: the files in `rows`, and those of the user's `golfcheck.toml`.

mod adapter;
mod caller;
mod command;
mod flags;
mod idiom;
mod locate;
mod merge;
mod mistakes;
mod pattern;
mod posted;
mod readable;
mod row;
mod table;
pub mod tokens;
mod toolchain;
pub mod warm;

pub use adapter::Adapter;
pub use caller::{Caller, Unwritable};
pub use command::{Placeholders, Template};
pub use flags::FlagEffects;
pub use idiom::{Hole, Idiom, Piece, pieces};
pub use pattern::Pattern;
pub use posted::Channel;
pub use row::{Allowance, Language};
pub use table::{Languages, extension_of};
pub use toolchain::{MissingToolchain, Toolchain};
