//! The translation of each named constraint to primitives.

use super::automaton::Automaton;
use super::mask::{Mask, iterate_values, to_mask, to_range_mask};
use super::primitive::{DigitSets, Primitive, Relation};
use crate::grid::constraint::{
    Constraint, ConstraintKind, MAX_SIDE, list_adjacent_pairs, list_boxes, list_disjoint_sets,
    list_little_killer_cells, list_windows,
};
use crate::{Cell, Digit, Puzzle, Shape};

/// Exceeds every attainable sum, and leaves room in an `i32` for arithmetic on it.
const SUM_BOUND: i32 = 1 << 28;

/// Up to this many segments with equal sums get an equation for each pair, which propagates more.
const MAX_PAIRED_SEGMENTS: usize = 8;

/// Returns the primitives of the constraints of `puzzle`. They leave out its rows, its columns
/// and its boxes, and may rely on those.
#[inline]
pub fn compile_constraints(puzzle: &Puzzle) -> Vec<Primitive> {
    let shape = puzzle.shape();
    let mut compiler = Compiler { puzzle, shape, side: shape.side(), primitives: Vec::new() };
    puzzle.constraints().iter().for_each(|constraint| compiler.add_constraint(constraint));
    compiler.primitives
}

fn compute_gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { compute_gcd(b, a % b) }
}

struct Compiler<'a> {
    puzzle: &'a Puzzle,
    shape: Shape,
    side: usize,
    primitives: Vec<Primitive>,
}

impl Compiler<'_> {
    fn add_constraint(&mut self, constraint: &Constraint) {
        use Constraint::*;
        let shape = self.shape;
        let adjacent = |cells: &[Cell]| list_adjacent_pairs(shape, cells);
        let consecutive = |cells: &[Cell]| Vec::from_iter(cells.array_windows().copied());
        match constraint {
            NoBoxes => {}
            Diagonal(diagonal) => self.add_houses(vec![diagonal.list_cells(shape)]),
            Jigsaw(regions) => self.add_houses(regions.clone()),
            Windoku => self.add_houses(list_windows(shape)),
            DisjointSets => self.add_houses(list_disjoint_sets(shape)),
            AllDifferent(cells) | Cage { sum: 0, cells } => {
                self.add_distinct(cells, DigitSets::Any)
            }
            Cage { sum, cells } => {
                self.add_distinct(cells, DigitSets::Sum((*sum).clamp(-SUM_BOUND, SUM_BOUND)))
            }
            Renban(cells) => {
                let length = cells.len() as i32;
                let runs = (length..=self.side as i32).map(|it| to_range_mask(it - length + 1, it));
                self.add_distinct(cells, DigitSets::Listed(runs.collect()))
            }
            AntiKnight => {
                self.add_pairs(self.list_moves(&[(1, 2), (1, -2), (2, 1), (2, -1)]), |a, b| a != b)
            }
            AntiKing => self.add_pairs(self.list_moves(&[(1, 1), (1, -1)]), |a, b| a != b),
            AntiConsecutive => self.add_pairs(self.list_unmarked(&[]), |a, b| a.abs_diff(b) != 1),
            WhiteDot(cells) => self.add_pairs(adjacent(cells), |a, b| a.abs_diff(b) == 1),
            BlackDot(cells) => self.add_pairs(adjacent(cells), |a, b| a.max(b) == 2 * a.min(b)),
            StrictKropki => self.add_pairs(
                self.list_unmarked(&[ConstraintKind::WhiteDot, ConstraintKind::BlackDot]),
                |a, b| a.abs_diff(b) != 1 && a.max(b) != 2 * a.min(b),
            ),
            X(cells) => adjacent(cells).iter().for_each(|pair| self.add_sum(pair, &[], 10)),
            V(cells) => adjacent(cells).iter().for_each(|pair| self.add_sum(pair, &[], 5)),
            StrictXV => self
                .add_pairs(self.list_unmarked(&[ConstraintKind::X, ConstraintKind::V]), |a, b| {
                    ![5, 10].contains(&(a + b))
                }),
            GreaterThan(cells) => self.add_pairs(adjacent(cells), |a, b| a > b),
            Thermo(cells) => self.add_pairs(consecutive(cells), |a, b| a < b),
            Whisper { difference, cells } => {
                self.add_pairs(consecutive(cells), |a, b| a.max(b) - a.min(b) >= *difference)
            }
            Palindrome(cells) => {
                let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                self.add_pairs(mirrored.map(|(&a, &b)| [a, b]).collect(), |a, b| a == b)
            }
            Pair { relation, lines } => self.add_pairs(
                lines.iter().flat_map(|line| consecutive(&line.cells)).collect(),
                |a, b| relation[a as usize - 1].bits() as Mask & to_mask(b) != 0,
            ),
            Sum { sum, terms } => self.add_linear(terms.clone(), *sum),
            EqualSum(segments) => self.add_equal_sums(segments.iter().map(Vec::as_slice).collect()),
            Arrow(cells) => self.add_sum(&cells[1..], &cells[..1], 0),
            LittleKiller { sum, start } => {
                self.add_sum(&list_little_killer_cells(shape, *start), &[], *sum)
            }
            RegionSumLine(cells) => {
                let regions = self.label_regions();
                let segments = cells.chunk_by(|a, b| regions[a.index()] == regions[b.index()]);
                self.add_equal_sums(segments.collect())
            }
            Quad { top_left, digits } => self.add_quad(*top_left, digits),
            Sandwich { sum, line } => self.add_sandwich(&line.list_cells(shape), *sum),
            Between(cells) => self.add_between(cells),
        }
    }

    fn add_houses(&mut self, houses: Vec<Vec<Cell>>) {
        self.primitives.extend(houses.into_iter().map(Primitive::House));
    }

    fn add_distinct(&mut self, cells: &[Cell], sets: DigitSets) {
        self.primitives.push(match sets {
            _ if cells.len() > self.side => Primitive::CONTRADICTION,
            DigitSets::Any if cells.len() == self.side => Primitive::House(cells.to_vec()),
            _ => Primitive::Distinct(cells.to_vec(), sets),
        });
    }

    fn add_pairs(&mut self, pairs: Vec<[Cell; 2]>, is_related: impl Fn(i32, i32) -> bool) {
        let relation = Relation::from_fn(self.side, is_related);
        self.primitives.extend(pairs.into_iter().map(|pair| Primitive::Binary(pair, relation)));
    }

    /// Returns the pairs of cells that differ by one of the row and column `offsets`.
    fn list_moves(&self, offsets: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        let list_pairs = |&(rows, columns)| {
            let cells = self.shape.cells();
            cells.filter_map(move |it| Some([it, self.shape.offset_cell(it, rows, columns)?]))
        };
        offsets.iter().flat_map(list_pairs).collect()
    }

    /// Returns the adjacent pairs that no constraint of the `kinds` applies to.
    fn list_unmarked(&self, kinds: &[ConstraintKind]) -> Vec<[Cell; 2]> {
        let marks = self.puzzle.constraints().iter().filter(|it| kinds.contains(&it.kind()));
        let marked =
            Vec::from_iter(marks.flat_map(|it| list_adjacent_pairs(self.shape, &it.list_cells())));
        let mut pairs = self.list_moves(&[(0, 1), (1, 0)]);
        pairs.retain(|&[a, b]| !marked.contains(&[a, b]) && !marked.contains(&[b, a]));
        pairs
    }

    fn add_linear(&mut self, mut terms: Vec<(Cell, i32)>, sum: i32) {
        terms.sort_unstable();
        let merged = terms.chunk_by(|a, b| a.0 == b.0);
        let merged = merged.map(|terms| (terms[0].0, terms.iter().map(|term| term.1).sum()));
        let terms = Vec::from_iter(merged.filter(|term: &(Cell, i32)| term.1 != 0));
        // Bounds cannot refute a sum that the coefficients' common divisor does not divide.
        let divisor =
            terms.iter().fold(0, |divisor, term| compute_gcd(divisor, term.1.unsigned_abs()));
        self.primitives.push(match sum.unsigned_abs().is_multiple_of(divisor) {
            true => Primitive::Linear(terms, sum.clamp(-SUM_BOUND, SUM_BOUND)),
            false => Primitive::CONTRADICTION,
        });
    }

    /// Requires that the sum of `added` minus the sum of `subtracted` is `sum`.
    fn add_sum(&mut self, added: &[Cell], subtracted: &[Cell], sum: i32) {
        let terms = added.iter().map(|&it| (it, 1)).chain(subtracted.iter().map(|&it| (it, -1)));
        self.add_linear(terms.collect(), sum);
    }

    fn add_equal_sums(&mut self, mut segments: Vec<&[Cell]>) {
        segments.sort_by_key(|segment| segment.len());
        let is_paired = segments[0].len() > 1 && segments.len() <= MAX_PAIRED_SEGMENTS;
        for index in 0..if is_paired { segments.len() } else { 1 } {
            segments[index + 1..].iter().for_each(|it| self.add_sum(it, segments[index], 0));
        }
    }

    /// Returns the index of each cell's box or, with `NoBoxes`, of its last `Jigsaw` region.
    fn label_regions(&self) -> Vec<Option<usize>> {
        let boxes = list_boxes(self.shape);
        let jigsaws = self.puzzle.constraints().iter().filter_map(|constraint| match constraint {
            Constraint::Jigsaw(regions) => Some(regions),
            _ => None,
        });
        let layouts = if self.puzzle.has_boxes() { vec![&boxes] } else { jigsaws.collect() };
        let mut labels = vec![None; self.shape.area()];
        for (index, region) in layouts.into_iter().flatten().enumerate() {
            region.iter().for_each(|cell| labels[cell.index()] = Some(index));
        }
        labels
    }

    /// The state has a bit for each of `digits` that has been read.
    fn add_quad(&mut self, top_left: Cell, digits: &[Digit]) {
        let cells = [0, 1, self.side, self.side + 1].map(|it| Cell::new(top_left.index() + it));
        let step = |state: usize, _, value| {
            let is_match = |&it: &usize| state >> it & 1 == 0 && digits[it].get() == value as u8;
            Some(state | (0..digits.len()).find(is_match).map_or(0, |index| 1 << index))
        };
        let is_accepting = |state| state + 1 == 1 << digits.len();
        self.add_automaton(Automaton::unroll(&cells, self.side, step, is_accepting));
    }

    /// The states are before the sandwich, after it, and inside it. Inside, the state has the set
    /// of the digits so far, or only their sum if a larger grid would have too many sets.
    fn add_sandwich(&mut self, cells: &[Cell], sum: i32) {
        const BEFORE: usize = 0;
        const AFTER: usize = 1;
        const INSIDE: usize = 2;
        let (largest, has_sets) = (self.side as i32, self.side <= 9);
        let step = |state: usize, _, value: i32| {
            let is_crust = value == 1 || value == largest;
            let Some(key) = state.checked_sub(INSIDE) else {
                return if is_crust { (state == BEFORE).then_some(INSIDE) } else { Some(state) };
            };
            let (total, increment, is_repeat) = match usize::from(to_mask(value)) {
                bit if has_sets => (iterate_values(key as Mask).sum(), bit, key & bit != 0),
                _ => (key as i32, value as usize, false),
            };
            match is_crust {
                true => (total == sum).then_some(AFTER),
                false => (!is_repeat && total + value <= sum).then_some(state + increment),
            }
        };
        self.add_automaton(Automaton::unroll(cells, self.side, step, |state| state == AFTER));
    }

    /// It reads both ends first, and the state has their smaller and their larger digit.
    fn add_between(&mut self, cells: &[Cell]) {
        const BASE: usize = MAX_SIDE + 1;
        let mut cells = cells.to_vec();
        cells.rotate_right(1);
        let step = |state: usize, index, value: i32| match (index, value as usize) {
            (0, value) => Some(value),
            (1, value) => Some(state.min(value) * BASE + state.max(value)),
            (_, value) => (state / BASE < value && value < state % BASE).then_some(state),
        };
        self.add_automaton(Automaton::unroll(&cells, self.side, step, |_| true));
    }

    fn add_automaton(&mut self, automaton: Automaton) {
        self.primitives.push(Primitive::Automaton(automaton));
    }
}
