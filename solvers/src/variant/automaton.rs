//! A finite automaton, unrolled over a sequence of cells.

use super::mask::{Mask, to_mask};
use crate::Cell;

/// A transition that reads any of `digits`.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub source: u32,
    pub target: u32,
    pub digits: Mask,
}

/// A deterministic, layered automaton that accepts the digits of its cells if they are the labels
/// of a path through all layers. Node 0 is the start, and every edge is on such a path.
#[derive(Clone, Debug)]
pub struct Automaton {
    /// Each cell, with the edges that read its digit. They are sorted by source.
    pub layers: Vec<(Cell, Vec<Edge>)>,
    pub node_count: usize,
    /// Whether it accepts any digits at all.
    pub accepts_any: bool,
}

impl Automaton {
    /// Unrolls the automaton that starts in state 0. `step` maps a state, the index of a cell and
    /// its digit to the next state, which should be a small number. It returns `None` to reject.
    pub fn unroll(
        cells: &[Cell],
        side: usize,
        step: impl Fn(usize, usize, i32) -> Option<usize>,
        is_accepting: impl Fn(usize) -> bool,
    ) -> Automaton {
        // The state of each node, and the latest node of each state.
        let (mut states, mut nodes) = (vec![0], Vec::<usize>::new());
        let (mut layers, mut sources) = (Vec::with_capacity(cells.len()), 0..1);
        for (index, &cell) in cells.iter().enumerate() {
            let mut edges: Vec<Edge> = Vec::new();
            for source in sources.clone() {
                let first_edge = edges.len();
                for value in 1..=side as i32 {
                    let Some(state) = step(states[source], index, value) else { continue };
                    nodes.resize(nodes.len().max(state + 1), 0);
                    if nodes[state] < sources.end {
                        nodes[state] = states.len();
                        states.push(state);
                    }
                    let (source, target, digits) =
                        (source as u32, nodes[state] as u32, to_mask(value));
                    match edges[first_edge..].iter_mut().find(|edge| edge.target == target) {
                        Some(edge) => edge.digits |= digits,
                        None => edges.push(Edge { source, target, digits }),
                    }
                }
            }
            layers.push((cell, edges));
            sources = sources.end..states.len();
        }
        let mut is_live = vec![false; states.len()];
        sources.for_each(|node| is_live[node] = is_accepting(states[node]));
        for (_, edges) in layers.iter_mut().rev() {
            edges.retain(|edge| is_live[edge.target as usize]);
            edges.iter().for_each(|edge| is_live[edge.source as usize] = true);
        }
        Automaton { layers, node_count: states.len(), accepts_any: is_live[0] }
    }

    /// Whether it accepts some digits from the `candidates` of its cells.
    pub fn is_feasible(&self, candidates: impl Fn(Cell) -> Mask) -> bool {
        let mut is_reached = vec![false; self.node_count];
        is_reached[0] = true;
        self.accepts_any
            && self.layers.iter().all(|(cell, edges)| {
                let (digits, mut has_edge) = (candidates(*cell), false);
                for edge in edges {
                    if is_reached[edge.source as usize] && edge.digits & digits != 0 {
                        (is_reached[edge.target as usize], has_edge) = (true, true);
                    }
                }
                has_edge
            })
    }
}
