//! Each remedy in the words of the command line.

use sudoku_solvers::formats::{Hint, ReadError};

use crate::common::Remedy;

pub fn advice(remedy: Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::Resume => "if it was cut short, --resume it",
        Remedy::MoveBackAndResume => "to finish it, name it unfinished-run again and add --resume",
        Remedy::StartAfresh => "start again without --resume",
        Remedy::OtherFolder => "wait, or give another --out",
        Remedy::Measure => "`bench` makes them",
        Remedy::SameSample => "use the same --data and --seed",
        Remedy::RaiseTimeLimit => "--timeout sets the limit",
        Remedy::GroupByClues => "--rating clues takes them",
        Remedy::ChooseRating => "name one with --rating-column, or use --rating ser",
        Remedy::Reread(Hint::PuzzleColumn) => "--puzzle-column picks one",
        Remedy::Reread(Hint::SolutionColumn) => "--solution-column picks one",
        Remedy::Reread(Hint::Symbols) => "--symbols names another alphabet",
        Remedy::Reread(Hint::SymbolsFromZero(all)) => &format!("if so, give --symbols {all}"),
        Remedy::Reread(Hint::Shape(shape)) => {
            &format!("there is no clash with --box {}", shape.box_size())
        }
        Remedy::Reread(Hint::OneOrSixteen) => {
            "give --box 4x4 for the first or --box 2x2 for the second"
        }
        Remedy::Reread(Hint::IgnoreField(name)) => {
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._".contains(c));
            let argument = if is_plain { name.to_string() } else { format!("{name:?}") };
            &format!("if it does not change the puzzle, give --ignore-field {argument}")
        }
        Remedy::Reread(_) => "check --box and --symbols",
    };
    Some(words.to_owned())
}

/// `error` with the flag that may cure it.
pub fn with_flag(error: ReadError) -> ReadError {
    match error.hint().cloned().map(Remedy::Reread).and_then(advice) {
        Some(words) => error.advised(&words),
        None => error,
    }
}
