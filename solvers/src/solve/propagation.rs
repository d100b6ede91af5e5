//! Constraint propagation with search, after Peter Norvig's "Solving Every Sudoku Puzzle".

use super::rules::{Rules, with_rules};
use super::trace::{Constraint, Event, Listener, Note, Observer};
use super::{Goal, Report, SolveError, Solver, Stop, Tally};
use crate::{Cell, Deadline, Digit, DigitSet, Feature, Grid, House, Layout, Puzzle, Shape};

/// Propagates naked and hidden singles, then guesses in the cell with the fewest candidates.
///
/// Each guess works on a copy of the candidates, so nothing is ever undone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Propagation;

impl Solver for Propagation {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        Ok(Tally::run(goal, deadline, |tally| start(puzzle, tally)))
    }

    fn supported_features(&self) -> &'static [Feature] {
        Feature::ALL
    }

    fn run_trace(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
        listener: Listener,
    ) -> Result<Report, SolveError> {
        Ok(Tally::trace(puzzle, goal, deadline, listener, |tally| start(puzzle, tally)))
    }
}

fn start(puzzle: &Puzzle, tally: &mut Tally<impl Observer>) -> Result<(), Stop> {
    match Candidates::new(puzzle, &mut tally.observer) {
        Ok(mut candidates) => with_rules!(puzzle, |rules| search(&mut candidates, rules, tally)),
        Err(Contradiction) => Ok(()),
    }
}

fn search<R: Rules>(
    candidates: &mut Candidates,
    rules: R,
    tally: &mut Tally<impl Observer>,
) -> Result<(), Stop> {
    rules.check_deadline(tally.deadline())?;
    if !R::IS_EMPTY && candidates.apply_rules(rules, &mut tally.observer).is_err() {
        return Ok(());
    }
    let Some(cell) = candidates.most_constrained() else {
        return tally.solution(&candidates.to_grid());
    };
    let mut untried = candidates.of(cell);
    tally.note(|| Note::Branch(Constraint::Cell(cell), untried.len()));
    while let Some(digit) = untried.pop() {
        tally.attempt(!untried.is_empty())?;
        tally.note(|| Note::Try(cell, digit));
        let mut copy = candidates.clone();
        if copy.assign(cell, digit, &mut tally.observer).is_ok() {
            search(&mut copy, rules, tally)?;
        }
        tally.note(|| Note::Undo);
    }
    Ok(())
}

/// A cell has no digit left, or a digit has no place left in a house.
struct Contradiction;

fn dead_end(constraint: Constraint, observer: &mut impl Observer) -> Result<(), Contradiction> {
    observer.note(|| Note::Found(Event::DeadEnd(constraint)));
    Err(Contradiction)
}

/// The digits that each cell may still hold.
#[derive(Clone)]
struct Candidates {
    shape: Shape,
    layout: &'static Layout,
    cells: Vec<DigitSet>,
}

impl Candidates {
    fn new(puzzle: &Puzzle, observer: &mut impl Observer) -> Result<Candidates, Contradiction> {
        let shape = puzzle.shape();
        let cells = vec![shape.digits(); shape.area()];
        let mut candidates = Candidates { shape, layout: puzzle.layout(), cells };
        for (cell, digit) in puzzle.givens().givens() {
            candidates.assign(cell, digit, observer)?;
        }
        for (cell, digit) in puzzle.eliminations() {
            candidates.eliminate(cell, digit, observer)?;
        }
        Ok(candidates)
    }

    fn of(&self, cell: Cell) -> DigitSet {
        self.cells[cell.index()]
    }

    /// Puts `digit` in `cell` by eliminating every other digit from it.
    fn assign(
        &mut self,
        cell: Cell,
        digit: Digit,
        observer: &mut impl Observer,
    ) -> Result<(), Contradiction> {
        let others = self.of(cell) - DigitSet::only(digit);
        others.iter().try_for_each(|other| self.eliminate(cell, other, observer))
    }

    /// Rules `digit` out of `cell`, and follows up every single that this creates.
    fn eliminate(
        &mut self,
        cell: Cell,
        digit: Digit,
        observer: &mut impl Observer,
    ) -> Result<(), Contradiction> {
        if !self.of(cell).contains(digit) {
            return Ok(());
        }
        self.cells[cell.index()].remove(digit);
        self.naked_single(cell, observer)?;
        let houses = self.layout.houses_of(cell);
        houses.into_iter().try_for_each(|house| self.hidden_single(house, digit, observer))
    }

    /// If `cell` has one digit left, none of its peers can hold that digit.
    fn naked_single(
        &mut self,
        cell: Cell,
        observer: &mut impl Observer,
    ) -> Result<(), Contradiction> {
        let mut left = self.of(cell);
        if left.has_several() {
            return Ok(());
        }
        let constraint = Constraint::Cell(cell);
        let Some(digit) = left.pop() else { return dead_end(constraint, observer) };
        observer.note(|| Note::Found(Event::Single { cell, digit, constraint }));
        self.layout
            .peers_of(cell)
            .iter()
            .try_for_each(|&peer| self.eliminate(peer, digit, observer))
    }

    /// If `digit` has one place left in `house`, it goes there.
    fn hidden_single(
        &mut self,
        house: House,
        digit: Digit,
        observer: &mut impl Observer,
    ) -> Result<(), Contradiction> {
        let cells = self.layout.cells_of(house).iter();
        let mut places = cells.filter(|&&cell| self.of(cell).contains(digit));
        let constraint = Constraint::Digit(house, digit);
        match (places.next(), places.next()) {
            (None, _) => dead_end(constraint, observer),
            (Some(&cell), None) => {
                observer.note(|| Note::Found(Event::Single { cell, digit, constraint }));
                self.assign(cell, digit, observer)
            }
            (Some(_), Some(_)) => Ok(()),
        }
    }

    /// Eliminates the candidates that a variant's `rules` exclude, until there are none.
    fn apply_rules(
        &mut self,
        rules: impl Rules,
        observer: &mut impl Observer,
    ) -> Result<(), Contradiction> {
        loop {
            let before = self.cells.clone();
            for cell in self.shape.cells() {
                let excluded = self.of(cell) - rules.filter(cell, self.of(cell), |it| self.of(it));
                excluded.iter().try_for_each(|digit| self.eliminate(cell, digit, observer))?;
            }
            if self.cells == before {
                return Ok(());
            }
        }
    }

    /// The undecided cell with the fewest candidates, or `None` if the grid is solved.
    fn most_constrained(&self) -> Option<Cell> {
        let undecided = self.shape.cells().filter(|&cell| self.of(cell).has_several());
        undecided.min_by_key(|&cell| self.of(cell).len())
    }

    fn to_grid(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for cell in self.shape.cells() {
            if let Some(digit) = self.of(cell).single() {
                grid.set(cell, digit);
            }
        }
        grid
    }
}
