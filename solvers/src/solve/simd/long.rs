//! The long search of a puzzle with pencil marks, on every lane and on any number of threads.
//!
//! Such a puzzle can have a tree of millions of nodes that must all be visited, so a restart would
//! only repeat work. The top of the tree is cut into parts, and each part is searched to its end.
//! The order within a part depends on the number of lanes, but its nodes do not. Adding up the
//! parts in their own order therefore gives the same result on every CPU and thread count.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::bitboard::Bitboard;
use super::cut::Cut;
use super::driver::merge;
use super::roots::Roots;
use super::search::{LaneSearch, Limits, SearchResult};
use crate::vector::{Instructions, Width};
use crate::{CancelFlag, Deadline, Expired};

/// A part that needs more guesses than this is cut in its turn.
pub const GUESSES_IN_A_PART: u64 = 1 << 14;

/// The threads that the long searches of one solver may keep busy together.
#[derive(Debug)]
pub struct Threads {
    most: usize,
    busy: AtomicUsize,
}

/// A thread's place among the busy ones, which it gives up when this is dropped.
struct Busy<'a>(&'a Threads);

impl Threads {
    pub fn new(most: usize) -> Threads {
        Threads { most, busy: AtomicUsize::new(0) }
    }

    /// The place of a thread that is already running, whether or not one is idle.
    fn join(&self) -> Busy<'_> {
        self.busy.fetch_add(1, Relaxed);
        Busy(self)
    }

    fn take_idle(&self) -> Option<Busy<'_>> {
        let one_more = |busy| (busy < self.most).then_some(busy + 1);
        self.busy.try_update(Relaxed, Relaxed, one_more).ok().map(|_| Busy(self))
    }
}

impl Busy<'_> {
    /// Whether other puzzles have come since, so that too many threads are at work.
    fn is_surplus(&self) -> bool {
        self.0.busy.load(Relaxed) > self.0.most
    }
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}

/// A search for up to `solutions`, with the help of any of the `threads` that are idle.
#[derive(Clone, Copy)]
pub struct LongSearch<'a> {
    pub instructions: Instructions,
    pub solutions: u32,
    pub deadline: &'a Deadline,
    pub threads: &'a Threads,
}

impl LongSearch<'_> {
    /// Searches `root`, and adds the result, or the work done if the deadline passes, to `total`.
    pub fn run(self, root: &Bitboard, total: &mut SearchResult) -> Result<(), Expired> {
        let _caller = self.threads.join();
        self.in_parts(root, total)
    }

    fn in_parts(self, root: &Bitboard, total: &mut SearchResult) -> Result<(), Expired> {
        let parts = self.instructions.run(Cut { root, guesses: &mut total.guesses });
        let (limits, answered) = (self.limits(), CancelFlag::default());
        let search = LongSearch { deadline: &self.deadline.clone().or_when(&answered), ..self };
        let (next, sum) = (AtomicUsize::new(0), Mutex::new(Sum::starting_at(total)));
        let search_next_part = || {
            let number = next.fetch_add(1, Relaxed);
            let result = search.part(parts.get(number)?).ok()?;
            let mut sum = sum.lock().unwrap_or_else(PoisonError::into_inner);
            if sum.add(number, result, limits) {
                answered.raise();
            }
            Some(())
        };
        thread::scope(|scope| {
            loop {
                let parts_to_spare = next.load(Relaxed) + 1..parts.len();
                for helper in parts_to_spare.map_while(|_| self.threads.take_idle()) {
                    let help =
                        move || while !helper.is_surplus() && search_next_part().is_some() {};
                    // Without a helper, this thread searches the parts itself.
                    drop(thread::Builder::new().spawn_scoped(scope, help));
                }
                if search_next_part().is_none() {
                    break;
                }
            }
        });
        let added = sum.into_inner().unwrap_or_else(PoisonError::into_inner).added;
        if added == parts.len() || answered.is_raised() { Ok(()) } else { Err(Expired) }
    }

    /// The result of one part, which does not depend on the number of lanes.
    fn part(self, part: &Bitboard) -> Result<SearchResult, Expired> {
        let on = |width, limits| search_part(self.instructions, width, part, limits, self.deadline);
        let guesses = GUESSES_IN_A_PART;
        let wide = on(Width::Widest, Limits { solutions: u32::MAX, guesses })?;
        if wide.out_of_guesses {
            let mut total = SearchResult { guesses, ..SearchResult::default() };
            self.in_parts(part, &mut total).map(|()| total)
        } else if wide.solutions > 1 {
            // Which comes first depends on the number of lanes, and every CPU has eight.
            on(Width::Eight, self.limits())
        } else {
            Ok(wide)
        }
    }

    fn limits(self) -> Limits {
        Limits { solutions: self.solutions, guesses: u64::MAX }
    }
}

/// Searches `part` with one node in each lane, and with no restarts.
pub fn search_part(
    instructions: Instructions,
    width: Width,
    part: &Bitboard,
    limits: Limits,
    deadline: &Deadline,
) -> Result<SearchResult, Expired> {
    deadline.check()?;
    let open = std::slice::from_ref(part);
    let results = &mut [SearchResult { blanks: 81, ..SearchResult::default() }];
    let search = LaneSearch { roots: Roots::Boards(open), open, results, limits, deadline };
    instructions.run_on(width, search).map(|()| results[0])
}

/// The results of the parts, which come in any order and are added in their own.
struct Sum<'a> {
    total: &'a mut SearchResult,
    /// How many parts are in the total.
    added: usize,
    waiting: BTreeMap<usize, SearchResult>,
}

impl<'a> Sum<'a> {
    fn starting_at(total: &'a mut SearchResult) -> Sum<'a> {
        Sum { total, added: 0, waiting: BTreeMap::new() }
    }

    /// Takes the `result` of the part with this `number`, and says if there are solutions enough.
    fn add(&mut self, number: usize, result: SearchResult, limits: Limits) -> bool {
        self.waiting.insert(number, result);
        while self.total.solutions < limits.solutions
            && let Some(result) = self.waiting.remove(&self.added)
        {
            merge(self.total, &result, limits);
            self.added += 1;
        }
        self.total.solutions == limits.solutions
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, Shape};

    /// The first `weighed` puzzle of the built-in suite, with its first so many cells cleared.
    fn opened(cells: usize) -> Bitboard {
        let row = include_str!("../../../../data/suites/pencilmark.csv").lines().nth(2).unwrap();
        let mut board = Bitboard::new(&[0; 81]);
        let places = row[..729].match_indices('.').map(|(at, _)| at);
        places.filter(|at| at / 9 >= cells).for_each(|at| board.forbid(at / 9, at % 9));
        board
    }

    fn search(
        instructions: Instructions,
        threads: usize,
    ) -> impl Fn(&Bitboard, u32) -> SearchResult {
        move |root, solutions| {
            let (deadline, threads) = (&Deadline::never(), &Threads::new(threads));
            let mut total = SearchResult::default();
            LongSearch { instructions, solutions, deadline, threads }
                .run(root, &mut total)
                .unwrap();
            assert_eq!(threads.busy.load(Relaxed), 0);
            total
        }
    }

    #[test]
    fn every_cpu_and_thread_count_finds_the_same_solution_with_the_same_guesses() {
        let mut unsolvable = opened(0);
        let first = search(Instructions::Best, 1)(&unsolvable, 1).first.values()[0];
        unsolvable.forbid(0, usize::from(first) - 1);
        for (root, there_are) in [(unsolvable, 0), (opened(0), 1), (opened(20), 2), (opened(81), 2)]
        {
            for wanted in [1, 2] {
                let expected = search(Instructions::Best, 1)(&root, wanted);
                assert_eq!(expected.solutions, there_are.min(wanted));
                if there_are > 0 {
                    let values = expected.first.values();
                    assert_eq!(
                        Grid::from_values(Shape::CLASSIC, &values).unwrap().validate(),
                        Ok(())
                    );
                    assert!((0..81).all(|cell| root.allows(cell, usize::from(values[cell]) - 1)));
                }
                for (instructions, threads) in
                    [(Instructions::Best, 4), (Instructions::Portable, 2)]
                {
                    let found = search(instructions, threads)(&root, wanted);
                    assert_eq!(
                        (found.solutions, found.first, found.guesses),
                        (expected.solutions, expected.first, expected.guesses)
                    );
                }
            }
        }
    }
}
