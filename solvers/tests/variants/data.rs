//! Published variant puzzles, from the directory that `SUDOKU_LAB_DATA` names.

use std::path::PathBuf;

use sudoku_solvers::solve::{Fastest, Goal, Outcome, Solver};
use sudoku_solvers::variant::{
    ConstraintError, build_jigsaw, parse_killer_string, parse_sumocue_string,
};
use sudoku_solvers::{Deadline, Grid, Puzzle, PuzzleError, Shape};

use crate::parse_puzzle;

fn read_lines(name: &str) -> Vec<String> {
    let directory = PathBuf::from(std::env::var_os("SUDOKU_LAB_DATA").expect("SUDOKU_LAB_DATA"));
    let text = std::fs::read_to_string(directory.join("variants").join(name)).unwrap();
    assert!(!text.is_empty(), "{name}");
    text.lines().map(str::to_owned).collect()
}

/// Returns the columns `puzzle` and `solution`.
fn read_csv(name: &str) -> Vec<(Puzzle, Grid)> {
    let parse_row = |line: &String| {
        let fields = Vec::from_iter(line.split(','));
        (parse_puzzle(fields[1]), fields[2].parse().unwrap())
    };
    read_lines(name)[1..].iter().map(parse_row).collect()
}

fn assert_unique_solution(puzzle: &Puzzle, expected: Grid) {
    assert_eq!(puzzle.check_solution(&expected), Ok(()), "{puzzle}");
    assert_eq!(&parse_puzzle(&puzzle.to_string()), puzzle);
    let report = Fastest.search(puzzle, Goal::Uniqueness, &Deadline::never()).unwrap();
    assert_eq!(
        (report.outcome, report.found_second),
        (Outcome::Solved(expected), false),
        "{puzzle}"
    );
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn constraint_strings_have_the_listed_solutions() {
    for name in ["ctc.csv", "killer-newspaper.csv", "killer-tarek.csv", "killer-hardest.csv"] {
        read_csv(name).into_iter().for_each(|row| assert_unique_solution(&row.0, row.1));
    }
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn killer_strings_have_the_listed_solutions() {
    for (line, row) in read_lines("killer-short.txt").iter().zip(read_csv("killer-tarek.csv")) {
        assert_unique_solution(&parse_killer_string(line).unwrap(), row.1);
    }
    let solutions = read_lines("killer-sumocue-solutions.txt");
    for (line, solution) in read_lines("killer-sumocue.txt").iter().zip(solutions) {
        assert_unique_solution(&parse_sumocue_string(line).unwrap(), solution.parse().unwrap());
    }
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn jigsaws_have_the_listed_solutions() {
    for line in read_lines("jigsaw.jsonl") {
        let record: serde_json::Value = serde_json::from_str(&line).unwrap();
        let shape = Shape::for_variant(record["width"].as_u64().unwrap() as usize).unwrap();
        let split_field =
            |name| Vec::from_iter(record[name].as_str().unwrap().split_whitespace().skip(2));
        let to_grid = |cells: &[&str]| {
            Grid::parse_with_shape(&cells.concat().replace('-', "."), shape).unwrap()
        };
        let problem = split_field("problem");
        let (givens, labels) = problem.split_at(shape.area());
        let regions = build_jigsaw(shape, labels).unwrap();
        let puzzle = Puzzle::from(to_grid(givens)).with_constraints(regions).unwrap();
        assert_unique_solution(&puzzle, to_grid(&split_field("solution")));
    }
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn other_constraints_are_refused_by_name() {
    for line in read_lines("unsupported.txt") {
        match line.parse::<Puzzle>() {
            Err(PuzzleError::Constraint(ConstraintError::Unknown(name))) => {
                assert!(line.contains(&format!(".{name}")), "{name}")
            }
            other => panic!("{line}: {other:?}"),
        }
    }
}
