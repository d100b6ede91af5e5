//! Traces, replayed on a board that knows nothing but the rules.

use sudoku_solvers::solve::registry::{self, Entry};
use sudoku_solvers::solve::trace::{Constraint, Event, Reason, Step};
use sudoku_solvers::solve::{Goal, Outcome, Report};
use sudoku_solvers::{Cell, Deadline, Digit, Grid, Shape};

/// So many steps of each search are replayed.
const REPLAYED: usize = 1500;

fn traceable() -> impl Iterator<Item = &'static Entry> {
    registry::ALL.iter().chain(registry::settings()).filter(|entry| entry.can_trace)
}

fn puzzles() -> Vec<Grid> {
    let suites = [
        include_str!("../../data/suites/extreme.csv"),
        include_str!("../../data/suites/many.csv"),
        include_str!("../../data/suites/unsolvable.csv"),
    ];
    let rows = suites.into_iter().flat_map(|suite| suite.lines().skip(1).take(2));
    let tall = Grid::empty(Shape::new(3, 2).unwrap());
    rows.map(|row| row[..81].parse().unwrap()).chain([tall]).collect()
}

fn trace(entry: &Entry, puzzle: &Grid, goal: Goal) -> (Vec<Step>, Report) {
    let (solver, mut steps) = ((entry.build)(1).unwrap(), Vec::new());
    let report = solver.trace(puzzle, goal, &Deadline::never(), &mut |step| steps.push(step));
    (steps, report.unwrap())
}

/// What a reader of the steps knows.
#[derive(Clone)]
struct Known {
    grid: Grid,
    eliminated: Vec<(Cell, Digit)>,
}

impl Known {
    fn allows(&self, cell: Cell, digit: Digit) -> bool {
        let peers = self.grid.shape().layout().peers_of(cell);
        self.grid.get(cell).is_none_or(|held| held == digit)
            && peers.iter().all(|&peer| self.grid.get(peer) != Some(digit))
            && !self.eliminated.contains(&(cell, digit))
    }

    fn options(&self, constraint: Constraint) -> Vec<(Cell, Digit)> {
        let shape = self.grid.shape();
        let mut options: Vec<_> = match constraint {
            Constraint::Cell(cell) => shape.digits().iter().map(|digit| (cell, digit)).collect(),
            Constraint::Digit(house, digit) => {
                shape.layout().cells_of(house).iter().map(|&cell| (cell, digit)).collect()
            }
        };
        options.retain(|&(cell, digit)| self.allows(cell, digit));
        options
    }

    /// Whether some constraint cannot be met. A solver may take a few more steps before it notices.
    fn is_doomed(&self) -> bool {
        let shape = self.grid.shape();
        let of_house =
            |house| shape.digits().iter().map(move |digit| Constraint::Digit(house, digit));
        let mut all = shape.cells().map(Constraint::Cell).chain(shape.houses().flat_map(of_house));
        all.any(|constraint| self.options(constraint).is_empty())
    }
}

/// Checks what each step claims, after showing it to `inspect` with what was known before it.
fn replay(puzzle: &Grid, steps: &[Step], name: &str, mut inspect: impl FnMut(&Known, Event)) {
    let mut known = Known { grid: puzzle.clone(), eliminated: Vec::new() };
    let mut before_choices = Vec::new();
    for &Step { depth, event } in steps.iter().take(REPLAYED) {
        inspect(&known, event);
        let is_right = match event {
            Event::Choice { cell, digit, constraint, option, options } => {
                let all = known.options(constraint);
                before_choices.push((cell, digit, known.clone()));
                known.grid.set(cell, digit);
                all.len() == options && all[option - 1] == (cell, digit)
            }
            Event::Single { cell, digit, constraint } => {
                let is_forced = known.options(constraint) == [(cell, digit)] || known.is_doomed();
                let was_blank = known.grid.get(cell).is_none();
                known.grid.set(cell, digit);
                is_forced && was_blank
            }
            Event::Elimination { cell, digit, .. } => {
                let was_allowed = known.allows(cell, digit);
                known.eliminated.push((cell, digit));
                was_allowed
            }
            Event::DeadEnd(constraint) => {
                known.options(constraint).is_empty() || (name == "propagation" && known.is_doomed())
            }
            Event::Undo { cell, digit } => {
                let (chosen_cell, chosen_digit, before) = before_choices.pop().unwrap();
                known = before;
                (chosen_cell, chosen_digit) == (cell, digit)
            }
            Event::Solution => known.grid.solves(puzzle).is_ok(),
        };
        assert!(is_right, "{name} on {puzzle}: {event:?}");
        let is_choice = matches!(event, Event::Choice { .. });
        assert_eq!(depth + usize::from(is_choice), before_choices.len(), "{name}: {event:?}");
    }
}

#[test]
fn a_trace_is_the_search_itself_and_each_step_follows_from_those_before() {
    for entry in traceable() {
        for puzzle in puzzles() {
            let (steps, traced) = trace(entry, &puzzle, Goal::Uniqueness);
            let solver = (entry.build)(1).unwrap();
            let plain = solver.search(&puzzle, Goal::Uniqueness, &Deadline::never()).unwrap();
            assert_eq!(traced, Report { setup: traced.setup, ..plain }, "{}", entry.name);

            let is_guess = |step: &&Step| matches!(step.event, Event::Choice { option, options, .. } if option < options);
            assert_eq!(traced.guesses, Some(steps.iter().filter(is_guess).count() as u64));
            let is_solved = steps.iter().any(|step| step.event == Event::Solution);
            assert_eq!(is_solved, matches!(traced.outcome, Outcome::Solved(_)));
            replay(&puzzle, &steps, entry.name, |_, _| ());
        }
    }
}

/// They break ties differently, so their guesses are not equal.
#[test]
fn mrv_and_its_setting_both_branch_on_a_cell_with_the_fewest_candidates() {
    for name in ["mrv", "peers+fewest-candidates"] {
        let puzzle = &puzzles()[0];
        let (steps, _) = trace(registry::find(name).unwrap(), puzzle, Goal::Uniqueness);
        let mut choices = 0;
        replay(puzzle, &steps, name, |known, event| {
            if let Event::Choice { options, .. } = event {
                let candidates = |cell| known.options(Constraint::Cell(cell)).len();
                assert_eq!(known.grid.empty_cells().map(candidates).min(), Some(options), "{name}");
                choices += 1;
            }
        });
        assert!(choices > 10, "{name}");
    }
}

#[test]
fn every_rule_eliminates_something_and_never_a_digit_of_the_solution() {
    let entry = registry::find("probing+fewest-candidates").unwrap();
    let mut uses = [0; 4];
    for row in include_str!("../../data/suites/extreme.csv").lines().skip(1).take(30) {
        let [puzzle, solution]: [Grid; 2] =
            [&row[..81], &row[82..163]].map(|line| line.parse().unwrap());
        let (steps, _) = trace(entry, &puzzle, Goal::AnySolution);
        replay(&puzzle, &steps, entry.name, |known, event| {
            let Event::Elimination { cell, digit, reason } = event else { return };
            let is_on_course = solution.solves(&known.grid).is_ok();
            assert!(!is_on_course || solution.get(cell) != Some(digit), "{event:?} on {puzzle}");
            uses[match reason {
                Reason::LockedCandidates(_) => 0,
                Reason::NakedPair(_) => 1,
                Reason::HiddenPair(_) => 2,
                Reason::Probing => 3,
            }] += 1;
        });
    }
    assert!(!uses.contains(&0), "{uses:?}");
}
