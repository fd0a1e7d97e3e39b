//! Measures golfcheck against its targets, each as a ratio within this one run.
//!
//!     cargo bench                  everything, in about 22 minutes
//!     cargo bench -- speed         or: speed, interpreters, conventions, functions, rivals, stress, shrink
//!
//! docs/performance.md has the method and the figures.

mod conventions;
mod functions;
mod measure;
mod rivals;
mod shrink;
mod speed;
mod stress;

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    let sections: [(&str, fn()); 7] = [
        ("speed", speed::judging),
        ("interpreters", speed::interpreters),
        ("conventions", conventions::search),
        ("functions", functions::measure),
        ("rivals", rivals::compare),
        ("stress", stress::measure),
        ("shrink", shrink::measure),
    ];
    for (name, measure) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            measure();
        }
    }
}
