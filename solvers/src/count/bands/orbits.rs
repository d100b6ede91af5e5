//! The symmetry of the digits that no clue uses.

use std::collections::HashMap;

use super::chute::{Chute, Deal, Key};
use crate::DigitSet;

/// Deals of one stack that all have the same number of completions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orbit {
    /// One of them.
    pub(super) key: Key,
    /// How many of the stack's listed deals there are in it.
    pub(super) size: u32,
}

/// Gathers the deals that an exchange of `unused` digits turns into each other.
pub(super) fn orbits(stack: &Chute, unused: DigitSet) -> Vec<Orbit> {
    if !unused.has_several() {
        return stack.keys.iter().map(|&key| Orbit { key, size: 1 }).collect();
    }
    let mut orbits = Vec::new();
    let mut places = HashMap::new();
    for (deal, &key) in stack.deals.iter().zip(&stack.keys) {
        let images = stack.symmetries.iter().map(|&order| deal.map(|split| split.reordered(order)));
        let name = images.map(|image| signature(image, unused)).min();
        let place = *places.entry(name).or_insert_with(|| {
            orbits.push(Orbit { key, size: 0 });
            orbits.len() - 1
        });
        orbits[place].size += 1;
    }
    orbits
}

/// A number that two deals share if they differ only by an exchange of `unused` digits.
///
/// A digit takes one of six routes through a chute, fixed by its lines in the first two boxes.
/// For each route this has the used digits that take it; and their total, which is at most 3.
fn signature([first, second, _]: Deal, unused: DigitSet) -> u128 {
    let (first, second) = (first.lines(), second.lines());
    let routes = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
    routes.into_iter().fold(0, |signature, (from, to)| {
        let digits = first[from] & second[to];
        signature << 11 | u128::from((digits & !unused.bits()) << 2 | digits.count_ones())
    })
}
