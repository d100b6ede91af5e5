//! The generator, checked with solvers that it does not use.

mod corpus;
mod puzzles;
mod refusals;
mod stream;
mod technique;
mod variant;
mod weighted;

use sudoku_solvers::generate::{Generated, Generator, Request};
use sudoku_solvers::{Deadline, Shape};

fn make(request: &Request, seed: u64, count: u64) -> Vec<Generated> {
    let generator = Generator::new(request).unwrap();
    let made: Vec<_> =
        generator.puzzles(seed, count, Deadline::never).map(Result::unwrap).collect();
    assert_eq!(made.len() as u64, count);
    made
}

fn sized(side: usize) -> Request {
    Request { shape: Shape::with_side(side).unwrap(), ..Request::default() }
}

fn ser(lowest: &str, highest: &str) -> Request {
    Request { ser: Some(lowest.parse().unwrap()..=highest.parse().unwrap()), ..Request::default() }
}
