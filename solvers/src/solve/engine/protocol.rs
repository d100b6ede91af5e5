//! The line that an engine is sent, and the line that it answers.

use std::time::Duration;

use super::fault::{Fault, excerpt};
use crate::solve::{Outcome, Report};
use crate::{Grid, Puzzle, Shape};

const GUESSES: &str = "guesses=";

/// The puzzle in the one-line form, then its boxes if they are not the usual ones for its size.
/// Pencil marks are always sent in a constraint string.
pub(super) fn request(puzzle: &Puzzle) -> String {
    let line =
        puzzle.as_classic().map_or_else(|| puzzle.format_constraint_string(), Grid::to_string);
    puzzle.shape().append_box_size(line) + "\n"
}

/// Reads a grid of this `shape`, `unsolvable` or `gave-up`. A time in nanoseconds may follow, and
/// then `guesses=N`.
pub(super) fn reply(line: &[u8], shape: Shape) -> Result<Report, Fault> {
    parse(&String::from_utf8_lossy(line), shape)
        .map_err(|cause| Fault::BadAnswer { line: excerpt(line), cause })
}

fn parse(line: &str, shape: Shape) -> Result<Report, String> {
    let mut fields = line.split_ascii_whitespace().peekable();
    let is_grid =
        |word: &str| word.len() == shape.area() && word.bytes().all(|byte| byte.is_ascii_graphic());
    let outcome = match fields.next().unwrap_or_default() {
        "unsolvable" => Outcome::Unsolvable,
        "gave-up" => Outcome::GaveUp,
        cells if is_grid(cells) => Outcome::Solved(
            Grid::parse_with_shape(cells, shape).map_err(|error| error.to_string())?,
        ),
        _ => return Err(format!("expected a grid of {} symbols or `unsolvable`", shape.area())),
    };
    let own_time = fields.next_if(|field| !field.starts_with(GUESSES));
    let own_time = own_time.map(|time| time.parse().map(Duration::from_nanos)).transpose();
    let own_time = own_time.map_err(|_| "the time must be a whole number of nanoseconds")?;
    let guesses = fields.next_if(|field| field.starts_with(GUESSES));
    let guesses = guesses.map(|field| field[GUESSES.len()..].parse()).transpose();
    let guesses = guesses.map_err(|_| "the guesses must be a whole number")?;
    if fields.next().is_some() {
        return Err("nothing may follow the time but `guesses=N`".into());
    }
    Ok(Report { own_time, guesses, ..Report::of(outcome) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLVED: &str = "1234341221434321";

    #[test]
    fn only_unusual_boxes_are_sent() {
        let line = |rows, columns| request(&Grid::empty(Shape::new(rows, columns).unwrap()).into());
        assert_eq!(line(2, 3), ".".repeat(36) + "\n");
        assert_eq!(line(3, 2), ".".repeat(36) + " 3x2\n");
    }

    #[test]
    fn reads_an_answer_with_or_without_a_time() {
        let grid: Grid = SOLVED.parse().unwrap();
        let read =
            |line: &str| parse(line, grid.shape()).map(|report| (report.outcome, report.own_time));
        let time = Some(Duration::from_nanos(42));
        assert_eq!(read(SOLVED), Ok((Outcome::Solved(grid.clone()), None)));
        assert_eq!(read(&format!("{SOLVED}\t42\r")), Ok((Outcome::Solved(grid.clone()), time)));
        assert_eq!(read("unsolvable 42"), Ok((Outcome::Unsolvable, time)));
    }

    #[test]
    fn reads_giving_up_and_guesses() {
        let shape = Shape::with_side(4).unwrap();
        let read = |line| {
            parse(line, shape).map(|report| (report.outcome, report.own_time, report.guesses))
        };
        let time = Some(Duration::from_nanos(42));
        assert_eq!(read("gave-up"), Ok((Outcome::GaveUp, None, None)));
        assert_eq!(read("gave-up 42 guesses=7"), Ok((Outcome::GaveUp, time, Some(7))));
        assert_eq!(read("unsolvable guesses=0"), Ok((Outcome::Unsolvable, None, Some(0))));
    }

    #[test]
    fn names_what_is_wrong_with_an_answer() {
        for (line, cause) in [
            ("", "expected a grid of 16 symbols"),
            (&SOLVED[1..], "expected a grid of 16 symbols"),
            ("1234341221434325", "r4c4 holds `5`"),
            ("unsolvable 0.25", "whole number of nanoseconds"),
            ("unsolvable -1", "whole number of nanoseconds"),
            ("unsolvable 1 ms", "nothing may follow"),
            ("unsolvable 1 guesses=few", "guesses must be a whole number"),
        ] {
            let error = parse(line, Shape::with_side(4).unwrap()).unwrap_err();
            assert!(error.contains(cause), "{line}: {error}");
        }
    }
}
