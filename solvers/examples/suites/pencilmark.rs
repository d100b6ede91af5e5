//! Puzzles with pencil marks, of two kinds: one is hard for `ilp`, and the other for a search.

use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_solvers::solve::{Dlx, Goal, Report, Simd, Solver, Verdict};
use sudoku_solvers::{Cell, Deadline, Digit, Grid, House, Puzzle, Shape, Transform, random};

const SHAPE: Shape = Shape::CLASSIC;

/// The changes of one weight that are tried for each puzzle.
const CHANGES: usize = 30_000;

/// A puzzle is hard for a search if `dlx` needs this many guesses under each of three symmetries.
const MANY_GUESSES: u64 = 50_000;

type Candidate = (Cell, Digit);

/// A puzzle that needs each of its eliminations to make `solution` the only one.
pub fn dug(solution: &Grid, rng: &mut random::Generator) -> Puzzle {
    let is_unique = |eliminations: &[Candidate]| without(eliminations).check() == Verdict::Unique;
    without(&needed(wrong_candidates(solution), is_unique, rng))
}

/// A puzzle that needs no guess once a sum over the whole grid has shown which cells are odd, if
/// it turns out to be hard for a search.
///
/// Each house gets a weight, and a cell weighs the sum of its three. Every house has five odd
/// digits, so the odd cells of every solution weigh the same in all. The marks state the parity of
/// each cell whose change of parity would not lower that total. Nothing can then raise it, so no
/// other cell can change its parity either.
pub fn weighed(solution: &Grid, rng: &mut random::Generator) -> Option<Puzzle> {
    let weights = hiding_weights(solution, rng);
    let (other_parity, same_parity): (Vec<_>, Vec<_>) = (wrong_candidates(solution).into_iter())
        .partition(|&(cell, digit)| (digit.get() % 2 == 1) != is_odd(solution, cell));
    let needs_no_guess = |eliminations: &[Candidate]| {
        search(&Simd, &without(&[eliminations, &other_parity].concat())).guesses == Some(0)
    };
    let mut eliminations = needed(same_parity, needs_no_guess, rng);
    eliminations
        .extend(other_parity.iter().filter(|(cell, _)| is_stated(solution, &weights, *cell)));
    let puzzle = without(&eliminations);
    let is_hard = |_| {
        let copy = Transform::random(SHAPE, rng).apply_to_puzzle(&puzzle).expect("no constraints");
        search(&Dlx, &copy).guesses >= Some(MANY_GUESSES)
    };
    (0..3).all(is_hard).then_some(puzzle)
}

/// Weights under which the marks state the parity of few cells, and give no house away.
fn hiding_weights(solution: &Grid, rng: &mut random::Generator) -> [i32; 27] {
    let cost = |weights: &[i32; 27]| -> usize {
        let of_house = |house: House, odd: bool| {
            let cells = SHAPE.layout().cells_of(house).iter();
            let cells = cells.filter(|&&cell| is_odd(solution, cell) == odd);
            let stated = cells.clone().filter(|&&cell| is_stated(solution, weights, cell)).count();
            // A search soon sees the rest of a house once all or all but one of a parity are known.
            stated + [60, 15].get(cells.count() - stated).unwrap_or(&0)
        };
        SHAPE.houses().map(|house| of_house(house, true) + of_house(house, false)).sum()
    };
    let mut weights = std::array::from_fn(|_| rng.random_range(-9..=9));
    let mut current = cost(&weights);
    for change in 0..CHANGES {
        let mut changed = weights;
        changed[rng.random_range(0..27)] = rng.random_range(-9..=9);
        // At first a change may cost one more cell, which is counted in its three houses.
        let (tolerance, changed_cost) = (if change < CHANGES / 2 { 3 } else { 0 }, cost(&changed));
        if changed_cost <= current + tolerance {
            (weights, current) = (changed, changed_cost);
        }
    }
    weights
}

/// Whether a change of parity in `cell` would not lower the weight of the odd cells.
fn is_stated(solution: &Grid, weights: &[i32; 27], cell: Cell) -> bool {
    let weight: i32 = SHAPE.houses_of(cell).iter().map(|house| weights[house.index()]).sum();
    if is_odd(solution, cell) { weight <= 0 } else { weight >= 0 }
}

fn is_odd(solution: &Grid, cell: Cell) -> bool {
    solution.get(cell).is_some_and(|digit| digit.get() % 2 == 1)
}

/// Takes back each of the `eliminations`, in random order, if the others still `suffice`.
fn needed(
    mut eliminations: Vec<Candidate>,
    suffice: impl Fn(&[Candidate]) -> bool,
    rng: &mut random::Generator,
) -> Vec<Candidate> {
    eliminations.shuffle(rng);
    for at in (0..eliminations.len()).rev() {
        let taken_back = eliminations.remove(at);
        if !suffice(&eliminations) {
            eliminations.insert(at, taken_back);
        }
    }
    eliminations
}

/// Each candidate that `solution` does not use.
fn wrong_candidates(solution: &Grid) -> Vec<Candidate> {
    let others = |(cell, right)| {
        SHAPE.digits().iter().filter(move |&digit| digit != right).map(move |digit| (cell, digit))
    };
    solution.givens().flat_map(others).collect()
}

fn without(eliminations: &[Candidate]) -> Puzzle {
    let mut position = Puzzle::from(Grid::empty(SHAPE));
    eliminations.iter().for_each(|&(cell, digit)| position.eliminate(cell, digit));
    position
}

fn search(solver: &dyn Solver, puzzle: &Puzzle) -> Report {
    let report = solver.search(puzzle, Goal::AnySolution, &Deadline::never());
    report.expect("these solvers take a 9×9 grid with marks")
}
