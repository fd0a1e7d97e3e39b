//! What `--watch` needs: to notice saves, and to keep each best version.

pub mod bests;
mod saves;

pub use saves::{Save, Watcher};
