//! A seed fixes the puzzles, and a deadline ends the wait.

use std::cell::Cell;
use std::collections::HashSet;
use std::time::Duration;

use sudoku_solvers::generate::{GenerateError, Generator, Method, Request, Symmetry};
use sudoku_solvers::{CancelFlag, Deadline, Tier};

use crate::{make, ser, sized};

#[test]
fn neither_threads_nor_count_change_the_puzzles() {
    let cases = [
        (Request::default(), 700),
        (Request { method: Method::Template, symmetry: Symmetry::Mirror, ..sized(9) }, 50),
        (Request { tier: Some(Tier::Medium), rated: true, ..sized(9) }, 20),
        (Request { clues: Some(22), ..sized(9) }, 10),
        (sized(4), 900),
        (sized(12), 8),
    ];
    for (request, count) in cases {
        let on = |threads, count| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| make(&request, 11, count))
        };
        let expected = on(1, count);
        assert_eq!(on(2, count), expected);
        assert_eq!(on(7, count), expected);
        assert_eq!(on(3, 5), expected[..5]);
        assert_ne!(make(&request, 12, 5), expected[..5]);
    }
}

#[test]
fn hard_requests_time_out() {
    let seventeen = Request { clues: Some(17), ..sized(9) };
    let sparse = Request { clues: Some(100), ..sized(25) };
    for request in [seventeen, ser("11.5", "11.9"), sparse] {
        let generator = Generator::new(&request).unwrap();
        let mut puzzles = generator.puzzles(1, 3, || Deadline::after(Duration::from_millis(50)));
        assert_eq!(puzzles.next(), Some(Err(GenerateError::TimedOut)));
        assert_eq!(puzzles.next(), None);
    }
}

#[test]
fn what_came_before_a_cancellation_is_the_start_of_the_full_run() {
    let (flag, waits) = (CancelFlag::default(), Cell::new(0));
    let deadline = || {
        if waits.replace(waits.get() + 1) == 2 {
            flag.raise();
        }
        Deadline::never().or_when(&flag)
    };
    let generator = Generator::new(&Request::default()).unwrap();
    let mut items: Vec<_> = generator.puzzles(1, u64::MAX, deadline).collect();
    assert_eq!(items.pop(), Some(Err(GenerateError::TimedOut)));
    let made: Vec<_> = items.into_iter().map(Result::unwrap).collect();
    assert!(made.len() > 1);
    assert_eq!(made, make(&Request::default(), 1, made.len() as u64));
}

#[test]
fn small_puzzles_do_not_repeat() {
    // There are 288 full 4×4 grids, each with 16 cells that could be the blank.
    let made = make(&Request { clues: Some(15), ..sized(4) }, 1, 288 * 16);
    assert_eq!(made.iter().map(|made| &made.puzzle).collect::<HashSet<_>>().len(), 288 * 16);
}
