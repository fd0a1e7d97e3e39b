//! Bare functions in C, C++, Java, C# and Rust, whose types golfcheck must find.

mod calling;
mod errors;
mod forms;
mod values;
