//! Singles, subsets and fish of every size, by one rule.
//!
//! A house matches its cells to digits, and a digit matches rows to columns. A candidate survives
//! all of these patterns exactly when it belongs to some perfect matching. The solution gives one
//! matching, and any other differs from it by cycles, so a false candidate must lie on a cycle
//! (Régin's all-different filter, 1994).

use super::Candidate;
use crate::Grid;

/// One graph for each row, column, box and digit.
const GRAPHS: usize = 36;

/// Removes the `candidates` that those patterns rule out, and then those of the solved cells.
pub fn eliminate(candidates: &mut Vec<Candidate>, solution: &Grid) {
    let mut row_of = [[0; 9]; 9];
    for (cell, &value) in solution.values().iter().enumerate() {
        row_of[usize::from(value) - 1][cell % 9] = (cell / 9) as u8;
    }
    // In a house, a candidate leads from its cell's true digit to its own. For a digit, it leads
    // from its own row to the row that truly has the digit in its column.
    let arcs = |&Candidate { row, column, block, digit, truth }: &Candidate| {
        let true_row = row_of[usize::from(digit)][usize::from(column)];
        [
            [row, truth, digit],
            [9 + column, truth, digit],
            [18 + block, truth, digit],
            [27 + digit, row, true_row],
        ]
        .map(|arc| arc.map(usize::from))
    };
    loop {
        // `reach[node][graph]` is a mask of nodes. Warshall's algorithm closes all graphs at once.
        let mut reach = [[0u16; GRAPHS]; 9];
        for candidate in candidates.iter() {
            arcs(candidate).into_iter().for_each(|[graph, from, to]| reach[from][graph] |= 1 << to);
        }
        for via in 0..9 {
            let onward = reach[via];
            for masks in &mut reach {
                for (mask, onward) in masks.iter_mut().zip(onward) {
                    *mask |= onward * (*mask >> via & 1);
                }
            }
        }
        let before = candidates.len();
        let leads_back = |all, [graph, from, to]: [usize; 3]| all & reach[to][graph] >> from;
        candidates.retain(|candidate| arcs(candidate).into_iter().fold(1, leads_back) == 1);
        if candidates.len() == before {
            let is_open = |candidate: &Candidate| {
                reach[usize::from(candidate.truth)][usize::from(candidate.row)]
                    != 1 << candidate.truth
            };
            return candidates.retain(is_open);
        }
    }
}
