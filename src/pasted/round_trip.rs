//! Prints random cases in each layout, and reads them back.

use fastrand::Rng;

use super::*;

const FILES_PER_LAYOUT: u64 = 150;
const TEXT_PIECES: &[&str] = &[
    "a", "Zé", " ", "  ", "->", "|", ": ", " // ", " # ", "\"", "'", "\\", "\\b", "\n", "\t",
    "\u{8}", "[", ")", ",", "`", "Output: ", "...", " or ", "0", "true",
];
const PICTURE_LINES: &[&str] = &[
    "*", "  /\\", " | | ", "+--+", "a -> b", "1  2", "[o", "# x", "// y",
];

/// How one layout prints a case, where `{in}` and `{out}` stand for its values.
struct Printer {
    layout: Layout,
    top: &'static str,
    case: &'static str,
}

const PRINTERS: &[Printer] = &[
    Printer {
        layout: Layout::Labels,
        top: "",
        case: "Input: {in}\nOutput: {out}\n\n",
    },
    Printer {
        layout: Layout::Labels,
        top: "",
        case: "I: {in}   O: {out}\n",
    },
    Printer {
        layout: Layout::Labels,
        top: "Examples:\n",
        case: "INPUT:\n{in}\nOUTPUT:\n{out}\n",
    },
    Printer {
        layout: Layout::Calls,
        top: "",
        case: "f({in}) = {out}\n",
    },
    Printer {
        layout: Layout::Arrows("->"),
        top: "",
        case: "{in} -> {out} // a -> b\n",
    },
    Printer {
        layout: Layout::Arrows("=>"),
        top: "Input => Output\n",
        case: "{in}\n  => {out}\n",
    },
    Printer {
        layout: Layout::Arrows("→"),
        top: "",
        case: "- {in}→{out}\n",
    },
    Printer {
        layout: Layout::Bars,
        top: "| Input | Output |\n|---|---|\n",
        case: "| {in} | {out} |\n",
    },
    Printer {
        layout: Layout::Colons,
        top: "",
        case: "{in}: {out}\n",
    },
    Printer {
        layout: Layout::Columns,
        top: "",
        case: "{in}\t{out}\n",
    },
    Printer {
        layout: Layout::Columns,
        top: "in  out  why\n",
        case: "{in}   {out}   just so\n",
    },
    Printer {
        layout: Layout::Pairs,
        top: "",
        case: "{in}\n{out}\n\n",
    },
];

/// Makes random values of one type.
type Generator = fn(&mut Rng) -> Value;

const GENERATORS: &[Generator] = &[integer, float, boolean, quoted_text, list];

fn integer(random: &mut Rng) -> Value {
    let number = random.i128(..) >> random.u32(..i128::BITS);
    Value::parse_number(&number.to_string()).unwrap()
}

fn float(random: &mut Rng) -> Value {
    Value::parse_number(&format!("{}.{}0", random.i8(..), random.u8(..))).unwrap()
}

fn boolean(random: &mut Rng) -> Value {
    Value::boolean(random.bool())
}

fn quoted_text(random: &mut Rng) -> Value {
    let pieces = (0..random.usize(..5)).map(|_| *random.choice(TEXT_PIECES).unwrap());
    Value::text(pieces.collect::<String>())
}

fn list(random: &mut Rng) -> Value {
    let generate = *random.choice(GENERATORS).unwrap();
    Value::List((0..random.usize(..4)).map(|_| generate(random)).collect())
}

/// Cases whose line numbers are all 0.
fn random_cases(random: &mut Rng, result: Generator) -> Vec<PastedCase> {
    let mut columns: Vec<Generator> = (0..random.usize(1..4))
        .map(|_| *random.choice(GENERATORS).unwrap())
        .collect();
    // A line that is only `true` would be the heading of a section.
    if let [only] = columns[..]
        && matches!(only(random), Value::Boolean(_))
    {
        columns.push(integer);
    }
    let mut cases = Vec::new();
    for _ in 0..random.usize(3..8) {
        let arguments = columns.iter().map(|generate| generate(random)).collect();
        cases.push(PastedCase {
            line: 0,
            arguments,
            expected: result(random),
        });
    }
    cases
}

fn written(value: &Value) -> String {
    write_input(std::slice::from_ref(value))
}

fn assert_reads_back(file: &str, layout: Layout, cases: &[PastedCase]) {
    let mut pasted = read(file).unwrap_or_else(|refusal| panic!("{file}\n{refusal}"));
    for case in &mut pasted.cases {
        case.line = 0;
    }
    assert_eq!(pasted.layout, layout, "{file}");
    assert_eq!(pasted.cases, cases, "{file}");
    assert_eq!(pasted.is_sequence, layout == Layout::Sequence);
}

fn seeded() -> impl Iterator<Item = Rng> {
    (0..FILES_PER_LAYOUT).map(Rng::with_seed)
}

#[test]
fn inputs_and_outputs_come_back() {
    for mut random in seeded() {
        for printer in PRINTERS {
            let result = *random.choice(GENERATORS).unwrap();
            let cases = random_cases(&mut random, result);
            let mut file = printer.top.to_owned();
            for case in &cases {
                let line = printer.case.replace("{in}", &write_input(&case.arguments));
                file += &line.replace("{out}", &written(&case.expected));
            }
            assert_reads_back(&file, printer.layout, &cases);
        }
    }
}

#[test]
fn sections_come_back() {
    for mut random in seeded() {
        let cases = random_cases(&mut random, boolean);
        let mut file = String::new();
        for case in &cases {
            let heading = if case.expected == Value::boolean(true) {
                "Truthy:"
            } else {
                "Falsey"
            };
            file += &format!("{heading}\n{}\n\n", write_input(&case.arguments));
        }
        assert_reads_back(&file, Layout::Sections, &cases);
    }
}

fn picture(random: &mut Rng) -> Value {
    let mut lines = vec![" _", ""];
    lines.truncate(random.usize(1..=2));
    for _ in 0..random.usize(1..4) {
        lines.push(random.choice(PICTURE_LINES).unwrap());
    }
    Value::text(lines.join("\n"))
}

#[test]
fn pictures_come_back() {
    for mut random in seeded() {
        for head in ["{in}:", "n = {in}", "Input: {in}"] {
            let cases = random_cases(&mut random, picture);
            let mut file = String::new();
            for case in &cases {
                let picture = text::lossy(&case.expected.printed().unwrap());
                file += &head.replace("{in}", &write_input(&case.arguments));
                file += &format!("\n{picture}\n\n");
            }
            assert_reads_back(&file, Layout::Pictures, &cases);
        }
    }
}

#[test]
fn sequences_come_back() {
    for mut random in seeded() {
        let mut cases = random_cases(&mut random, integer);
        let mut file = String::new();
        for (index, case) in cases.iter_mut().enumerate() {
            case.arguments = vec![Value::parse_number(&index.to_string()).unwrap()];
            file += &written(&case.expected);
            file += random.choice([",", ", ", ",\n"]).unwrap();
        }
        file += random.choice(["", "...", "…"]).unwrap();
        assert_reads_back(&file, Layout::Sequence, &cases);
    }
}

#[test]
fn written_input_comes_back() {
    for mut random in seeded() {
        let cases = random_cases(&mut random, boolean);
        for case in &cases {
            let typed = write_input(&case.arguments);
            assert_eq!(
                read_input(&typed, &cases[0].arguments).unwrap(),
                case.arguments
            );
            assert_eq!(read_input(&typed, &[]).unwrap(), case.arguments);
        }
    }
}
