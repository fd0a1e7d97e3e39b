//! Every test drives the real binary, with real toolchains.

#[macro_use]
mod support;

mod build_cache;
mod callers;
mod calling;
mod checkers;
mod code_pages;
mod commands;
mod config;
mod conventions;
mod docs;
mod forks;
mod functions;
mod habits;
mod kattis;
mod ladybug;
mod languages;
mod limits;
mod links;
mod luck;
mod machine;
mod mistakes;
mod own_puzzles;
mod pasted;
mod real_toolchain;
mod reports;
mod rows;
mod runner;
#[cfg(target_os = "linux")]
mod sandbox;
mod score;
mod search;
mod shrink;
mod sources;
mod spirals;
mod stress;
mod typed_functions;
mod values;
#[cfg(target_os = "linux")]
mod warm;
mod watch;
