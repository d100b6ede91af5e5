//! The propagators, and those of binary relations and automata.

use super::cell_set::{CellIndex, CellSet};
use super::distinct::Clique;
use super::linear::Equation;
use super::store::{Conflict, Store};
use crate::variant::automaton::Automaton;
use crate::variant::mask::{Mask, has_several, iterate_values, to_mask};
use crate::variant::primitive::Relation;

/// Removes candidates that one constraint excludes. It fails on any violation once its cells are
/// fixed and their digits have been removed from their peers.
#[derive(Debug)]
pub enum Propagator {
    /// The relation from the first cell to the second, and its transpose.
    Binary([CellIndex; 2], [Relation; 2]),
    Distinct(Clique),
    Sets(Clique, Vec<Mask>),
    /// Two sets of cells have the same digits.
    SameDigits([CellSet; 2]),
    Linear(Equation),
    Automaton(Automaton),
}

impl Propagator {
    /// `cells` are those of the constraint. `nodes` is a buffer for an automaton.
    #[inline]
    pub fn propagate(
        &self,
        store: &mut Store,
        cells: &CellSet,
        nodes: &mut Vec<Node>,
    ) -> Result<(), Conflict> {
        match self {
            Propagator::Binary(pair, relations) => propagate_binary(store, *pair, relations, cells),
            Propagator::Distinct(clique) => clique.propagate_distinct(store),
            Propagator::Sets(clique, sets) => clique.propagate_sets(store, sets),
            Propagator::SameDigits(sides) => propagate_same_digits(store, sides),
            Propagator::Linear(equation) => equation.propagate(store),
            Propagator::Automaton(automaton) => propagate_automaton(store, automaton, cells, nodes),
        }
    }
}

/// Enforces arc consistency, and requires each digit that is in every related pair.
fn propagate_binary(
    store: &mut Store,
    [a, b]: [CellIndex; 2],
    [forward, backward]: &[Relation; 2],
    cells: &CellSet,
) -> Result<(), Conflict> {
    store.restrict(b, forward.get_support(store.get(a)))?;
    store.restrict(a, backward.get_support(store.get(b)))?;
    let mut required = store.get(a) & store.get(b);
    for value in iterate_values(store.get(a)) {
        if required == 0 {
            break;
        }
        let partners = forward.get_support(to_mask(value)) & store.get(b);
        required &= to_mask(value) | if has_several(partners) { 0 } else { partners };
    }
    store.require_digits(*cells, required)
}

/// Each side keeps the candidates of the other, and requires the fixed digits of the other.
fn propagate_same_digits(store: &mut Store, &[a, b]: &[CellSet; 2]) -> Result<(), Conflict> {
    for (source, target) in [(a, b), (b, a)] {
        let (mut union, mut fixed) = (0, 0);
        for digits in source.iter().map(|cell| store.get(cell)) {
            union |= digits;
            fixed |= if has_several(digits) { 0 } else { digits };
        }
        target.iter().try_for_each(|cell| store.restrict(cell, union))?;
        store.require_digits(target, fixed)?;
    }
    Ok(())
}

/// What the passes over an automaton have found for one node.
#[derive(Clone, Copy)]
pub struct Node {
    /// Whether the candidates allow a path from the start to it.
    is_reached: bool,
    /// Whether they also allow a path from it through the last layer.
    is_live: bool,
    /// The digits that every path from the start to it reads.
    required: Mask,
}

/// Keeps the candidates that are on an accepting path (Pesant, 2004), and requires each digit that
/// is on all of them.
fn propagate_automaton(
    store: &mut Store,
    automaton: &Automaton,
    cells: &CellSet,
    nodes: &mut Vec<Node>,
) -> Result<(), Conflict> {
    nodes.clear();
    nodes.resize(automaton.node_count, Node { is_reached: false, is_live: false, required: !0 });
    nodes[0] = Node { is_reached: true, is_live: false, required: 0 };
    for (cell, edges) in &automaton.layers {
        let candidates = store.get(cell.index() as CellIndex);
        for edge in edges {
            let (source, digits) = (nodes[edge.source as usize], edge.digits & candidates);
            if source.is_reached && digits != 0 {
                let target = &mut nodes[edge.target as usize];
                target.is_reached = true;
                target.required &= source.required | if has_several(digits) { 0 } else { digits };
            }
        }
    }
    let mut required = Mask::MAX;
    for edge in automaton.layers.last().iter().flat_map(|layer| &layer.1) {
        let target = &mut nodes[edge.target as usize];
        target.is_live = target.is_reached;
        required &= target.required;
    }
    for (cell, edges) in automaton.layers.iter().rev() {
        let cell = cell.index() as CellIndex;
        let (candidates, mut support) = (store.get(cell), 0);
        for edge in edges {
            let digits = edge.digits & candidates;
            if nodes[edge.target as usize].is_live && digits != 0 {
                let source = &mut nodes[edge.source as usize];
                source.is_live = source.is_reached;
                support |= if source.is_reached { digits } else { 0 };
            }
        }
        store.restrict(cell, support)?;
    }
    store.require_digits(*cells, required)
}
