//! Searching by clues and by rating.

use std::time::Duration;

use sudoku_solvers::generate::{
    GenerateError, Generated, Generator, Method, Request, Search, Symmetry,
};
use sudoku_solvers::solve::Verdict;
use sudoku_solvers::{CancelFlag, Deadline, Grid, Shape, Tier, rate};

use crate::suites::{EXTREME, LOW_CLUE, puzzles};
use crate::{assert_sound, clues, on_threads, ser, verdict};

fn find(search: &Search, seed: u64, count: u64) -> Vec<Generated> {
    let limit = || Deadline::after(Duration::from_mins(5));
    let found: Vec<_> = search.puzzles(seed, count, limit).map(Result::unwrap).collect();
    assert_eq!(found.len() as u64, count);
    assert_sound(&found);
    found
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_a_larger_count_adds_more() {
    for request in [clues(19), ser("9.0", "9.1")] {
        let search = Search::new(&request).unwrap();
        let one = on_threads(1, || find(&search, 1, 12));
        assert_eq!(on_threads(3, || find(&search, 1, 20))[..12], one);
        assert_ne!(find(&search, 2, 1)[0], one[0]);
    }
}

#[test]
fn clues_rating_and_symmetry_hold_together() {
    let symmetry = Symmetry::HalfTurn;
    let request = Request { clues: Some(24), symmetry, rated: true, ..ser("8.3", "8.9") };
    let found = find(&Search::new(&request).unwrap(), 1, 10);
    for Generated { puzzle, rating, .. } in &found {
        assert_eq!(*rating, rate::rate(puzzle, &Deadline::never()).ok());
        assert!(request.ser.as_ref().unwrap().contains(&rating.unwrap().er));
        assert_eq!(puzzle.clues(), 24);
        assert!(
            puzzle.givens().all(|(at, _)| puzzle.get(symmetry.image(puzzle.shape(), at)).is_some())
        );
    }
    let unrated = find(&Search::new(&Request { rated: false, ..request }).unwrap(), 1, 10);
    assert!(unrated.iter().map(|made| &made.puzzle).eq(found.iter().map(|made| &made.puzzle)));
}

#[test]
fn it_climbs_to_many_clues_that_are_all_needed() {
    let search = Search::new(&Request { minimal_with_clues: true, ..clues(30) }).unwrap();
    for Generated { puzzle, proved_minimal, .. } in find(&search, 1, 3) {
        assert!(proved_minimal && puzzle.clues() == 30);
        for (cell, _) in puzzle.givens() {
            let mut less = puzzle.clone();
            less.clear(cell);
            assert_eq!(verdict(&less), Verdict::Multiple);
        }
    }
}

#[test]
fn from_given_puzzles_it_finds_new_ones_of_their_kind() {
    for (request, suite) in [(clues(17), LOW_CLUE), (ser("9.5", "12"), EXTREME)] {
        let starts = puzzles(suite);
        let search = Search::new(&request).unwrap().starting_from(&starts).unwrap();
        for Generated { puzzle, .. } in find(&search, 1, 2) {
            assert!(starts.iter().all(|start| start.class() != puzzle.class()));
            let below = rate::rate_up_to(&puzzle, "9.4".parse().unwrap(), &Deadline::never());
            assert!(if suite == LOW_CLUE { puzzle.clues() == 17 } else { below == Ok(None) });
        }
    }
}

#[test]
fn starts_without_the_symmetry_are_given_it() {
    let symmetry = Symmetry::Diagonal;
    let search = Search::new(&Request { symmetry, ..Request::default() }).unwrap();
    for made in find(&search.starting_from(&puzzles(LOW_CLUE)[..1]).unwrap(), 1, 5) {
        let image = |(cell, _)| made.puzzle.get(symmetry.image(Shape::CLASSIC, cell));
        assert!(made.puzzle.givens().map(image).all(|cell| cell.is_some()));
    }
}

#[test]
fn a_deadline_ends_it_with_its_progress_so_far() {
    let (search, stop) = (Search::new(&ser("11.9", "12")).unwrap(), CancelFlag::default());
    let finds = search.puzzles(1, 5, || Deadline::never().or_when(&stop));
    let mut finds = finds.reporting(|progress| (2..=progress.rounds).for_each(|_| stop.raise()));
    assert_eq!((finds.next(), finds.next()), (Some(Err(GenerateError::TimedOut)), None));
    let progress = finds.progress();
    assert!(progress.rounds == 2 && progress.puzzles > 800 && progress.highest_ser.is_some());
}

#[test]
fn it_is_needed_only_where_digging_fails() {
    let sixteen = Request { shape: Shape::with_side(16).unwrap(), ..clues(19) };
    let template = Request { method: Method::Template, ..clues(19) };
    let minimal = |count| Request { minimal_with_clues: true, ..clues(count) };
    let both = |count| Request { clues: Some(count), ..ser("9", "12") };
    let dug = [Request::default(), clues(20), clues(40), minimal(30), ser("9.2", "12"), both(22)];
    assert!(!dug.iter().chain([&sixteen, &template, &clues(16)]).any(Search::is_needed));
    assert!([clues(19), minimal(31), ser("9.3", "12"), both(20)].iter().all(Search::is_needed));
}

#[test]
fn refusals_name_their_cause() {
    let from =
        |line: String| Search::new(&clues(20))?.starting_from(&[line.parse::<Grid>().unwrap()]);
    let cases = [
        (Search::new(&clues(16)), "fewer than 17 clues"),
        (Search::new(&Request { shape: Shape::with_side(6).unwrap(), ..clues(9) }), "not 6×6"),
        (Search::new(&Request { method: Method::Template, ..clues(20) }), "takes no template"),
        (from(".".repeat(81)), "is multiple"),
        (from(format!("{:.<81}", 11)), "is unsolvable"),
        (from("1.....2..3.....4".into()), "not 4×4"),
    ];
    for (refused, words) in cases {
        let message = refused.unwrap_err().to_string();
        assert!(message.contains(words), "`{words}` is not in `{message}`");
    }
}

#[test]
fn a_quota_covers_the_tiers_that_the_request_allows() {
    let tiers = |request: Request| {
        request.per_tier().map(|all| all.iter().filter_map(|request| request.tier).collect())
    };
    assert_eq!(tiers(Request::default()), Ok(Tier::ALL.to_vec()));
    assert_eq!(tiers(ser("3", "6")), Ok(vec![Tier::Medium, Tier::Hard]));
    assert!(tiers(ser("6", "3")).is_err());
}

#[test]
fn a_generator_searches_when_that_is_its_method() {
    let request = Request { method: Method::Search, ..clues(20) };
    let (generator, search) = (Generator::new(&request).unwrap(), Search::new(&request).unwrap());
    let made: Vec<_> = generator.puzzles(1, 2, Deadline::never).map(Result::unwrap).collect();
    assert_eq!(made.len(), 2);
    assert!(search.puzzles(1, 2, Deadline::never).map(Result::unwrap).eq(made));
}
