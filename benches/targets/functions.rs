//! Bare functions in the languages that have a caller or search for types.

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::conventions::judge_in;
use crate::measure::{
    Toolchains, heading, judge, missing_row, only_spawn, ordinary_answer, race, row, run,
};

const ROUNDS: usize = 3;
const TARGET_ON_LADYBUG: f64 = 1.0;
const TARGET_FOR_ACCEPTANCE: f64 = 3.0;
const TARGET_FOR_REJECTION: f64 = 5.0;

/// A function that subtracts its first argument from its second, and a program made of it by hand.
struct Subtraction {
    title: &'static str,
    extension: &'static str,
    /// The program without which the row is not measured.
    needs: &'static str,
    function: &'static str,
    /// It calls `FUNCTION` on ten cases.
    program: &'static str,
    build_and_run: &'static str,
}

const SUBTRACTIONS: [Subtraction; 6] = [
    Subtraction {
        title: "C",
        extension: "c",
        needs: "gcc",
        function: "f(a,b){return b-a;}",
        program: r#"FUNCTION main(i){for(i=0;i<10;i++)printf("%d\n",f(i,i*i));}"#,
        build_and_run: "gcc -std=gnu11 -w -fpermissive plain.c -lm && ./a.out",
    },
    Subtraction {
        title: "C++",
        extension: "cpp",
        needs: "g++",
        function: "[](int a,int b){return b-a;}",
        program: "#include<iostream>\nauto f=FUNCTION;int main(){for(int i=0;i<10;i++)std::cout<<f(i,i*i);}",
        build_and_run: "g++ -std=gnu++17 plain.cpp && ./a.out",
    },
    Subtraction {
        title: "Java",
        extension: "java",
        needs: "javac",
        function: "a->b->b-a",
        program: "interface G{int g(int b);}interface F{G f(int a);}class Plain{public static void main(String[]s){\
                  F f=FUNCTION;for(int i=0;i<10;i++)System.out.println(f.f(i).g(i*i));}}",
        build_and_run: "javac plain.java && java Plain",
    },
    Subtraction {
        title: "C#",
        extension: "cs",
        needs: "mcs",
        function: "(a,b)=>b-a",
        program: "using System;class P{static void Main(){Func<int,int,int>f=FUNCTION;for(int i=0;i<10;i++)Console.WriteLine(f(i,i*i));}}",
        build_and_run: "mcs plain.cs && mono plain.exe",
    },
    Subtraction {
        title: "Haskell",
        extension: "hs",
        needs: "ghc",
        function: "a%b=b-a",
        program: "FUNCTION\nmain=mapM print[i%(i*i)|i<-[0..9]]",
        build_and_run: "ghc -O2 -v0 -fforce-recomp plain.hs && ./plain",
    },
    Subtraction {
        title: "R",
        extension: "r",
        needs: "Rscript",
        function: "function(a,b)b-a",
        program: "f=FUNCTION\nfor(i in 0:9)print(f(i,i*i))",
        build_and_run: "Rscript plain.r",
    },
];

pub fn measure() {
    let folder = tempfile::tempdir().unwrap();
    on_ladybug(folder.path());
    println!();
    on_pasted_cases(folder.path());
}

/// With a warm build cache.
fn on_ladybug(here: &Path) {
    let floor = ordinary_answer(here, "golf/ladybug.rs");
    heading("The Rust program's floor");
    for language in &SUBTRACTIONS {
        let answer = format!("benches/answers/ladybug.fn.{}", language.extension);
        if Path::new(&answer).exists() && language.is_installed() {
            let times = race(ROUNDS, || judge(&answer), || only_spawn(&floor, &[]));
            row(
                &format!("{} function", language.title),
                times,
                Some(TARGET_ON_LADYBUG),
            );
        }
    }
}

fn on_pasted_cases(here: &Path) {
    let case = |number: i32| {
        format!(
            "{}, {number} -> {}\n",
            number * number + 3,
            number * number + 3 - number
        )
    };
    fs::write(
        here.join("task.tests"),
        (0..10).map(case).collect::<String>(),
    )
    .unwrap();
    heading("One plain build and run");
    for language in SUBTRACTIONS
        .iter()
        .filter(|language| language.is_installed())
    {
        let Subtraction {
            title,
            extension,
            function,
            program,
            build_and_run,
            ..
        } = language;
        fs::write(
            here.join(format!("plain.{extension}")),
            program.replace("FUNCTION", function),
        )
        .unwrap();
        let plain = || {
            drop(run(Command::new("sh")
                .args(["-c", build_and_run])
                .current_dir(here)))
        };
        let answer = format!("task.{extension}");
        let spaces = Cell::new(fastrand::usize(..10_000));
        // Spaces at the end make each source new to the build cache.
        let judge_anew = |source: &str, status| {
            spaces.set(spaces.get() + 1);
            fs::write(
                here.join(&answer),
                source.to_owned() + &" ".repeat(spaces.get()),
            )
            .unwrap();
            judge_in(here, &answer, status);
        };
        let wrong = function.replace("b-a", "b+a");
        row(
            &format!("{title}, accepted"),
            race(ROUNDS, || judge_anew(function, 0), plain),
            Some(TARGET_FOR_ACCEPTANCE),
        );
        row(
            &format!("{title}, rejected"),
            race(ROUNDS, || judge_anew(&wrong, 1), plain),
            Some(TARGET_FOR_REJECTION),
        );
    }
}

impl Subtraction {
    /// Prints a row that says so where it is not.
    fn is_installed(&self) -> bool {
        let is_found = Toolchains::OnPath.find(self.needs).is_some();
        if !is_found {
            missing_row(self.title, &Toolchains::OnPath.explain_missing(self.needs));
        }
        is_found
    }
}
