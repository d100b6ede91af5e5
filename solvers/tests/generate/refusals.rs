//! What cannot be made is refused, with the reason.

use sudoku_solvers::Tier;
use sudoku_solvers::generate::{Generator, Method, Request, Symmetry};

use crate::{ser, sized};

fn clues(side: usize, clues: usize, symmetry: Symmetry) -> Request {
    Request { clues: Some(clues), symmetry, ..sized(side) }
}

fn template(side: usize, grid: &str) -> Request {
    Request { method: Method::Template, template: Some(grid.parse().unwrap()), ..sized(side) }
}

#[test]
fn impossible_requests_name_their_cause() {
    let cases = [
        (clues(9, 16, Symmetry::None), "no 9×9 puzzle with fewer than 17 clues"),
        (clues(4, 3, Symmetry::None), "fewer than 4 clues"),
        (clues(6, 7, Symmetry::None), "fewer than 8 clues"),
        (clues(16, 0, Symmetry::None), "fewer than 15 clues"),
        (clues(9, 81, Symmetry::None), "at most 80 clues"),
        (clues(9, usize::MAX, Symmetry::None), "at most 80 clues"),
        (
            clues(9, 26, Symmetry::QuarterTurn),
            "cannot place 26 clues in a 9×9 grid; the nearest count that it can is 25",
        ),
        (clues(6, 13, Symmetry::HalfTurn), "that it can is 14"),
        (clues(6, 35, Symmetry::Mirror), "that it can is 34"),
        (Request { minimal_with_clues: true, ..sized(25) }, "too large to be proved minimal"),
        (ser("12", "13"), "no known puzzle has SER 12.0 or more"),
        (ser("5", "4"), "5.0..4.0 is empty"),
        (ser("0", "0.9"), "the next rating above that is 1.0"),
        (ser("2.1", "2.2"), "the next rating above that is 2.3"),
        (ser("4.3", "4.3"), "the next rating above that is 4.4"),
        (ser("5.5", "5.5"), "the next rating above that is 5.6"),
        (ser("6.3", "6.4"), "the next rating above that is 6.5"),
        (
            Request { tier: Some(Tier::Easy), ..ser("2.4", "7") },
            "no easy puzzle has an SER in 2.4..7.0",
        ),
        (Request { tier: Some(Tier::Expert), ..ser("5", "6.5") }, "no expert puzzle"),
        (Request { tier: Some(Tier::Hard), ..sized(6) }, "9×9 puzzles only, not 6×6"),
        (template(4, "123434122143432."), "a solved grid, but r4c4 is empty"),
        (template(4, "1234341221434312"), "both hold"),
        (template(9, "1234341221434321"), "boxes of 2x2, but 3x3"),
        (Request { method: Method::Dig, ..template(4, "1234341221434321") }, "takes no template"),
        (Request { method: Method::Search, ..sized(6) }, "9×9 puzzles only, not 6×6"),
    ];
    for (request, words) in cases {
        let message = Generator::new(&request).unwrap_err().to_string();
        assert!(message.contains(words), "`{words}` is not in `{message}`");
    }
}

#[test]
fn requests_at_the_edge_are_accepted() {
    let edges = [
        clues(9, 17, Symmetry::None),
        clues(9, 80, Symmetry::QuarterTurn),
        clues(6, 13, Symmetry::Diagonal),
        ser("11.9", "12"),
        ser("0", "1"),
        Request { tier: Some(Tier::Hard), ..ser("6.5", "7") },
    ];
    for request in edges {
        assert_eq!(Generator::new(&request).err(), None);
    }
}

#[test]
fn no_rating_that_the_reference_has_given_is_refused() {
    for row in include_str!("../rate/samples.csv").lines().skip(1) {
        for rating in row.split(',').skip(1).take(3) {
            assert_eq!(Generator::new(&ser(rating, rating)).err(), None);
        }
    }
}

#[test]
fn names_are_read_back() {
    assert_eq!(Symmetry::ALL.map(|symmetry| symmetry.name().parse()), Symmetry::ALL.map(Ok));
    let methods = [Method::Dig, Method::Template, Method::Search];
    assert_eq!(["dig", "template", "search"].map(str::parse), methods.map(Ok));
    assert_eq!(["180°", "Mirror"].map(str::parse), [Symmetry::HalfTurn, Symmetry::Mirror].map(Ok));
    assert_eq!(
        "45".parse::<Symmetry>().unwrap_err().to_string(),
        "`45` is not a symmetry; the symmetries are none, 180, 90, mirror and diagonal"
    );
}
