//! Puzzles whose hardest step is of a chosen technique.

use sudoku_solvers::Tier;
use sudoku_solvers::generate::{Generator, Method, Request};
use sudoku_solvers::rate::Family;

use crate::{make, ser, sized};

fn needing(name: &str, request: Request) -> Request {
    Request { technique: Some(Family::named(name).unwrap()), ..request }
}

/// Most of these share their ratings with another technique.
#[test]
fn the_hardest_step_is_the_one_asked_for() {
    for name in ["Naked Pair", "Unique Loop", "BUG", "Bidirectional Cycle", "Cell Forcing Chains"] {
        for made in make(&needing(name, sized(9)), 1, 3) {
            let technique = made.puzzle.rate().unwrap().technique.to_string();
            assert!(technique.starts_with(name), "{technique} is not {name}");
        }
    }
}

#[test]
fn a_technique_combines_with_a_range_and_with_a_search() {
    for method in [Method::Dig, Method::Search] {
        let request = Request { method, ..needing("forcing-chain", ser("7.2", "7.2")) };
        for made in make(&request, 1, 3) {
            let rating = made.puzzle.rate().unwrap();
            assert_eq!(format!("{} {}", rating.er, rating.technique), "7.2 Forcing Chain");
        }
    }
}

#[test]
fn quotas_are_only_for_the_tiers_that_a_technique_reaches() {
    let requests = needing("unique-loop", sized(9)).per_tier().unwrap();
    let tiers: Vec<Tier> = requests.iter().filter_map(|request| request.tier).collect();
    assert_eq!(tiers, [Tier::Medium, Tier::Hard]);
}

#[test]
fn a_technique_that_cannot_be_the_hardest_is_refused() {
    for (request, cause) in [
        (needing("bug", ser("7", "8")), "bug has SER 5.6 to 6.2"),
        (needing("forcing-chain", ser("2", "3")), "has SER 7.0 or more"),
        (needing("x-wing", sized(6)), "9×9 puzzles only"),
    ] {
        let refusal = Generator::new(&request).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
