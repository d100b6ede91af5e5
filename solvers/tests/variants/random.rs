//! Seeded random variants on small grids, with their solutions by brute force.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};
use strum::VariantArray;
use sudoku_solvers::random::seeded;
use sudoku_solvers::variant::{
    Constraint, ConstraintKind, Diagonal, Line, PairLine, list_adjacent_pairs,
};
use sudoku_solvers::{Cell, Digit, DigitSet, Grid, Puzzle, Shape};

pub struct Case {
    pub puzzle: Puzzle,
    /// Every solution, in ascending order.
    pub solutions: Vec<Grid>,
}

/// Returns case number `index`. Consecutive cases cycle through the constraints.
pub fn generate_case(index: usize) -> Case {
    let rng = &mut seeded(32, index as u64);
    let (side, given_count) =
        *[(4, 0), (4, 1), (4, 3), (5, 7), (6, 13), (7, 24), (9, 30)].choose(rng).unwrap();
    let shape = Shape::for_variant(side).unwrap();
    let mut base = Puzzle::from(Grid::empty(shape));
    if side < 9 && rng.random_bool(0.3) {
        base = base.with_constraints(vec![Constraint::NoBoxes]).unwrap();
    }
    let mut grids = Vec::new();
    fill_grid(&mut Grid::empty(shape), base.has_boxes(), 1, rng, &mut grids);
    let mut planted = grids.remove(0);
    let mut kind = ConstraintKind::VARIANTS[index % ConstraintKind::VARIANTS.len()];
    // A random grid seldom satisfies a global rule, so a solver looks for one that does.
    let rule = generate_constraint(kind, &planted, rng);
    if side <= 6 && rule.list_cells().is_empty() && rng.random() {
        let puzzle = base.clone().with_constraints(vec![rule]).ok();
        planted = puzzle.and_then(|puzzle| puzzle.solve()).unwrap_or(planted);
    }
    let mut givens = Grid::empty(shape);
    for &(cell, digit) in Vec::from_iter(planted.givens()).sample(rng, given_count) {
        givens.set(cell, digit);
    }
    let mut puzzle =
        Puzzle::from(givens.clone()).with_constraints(base.constraints().to_vec()).unwrap();
    if rng.random_bool(0.3) {
        let cells = Vec::from_iter(givens.empty_cells());
        cells.sample(rng, 3).for_each(|&cell| puzzle.eliminate(cell, generate_digit(side, rng)));
    }
    for _ in 0..rng.random_range(1..=3) {
        // Most constraints are resampled until the planted grid satisfies them.
        let attempt_count = if rng.random_bool(0.85) { 100 } else { 1 };
        let mut latest = puzzle.clone();
        for _ in 0..attempt_count {
            let mut constraints = list_marks(kind, &planted);
            constraints.retain(|_| rng.random_bool(0.97));
            constraints.push(generate_constraint(kind, &planted, rng));
            latest = puzzle.clone().with_constraints(constraints).unwrap_or(latest);
            if latest != puzzle && latest.check_solution(&planted).is_ok() {
                break;
            }
        }
        puzzle = latest;
        kind = if rng.random() { kind } else { *ConstraintKind::VARIANTS.choose(rng).unwrap() };
    }
    // Without boxes, a 9×9 grid has too many completions for brute force.
    if side == 9 && !puzzle.has_boxes() {
        return generate_case(index + 1_000 * ConstraintKind::VARIANTS.len());
    }
    fill_grid(&mut givens, puzzle.has_boxes(), usize::MAX, rng, &mut grids);
    grids.retain(|grid| puzzle.check_solution(grid).is_ok());
    grids.sort();
    Case { puzzle, solutions: grids }
}

/// Adds the completions of `grid` by its rows, columns and boxes to `grids`, up to `limit`.
fn fill_grid(
    grid: &mut Grid,
    has_boxes: bool,
    limit: usize,
    rng: &mut impl Rng,
    grids: &mut Vec<Grid>,
) {
    let (shape, layout) = (grid.shape(), grid.shape().layout());
    let get_candidates = |cell| {
        let houses = layout.houses_of(cell).into_iter().take(if has_boxes { 3 } else { 2 });
        let used = houses.flat_map(|house| layout.cells_of(house)).filter_map(|&it| grid.get(it));
        (cell, shape.digits() - used.collect())
    };
    let best = grid.empty_cells().map(get_candidates).min_by_key(|(_, digits)| digits.len());
    let Some((cell, digits)) = best else { return grids.push(grid.clone()) };
    let mut digits = Vec::from_iter(digits.iter());
    digits.shuffle(rng);
    for digit in digits {
        if grids.len() < limit {
            grid.set(cell, digit);
            fill_grid(grid, has_boxes, limit, rng, grids);
            grid.clear(cell);
        }
    }
}

/// Returns the dots, or the `X` and `V` marks, with which `planted` satisfies a strict rule.
fn list_marks(kind: ConstraintKind, planted: &Grid) -> Vec<Constraint> {
    let find_mark = |pair: [Cell; 2]| {
        let [a, b] = pair.map(|cell| planted.values()[cell.index()]);
        let build = match kind {
            ConstraintKind::StrictKropki if a.abs_diff(b) == 1 => Constraint::WhiteDot,
            ConstraintKind::StrictKropki if a.max(b) == 2 * a.min(b) => Constraint::BlackDot,
            ConstraintKind::StrictXV if a + b == 10 => Constraint::X,
            ConstraintKind::StrictXV if a + b == 5 => Constraint::V,
            _ => return None,
        };
        Some(build(pair.into()))
    };
    let pairs = list_adjacent_pairs(planted.shape(), &Vec::from_iter(planted.shape().cells()));
    pairs.into_iter().filter_map(find_mark).collect()
}

fn generate_digit(side: usize, rng: &mut impl Rng) -> Digit {
    Digit::from_index(rng.random_range(0..side))
}

/// Returns a random walk by king moves, which may revisit a cell.
fn generate_line(shape: Shape, max_length: usize, rng: &mut impl Rng) -> Vec<Cell> {
    let mut cells = vec![Cell::new(rng.random_range(0..shape.area()))];
    let length = rng.random_range(1..=max_length);
    while cells.len() < length {
        let [rows, columns] = [(); 2].map(|()| rng.random_range(-1..=1) as isize);
        cells.extend(shape.offset_cell(cells[cells.len() - 1], rows, columns));
    }
    cells
}

/// Returns a constraint that may be invalid, and may be violated by `planted`.
fn generate_constraint(kind: ConstraintKind, planted: &Grid, rng: &mut impl Rng) -> Constraint {
    use Constraint::*;
    use ConstraintKind as Kind;
    let (shape, side) = (planted.shape(), planted.shape().side());
    let cells = generate_line(shape, 6, rng);
    let sum = rng.random_range(0..=(side * cells.len()) as i32);
    match kind {
        Kind::Diagonal => {
            Diagonal(*[self::Diagonal::Rising, self::Diagonal::Falling].choose(rng).unwrap())
        }
        Kind::Jigsaw => {
            // Each region takes one cell of each digit.
            let mut regions = vec![Vec::new(); side];
            for digit in shape.digits().iter() {
                regions.shuffle(rng);
                let holders = shape.cells().filter(|&cell| planted.get(cell) == Some(digit));
                regions.iter_mut().zip(holders).for_each(|(region, cell)| region.push(cell));
            }
            regions.truncate(rng.random_range(1..=2 * side));
            Jigsaw(regions)
        }
        Kind::NoBoxes => NoBoxes,
        Kind::Windoku => Windoku,
        Kind::DisjointSets => DisjointSets,
        Kind::AllDifferent => AllDifferent(cells),
        Kind::Cage => Cage { sum, cells },
        Kind::Renban => Renban(cells),
        Kind::AntiKnight => AntiKnight,
        Kind::AntiKing => AntiKing,
        Kind::AntiConsecutive => AntiConsecutive,
        Kind::WhiteDot => WhiteDot(cells),
        Kind::BlackDot => BlackDot(cells),
        Kind::StrictKropki => StrictKropki,
        Kind::X => X(cells),
        Kind::V => V(cells),
        Kind::StrictXV => StrictXV,
        Kind::GreaterThan => GreaterThan(cells),
        Kind::Thermo => Thermo(cells),
        Kind::Whisper => Whisper { difference: rng.random_range(0..=side as i32 / 2), cells },
        Kind::Palindrome => Palindrome(cells),
        Kind::Pair => {
            let generate_row =
                |_| DigitSet::from_iter(shape.digits().iter().filter(|_| rng.random_bool(0.6)));
            let relation = (0..side).map(generate_row).collect();
            let to_line = |cells: &[Cell]| PairLine {
                label: (*["", "a%20b"].choose(rng).unwrap()).to_owned(),
                cells: cells.to_vec(),
            };
            Pair { relation, lines: cells.chunks(3).map(to_line).collect() }
        }
        Kind::Sum => {
            let to_term = |cell| (cell, *[1, 1, 1, -1, 0, 2, -3, 10].choose(rng).unwrap());
            Sum { terms: cells.into_iter().map(to_term).collect(), sum }
        }
        Kind::EqualSum => {
            EqualSum((0..rng.random_range(2..=3)).map(|_| generate_line(shape, 4, rng)).collect())
        }
        Kind::Arrow => Arrow(cells),
        Kind::LittleKiller => LittleKiller { sum, start: cells[0] },
        Kind::RegionSumLine => RegionSumLine(cells),
        Kind::Quad => {
            let digits = (0..rng.random_range(1..=4)).map(|_| generate_digit(side, rng)).collect();
            Quad { top_left: cells[0], digits }
        }
        Kind::Sandwich => {
            let index = rng.random_range(0..side);
            Sandwich {
                sum,
                line: if rng.random() { Line::Row(index) } else { Line::Column(index) },
            }
        }
        Kind::Between => Between(cells),
    }
}

/// Returns a killer of `side` whose random cages cover a planted solution, and that solution.
pub fn generate_killer(side: usize, max_cage_size: usize, seed: u64) -> (Puzzle, Grid) {
    let (shape, rng) = (Shape::for_variant(side).unwrap(), &mut seeded(33, seed));
    let empty = Puzzle::from(Grid::empty(shape));
    let mut grids = Vec::new();
    fill_grid(&mut Grid::empty(shape), empty.has_boxes(), 1, rng, &mut grids);
    let (planted, mut cages) = (grids.remove(0), Vec::new());
    let mut uncaged = planted.clone();
    while uncaged.clues() > 0 {
        let (mut cells, mut digits) = (Vec::new(), DigitSet::EMPTY);
        for cell in generate_line(shape, 2 * max_cage_size, rng) {
            if let Some(digit) = uncaged.get(cell)
                && !digits.contains(digit)
                && cells.len() < max_cage_size
            {
                uncaged.clear(cell);
                cells.push(cell);
                digits.insert(digit);
            }
        }
        let sum = digits.iter().map(|digit| i32::from(digit.get())).sum();
        cages.extend((sum > 0).then_some(Constraint::Cage { sum, cells }));
    }
    (empty.with_constraints(cages).unwrap(), planted)
}
