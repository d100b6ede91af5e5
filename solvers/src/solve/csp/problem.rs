//! The translation of a puzzle to peers and propagators.

use std::collections::BTreeMap;

use super::cell_set::{CELL_LIMIT, CellIndex, CellSet};
use super::distinct::Clique;
use super::implied::{Difference, derive_equations, derive_leftovers};
use super::linear::Equation;
use super::propagator::Propagator;
use crate::variant::compile::compile_constraints;
use crate::variant::mask::Mask;
use crate::variant::primitive::{DigitSets, Primitive, Relation};
use crate::{Cell, Puzzle, Shape};

/// An implied equation with more cliques propagates too little, unless it is short.
const MAX_IMPLIED_GROUPS: usize = 2;

/// An equation with at most this many cells is short.
const SHORT_LENGTH: usize = 4;

/// What a search of one puzzle never changes.
pub struct Problem {
    pub shape: Shape,
    /// The initial candidates of each cell.
    pub candidates: Vec<Mask>,
    /// For each cell, the cells that must have another digit.
    pub peers: Box<[CellSet; CELL_LIMIT]>,
    /// Each propagator with its cells.
    pub propagators: Vec<(Propagator, CellSet)>,
    /// For each cell, a bit set of its propagators, in [`word_count`](Self::word_count) words.
    pub watchers: Vec<u64>,
}

fn to_index(cell: Cell) -> CellIndex {
    cell.index() as CellIndex
}

fn to_set(cells: &[Cell]) -> CellSet {
    cells.iter().copied().map(to_index).collect()
}

impl Problem {
    /// Translates a `puzzle` whose side is at most 16.
    pub fn new(puzzle: &Puzzle) -> Problem {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let mut problem = Problem {
            shape,
            candidates: shape.cells().map(|cell| puzzle.candidates(cell).bits() as Mask).collect(),
            peers: Box::new([CellSet::EMPTY; _]),
            propagators: Vec::new(),
            watchers: Vec::new(),
        };
        let mut houses = Vec::from_iter(puzzle.list_standard_houses().map(to_set));
        let (standard_count, mut cliques) = (houses.len(), Vec::new());
        let (mut pairs, mut equations, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for primitive in compile_constraints(puzzle) {
            match primitive {
                Primitive::House(cells) => houses.push(to_set(&cells)),
                Primitive::Distinct(cells, sets) => {
                    let set = to_set(&cells);
                    cliques.push(set);
                    let clique = Clique::new(set);
                    match sets {
                        DigitSets::Any if cells.len() < 3 => {}
                        DigitSets::Any => others.push((Propagator::Distinct(clique), set)),
                        DigitSets::Listed(sets) => {
                            others.push((Propagator::Sets(clique, sets), set))
                        }
                        DigitSets::Sum(sum) => equations.push((vec![(set, 1)], sum)),
                    }
                }
                Primitive::Binary(cells, relation) => pairs.push((cells.map(to_index), relation)),
                Primitive::Linear(terms, sum) => match terms[..] {
                    [(a, a_factor), (b, b_factor)] if a_factor != b_factor => {
                        let is_related = |a, b| a * a_factor + b * b_factor == sum;
                        pairs.push(([a, b].map(to_index), Relation::from_fn(side, is_related)));
                    }
                    _ => equations.push((group_terms(terms), sum)),
                },
                Primitive::Automaton(automaton) => {
                    let set = automaton.layers.iter().map(|layer| to_index(layer.0)).collect();
                    others.push((Propagator::Automaton(automaton), set));
                }
            }
        }
        let cliques = [houses.as_slice(), &cliques].concat();
        cliques.iter().for_each(|&clique| problem.add_peers(clique));
        problem.add_relations(pairs);
        let distinct = houses.iter().map(|&it| (Propagator::Distinct(Clique::new(it)), it));
        problem.propagators.extend(distinct.chain(others));
        problem.add_equations(&houses, &cliques, equations);
        for sides in derive_leftovers(&houses[..2 * side], &houses[standard_count..], side) {
            problem.propagators.push((Propagator::SameDigits(sides), sides[0] | sides[1]));
        }
        problem.index_watchers();
        problem
    }

    /// The number of words in a bit set of propagators.
    #[inline]
    pub fn word_count(&self) -> usize {
        self.propagators.len().div_ceil(64)
    }

    fn add_peers(&mut self, clique: CellSet) {
        for cell in clique.iter() {
            let peers = &mut self.peers[usize::from(cell)];
            *peers = *peers | clique;
            peers.remove(cell);
        }
    }

    /// Intersects the relations on each pair of cells, and derives peers from them: cells whose
    /// relation excludes equal digits are peers, and equal cells share their peers.
    fn add_relations(&mut self, pairs: Vec<([CellIndex; 2], Relation)>) {
        let side = self.shape.side();
        let equal = Relation::from_fn(side, |a, b| a == b);
        let unequal = Relation::from_fn(side, |a, b| a != b);
        let intersect =
            |a: &Relation, b: &Relation| Relation(std::array::from_fn(|it| a.0[it] & b.0[it]));
        let mut merged = BTreeMap::new();
        for ([a, b], relation) in pairs {
            let reflexive = intersect(&relation, &equal).get_support(Mask::MAX);
            if a == b {
                self.candidates[usize::from(a)] &= reflexive;
                continue;
            }
            if reflexive == 0 {
                self.add_peers(CellSet::from_iter([a, b]));
            }
            if relation != unequal {
                let relation = if a < b { relation } else { relation.transpose() };
                let entry = merged.entry([a.min(b), a.max(b)]).or_insert(relation);
                *entry = intersect(entry, &relation);
            }
        }
        for (&[a, b], _) in merged.iter().filter(|entry| *entry.1 == equal) {
            let shared = self.peers[usize::from(a)] | self.peers[usize::from(b)];
            for pair in shared.iter().flat_map(|peer| [[a, peer], [b, peer]]) {
                self.add_peers(CellSet::from_iter(pair));
            }
        }
        for ([a, b], relation) in merged {
            let are_peers = self.peers[usize::from(a)].contains(b);
            let relation = if are_peers { intersect(&relation, &unequal) } else { relation };
            let propagator = Propagator::Binary([a, b], [relation, relation.transpose()]);
            self.propagators.push((propagator, CellSet::from_iter([a, b])));
        }
    }

    /// Adds `equations`, and those that they imply together with the `houses`.
    fn add_equations(
        &mut self,
        houses: &[CellSet],
        cliques: &[CellSet],
        equations: Vec<(Vec<(CellSet, i32)>, i32)>,
    ) {
        let side = self.shape.side();
        let mut cages = Vec::new();
        let mut add_equation = |terms: &[(CellSet, i32)], sum, seeds, max_groups| {
            let equation = Equation::new(terms, sum, &self.peers[..], seeds, side);
            let cells = terms.iter().fold(CellSet::EMPTY, |cells, term| cells | term.0);
            if equation.group_count() <= max_groups || cells.len() <= SHORT_LENGTH {
                self.propagators.push((Propagator::Linear(equation), cells));
            }
        };
        for (terms, sum) in equations {
            add_equation(&terms, sum, cliques, usize::MAX);
            if let [(added, 1)] = terms[..] {
                cages.push(Difference { added, subtracted: CellSet::EMPTY, sum });
            }
        }
        for Difference { added, subtracted, sum } in derive_equations(houses, side, &cages) {
            add_equation(&[(added, 1), (subtracted, -1)], sum, &[], MAX_IMPLIED_GROUPS);
        }
    }

    fn index_watchers(&mut self) {
        let word_count = self.word_count();
        self.watchers = vec![0; self.shape.area() * word_count];
        for (index, (_, cells)) in self.propagators.iter().enumerate() {
            for cell in cells.iter() {
                self.watchers[usize::from(cell) * word_count + index / 64] |= 1 << (index % 64);
            }
        }
    }
}

/// Returns the cells of each coefficient.
fn group_terms(mut terms: Vec<(Cell, i32)>) -> Vec<(CellSet, i32)> {
    terms.sort_unstable_by_key(|term| term.1);
    let groups = terms.chunk_by(|a, b| a.1 == b.1);
    groups.map(|terms| (terms.iter().map(|term| to_index(term.0)).collect(), terms[0].1)).collect()
}
