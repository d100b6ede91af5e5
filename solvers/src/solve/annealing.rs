//! Simulated annealing, after Rhyd Lewis, "Metaheuristics can solve Sudoku puzzles" (2007).

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Goal, Outcome, Report, SetupClock, SolveError, Solver};
use crate::grid::{Blank, PartialGrid};
use crate::random::{Generator, seeded};
use crate::{Deadline, Digit, DigitSet, Feature, Grid, Puzzle, Shape};

/// The temperature at the start, and after each reheating.
const HOT: f64 = 0.5;
/// What the temperature is multiplied by after each chain of moves.
const COOLING: f64 = 0.99;
/// The search reheats after this many chains of moves without a new lowest cost.
const STALLED_CHAINS: u32 = 20;
/// If there is no time limit, the search gives up after this many moves.
const MOST_MOVES: u64 = 200_000_000;

/// Fills each box with its missing digits, then swaps within boxes until no row or column repeats.
///
/// It cannot prove uniqueness, so [`Goal::Uniqueness`] is an error. Nor can its search prove that
/// there is no solution: it runs to its time limit, or without one it gives up after 200 million moves.
///
/// Its nodes are the swaps that it considered. It has no search tree, and so no guesses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Annealing {
    /// The same seed gives the same moves on the same puzzle.
    pub seed: u64,
}

impl Solver for Annealing {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        match puzzle.has_marks() {
            true => self.run::<true>(puzzle, goal, deadline),
            false => self.run::<false>(puzzle, goal, deadline),
        }
    }

    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }
}

impl Annealing {
    /// Without `MARKS`, the innermost loop leaves out the cost of pencil marks.
    fn run<const MARKS: bool>(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        if goal == Goal::Uniqueness {
            return Err(SolveError::new("`annealing` cannot prove that a solution is unique"));
        }
        let mut setup = SetupClock::start();
        let rng = &mut seeded(self.seed, 0);
        let Some(mut state) = State::new(puzzle, rng) else {
            return Ok(Report { setup: setup.read(), ..Report::of(Outcome::Unsolvable) });
        };
        let mut watch = deadline.watch();
        let (mut temperature, mut lowest, mut stalled) = (HOT, state.cost, 0);
        let chain_length = puzzle.givens().empty_cells().count().pow(2);
        setup.stop();
        let outcome = 'search: loop {
            // The chance of accepting a swap, by how much it raises the cost.
            let chances: [f64; 11] = std::array::from_fn(|up| (-(up as f64) / temperature).exp());
            for _ in 0..=chain_length {
                if state.cost == 0 {
                    break 'search Outcome::Solved(state.grid);
                }
                if watch.tick().is_err() {
                    break 'search Outcome::TimedOut;
                }
                let [a, b] = state.swaps[rng.random_range(0..state.swaps.len())];
                let rise = state.rise::<MARKS>(a, b);
                if rise <= 0 || rng.random::<f64>() < chances[rise as usize] {
                    state.swap(a, b, rise);
                    if state.cost < lowest {
                        (lowest, stalled) = (state.cost, 0);
                    }
                }
            }
            (temperature, stalled) = (temperature * COOLING, stalled + 1);
            if stalled > STALLED_CHAINS {
                (temperature, lowest, stalled) = (HOT, i32::MAX, 0);
            }
            if watch.ticks() >= MOST_MOVES && deadline.remaining().is_none() {
                break Outcome::GaveUp;
            }
        };
        Ok(Report { nodes: Some(watch.ticks()), setup: setup.read(), ..Report::of(outcome) })
    }
}

/// A full grid whose boxes are right.
struct State {
    grid: Grid,
    /// Every pair of blanks that share a box. A box's only blank is paired with itself.
    swaps: Vec<[Blank; 2]>,
    /// The rows, then the columns.
    lines: Vec<Line>,
    /// The repeats in all rows and columns. The repeat of a given counts twice. Each digit that
    /// the pencil marks rule out of its cell adds one.
    cost: i32,
}

#[derive(Clone, Default)]
struct Line {
    givens: DigitSet,
    counts: [u8; Shape::MAX_SIDE],
}

impl Line {
    /// What one more `digit` would add to the cost.
    fn cost_of_adding(&self, digit: Digit) -> i32 {
        i32::from(self.counts[digit.index()] > 0) + i32::from(self.givens.contains(digit))
    }

    /// What one `digit` fewer would take from the cost.
    fn gain_of_removing(&self, digit: Digit) -> i32 {
        i32::from(self.counts[digit.index()] > 1) + i32::from(self.givens.contains(digit))
    }
}

/// What `digit` in `blank` adds to the cost by breaking its pencil marks.
fn cost_of_marks(blank: Blank, digit: Digit) -> i32 {
    i32::from(!blank.allowed.contains(digit))
}

impl State {
    /// Deals each box's missing digits at random. It is `None` if the givens clash.
    fn new(puzzle: &Puzzle, rng: &mut Generator) -> Option<State> {
        let (shape, blanks) = (puzzle.shape(), PartialGrid::new(puzzle)?.blanks());
        let puzzle = puzzle.givens();
        let lines = vec![Line::default(); 2 * shape.side()];
        let mut state = State { grid: puzzle.clone(), swaps: Vec::new(), lines, cost: 0 };
        for (cell, digit) in puzzle.givens() {
            for line in &shape.layout().houses_of(cell)[..2] {
                state.lines[line.index()].givens.insert(digit);
                state.lines[line.index()].counts[digit.index()] = 1;
            }
        }
        for block in shape.houses().skip(2 * shape.side()) {
            let cells = shape.layout().cells_of(block).iter();
            let missing = shape.digits() - cells.filter_map(|&cell| puzzle.get(cell)).collect();
            let mut own: Vec<Blank> =
                blanks.iter().copied().filter(|blank| blank.houses[2] == block).collect();
            own.shuffle(rng);
            for (index, (&blank, digit)) in own.iter().zip(missing.iter()).enumerate() {
                state.grid.set(blank.cell, digit);
                state.cost += cost_of_marks(blank, digit);
                for line in &blank.houses[..2] {
                    state.cost += state.lines[line.index()].cost_of_adding(digit);
                    state.lines[line.index()].counts[digit.index()] += 1;
                }
                let partners = if own.len() == 1 { &own } else { &own[..index] };
                state.swaps.extend(partners.iter().map(|&partner| [blank, partner]));
            }
        }
        Some(state)
    }

    fn digit(&self, blank: Blank) -> Digit {
        self.grid.get(blank.cell).expect("the grid is full")
    }

    /// What swapping the digits of `a` and `b` would add to the cost: from −10 to 10.
    fn rise<const MARKS: bool>(&self, a: Blank, b: Blank) -> i32 {
        let (x, y) = (self.digit(a), self.digit(b));
        let rise_in = |kind: usize| {
            let [of_a, of_b] = [a, b].map(|blank| &self.lines[blank.houses[kind].index()]);
            let added = of_a.cost_of_adding(y) + of_b.cost_of_adding(x);
            let removed = of_a.gain_of_removing(x) + of_b.gain_of_removing(y);
            if a.houses[kind] == b.houses[kind] { 0 } else { added - removed }
        };
        let rise_in_marks = || {
            cost_of_marks(a, y) + cost_of_marks(b, x) - cost_of_marks(a, x) - cost_of_marks(b, y)
        };
        rise_in(0) + rise_in(1) + if MARKS { rise_in_marks() } else { 0 }
    }

    fn swap(&mut self, a: Blank, b: Blank, rise: i32) {
        let (x, y) = (self.digit(a), self.digit(b));
        for (blank, old, new) in [(a, x, y), (b, y, x)] {
            self.grid.set(blank.cell, new);
            for line in &blank.houses[..2] {
                self.lines[line.index()].counts[old.index()] -= 1;
                self.lines[line.index()].counts[new.index()] += 1;
            }
        }
        self.cost += rise;
    }
}
