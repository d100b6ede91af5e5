//! How seldom digging meets a request, which decides between digging and searching.
//!
//! A *rarity* of 3 means one dug 9×9 puzzle in 10³. The rarities up to 5 were found by
//! counting; for a symmetric request, under the symmetry that digs best. The higher ones are
//! extrapolated.

use crate::generate::{Request, Symmetry};

/// Digging tries about a million grids in its usual time limit.
const MOST_TO_DIG: f64 = 6.25;

/// The rarities of both parts of a request are taken to add up.
pub fn is_too_rare_to_dig(request: &Request) -> bool {
    let is_symmetric = request.symmetry != Symmetry::None;
    let of_clues = match request.clues {
        Some(..=20) if is_symmetric => 6.7,
        Some(21) if is_symmetric => 4.8,
        Some(22) if is_symmetric => 3.5,
        Some(..=19) => 6.7,
        Some(20) => 4.3,
        Some(21) => 2.6,
        Some(22) => 1.4,
        Some(31..) if request.minimal_with_clues && !is_symmetric => 6.8,
        _ => 0.0,
    };
    let of_rating = match request.ser.as_ref().map(|ser| ser.start().tenths()) {
        Some(93..) => 6.5,
        Some(92) => 5.0,
        Some(91) => 4.0,
        Some(90) => 3.0,
        _ => 0.0,
    };
    of_clues + of_rating > MOST_TO_DIG
}
