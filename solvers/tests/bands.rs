//! The bands method, and the automatic choice of a method.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::IteratorRandom;
use sudoku_solvers::count::{CountError, Method, Options, Progress, count, count_with_progress};
use sudoku_solvers::generate::random_grid;
use sudoku_solvers::random::{Generator, seeded};
use sudoku_solvers::{CancelFlag, Cell, Deadline, Digit, Expired, Grid, Shape, Transform};

/// Felgenhauer and Jarvis's number of 9×9 grids.
const ALL_GRIDS: u128 = 6_670_903_752_021_072_936_960;
const MANY: &str = ".....6....59.....82....8....45........3........6..3.54...325..6";
const UNSOLVABLE: &str = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4";
const CLASHING: &str =
    ".........7.6.....6..........7..7...38.......523..9..7..5.7.....3.....7....7..9";
/// Six clues that leave little symmetry, and so seconds of work.
const SLOW: &str = "1.........2...................3.........4...................5.........6";

/// The 9×9 board that begins like this and has only blanks afterwards.
fn board(start: &str) -> Grid {
    format!("{start:.<81}").parse().unwrap()
}

fn up_to(puzzle: &Grid, method: Method, limit: Option<u64>) -> u128 {
    let options = Options { limit, ..Options::default() };
    count(puzzle, method, &options, &Deadline::never()).unwrap().try_into().unwrap()
}

fn by(puzzle: &Grid, method: Method) -> u128 {
    up_to(puzzle, method, None)
}

fn bands(puzzle: &Grid) -> u128 {
    by(puzzle, Method::Bands)
}

fn random_solution(rng: &mut Generator) -> Grid {
    random_grid(Shape::CLASSIC, rng, &Deadline::never()).unwrap()
}

/// Up to `clues` cells of a random solution, all within its first `rows` rows and `columns`
/// columns and none above `largest`: that leaves empty lines and unused digits to exploit.
fn random_board(seed: u64, clues: usize, [rows, columns]: [usize; 2], largest: u8) -> Grid {
    let rng = &mut seeded(seed, 0);
    let solution = random_solution(rng);
    let may_stay = |&(cell, digit): &(Cell, Digit)| {
        let (row, column) = Shape::CLASSIC.position(cell);
        row < rows && column < columns && digit.get() <= largest
    };
    let mut puzzle = board("");
    for (cell, digit) in solution.givens().filter(may_stay).sample(rng, clues) {
        puzzle.set(cell, digit);
    }
    Transform::random(Shape::CLASSIC, rng).apply(&puzzle)
}

/// The counts of the boards that have each of the nine digits in `cell`, added up.
fn sum_over_digits(puzzle: &Grid, cell: Cell) -> u128 {
    let with = |digit| {
        let mut puzzle = puzzle.clone();
        puzzle.set(cell, digit);
        bands(&puzzle)
    };
    Shape::CLASSIC.digits().iter().map(with).sum()
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(4);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn equals_the_sequential_enumerator(seed: u64, clues in 24..60usize) {
        let puzzle = random_board(seed, clues, [9, 9], 9);
        let expected = by(&puzzle, Method::Sequential);
        prop_assert!(expected > 0);
        prop_assert_eq!(bands(&puzzle), expected);
        prop_assert_eq!(by(&puzzle, Method::Auto), expected);
    }

    #[test]
    fn equals_it_with_empty_lines_and_unused_digits(
        seed: u64,
        extent in [6..=9usize, 7..=9usize],
        largest in 6..=9u8,
    ) {
        let puzzle = random_board(seed, 36, extent, largest);
        prop_assert_eq!(bands(&puzzle), by(&puzzle, Method::Sequential));
    }

    /// Most such boards have no solution, and many have clues that clash.
    #[test]
    fn equals_it_after_a_wrong_clue(seed: u64, cell in 0..81usize, digit in 0..9usize) {
        let mut puzzle = random_board(seed, 28, [9, 9], 9);
        puzzle.set(Cell::new(cell), Digit::from_index(digit));
        let expected = by(&puzzle, Method::Sequential);
        prop_assert_eq!(bands(&puzzle), expected);
        prop_assert_eq!(by(&puzzle, Method::Auto), expected);
    }
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn no_symmetry_changes_the_count(
        seed: u64,
        clues in 12..22usize,
        extent in [5..=9usize, 5..=9usize],
        largest in 4..=9u8,
    ) {
        let puzzle = random_board(seed, clues, extent, largest);
        let image = Transform::random(Shape::CLASSIC, &mut seeded(seed, 1)).apply(&puzzle);
        prop_assert_eq!(bands(&image), bands(&puzzle));
    }

    #[test]
    fn equals_the_sum_over_a_cells_candidates(
        seed: u64,
        clues in 13..22usize,
        extent in [5..=9usize, 5..=9usize],
        largest in 4..=9u8,
    ) {
        let puzzle = random_board(seed, clues, extent, largest);
        let cell = puzzle.empty_cells().choose(&mut seeded(seed, 1)).unwrap();
        prop_assert_eq!(sum_over_digits(&puzzle, cell), bands(&puzzle));
    }
}

#[test]
fn counts_the_empty_grid() {
    assert_eq!(bands(&board("")), ALL_GRIDS);
}

/// Relabelling shows what share of all grids agrees with clues that lie in one house.
#[test]
fn counts_sparse_boards_whose_share_is_known() {
    assert_eq!(bands(&board("....5")), ALL_GRIDS / 9);
    assert_eq!(bands(&board("1..2..3")), ALL_GRIDS / (9 * 8 * 7));
    assert_eq!(bands(&board("123......456......789")), ALL_GRIDS / 362_880);
    assert_eq!(by(&board("123456789"), Method::Auto), ALL_GRIDS / 362_880);
}

#[test]
fn a_sparse_board_equals_the_sum_over_a_cells_candidates() {
    // The cell holds the 1, or one of the eight other digits, which are all alike.
    let [same, other] = ["1", "2"].map(|digit| bands(&board(&format!("1{digit:.>40}"))));
    assert_eq!(same + 8 * other, ALL_GRIDS / 9);

    let puzzle = board("12..3.....4.5..............2.........6.........1");
    assert_eq!(sum_over_digits(&puzzle, Cell::new(80)), bands(&puzzle));
}

#[test]
fn counts_the_boards_that_fool_solvers() {
    let full = random_solution(&mut seeded(1, 0));
    for method in [Method::Bands, Method::Auto] {
        assert_eq!(by(&board(MANY), method), 148_357_268);
        assert_eq!(by(&board(UNSOLVABLE), method), 0);
        assert_eq!(by(&board(CLASHING), method), 0);
        assert_eq!(by(&full, method), 1);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_count() {
    let puzzle = random_board(7, 14, [9, 9], 9);
    let expected = bands(&puzzle);
    for threads in [1, 3, 64] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| bands(&puzzle)), expected);
        assert_eq!(pool.install(|| bands(&board("1..2"))), ALL_GRIDS / 72);
    }
}

#[test]
fn a_limit_caps_the_count() {
    for method in [Method::Bands, Method::Auto] {
        for limit in [0, 1, 2, 3, 5000, 148_357_267, 148_357_268, 148_357_269, u64::MAX] {
            let expected = u128::from(limit).min(148_357_268);
            assert_eq!(up_to(&board(MANY), method, Some(limit)), expected);
        }
        assert_eq!(up_to(&board(UNSOLVABLE), method, Some(1)), 0);
        assert_eq!(up_to(&board(SLOW), method, Some(20_000)), 20_000);
    }
}

/// The count of `puzzle` on two threads, and what was reported on the way.
fn watched(
    puzzle: &Grid,
    method: Method,
    limit: Option<u64>,
    on_report: impl Fn(&CancelFlag) + Sync,
) -> (Result<String, CountError>, Vec<Progress>) {
    let (flag, reports) = (CancelFlag::default(), Mutex::new(Vec::new()));
    let (options, deadline) =
        (Options { limit, ..Options::default() }, Deadline::never().or_when(&flag));
    let listener = |progress| {
        reports.lock().unwrap().push(progress);
        on_report(&flag);
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let result =
        pool.install(|| count_with_progress(puzzle, method, &options, &deadline, listener));
    (result.map(|solutions| solutions.to_string()), reports.into_inner().unwrap())
}

#[test]
fn progress_goes_through_every_step() {
    let (_, reports) = watched(&random_board(7, 14, [9, 9], 9), Method::Auto, None, |_| ());
    let total = reports.len() as u64;
    assert!(total > 1);
    assert!(reports.into_iter().eq((1..=total).map(|done| Progress::Steps { done, total })));
}

#[test]
fn the_enumerators_report_their_solutions() {
    let (result, reports) = watched(&board(""), Method::Sequential, Some(40_000), |_| ());
    assert_eq!(result.unwrap(), "40000");
    assert_eq!(reports, [16_384, 32_768].map(Progress::Solutions));
    let (result, _) = watched(&board(""), Method::Parallel, None, CancelFlag::raise);
    assert_eq!(result, Err(Expired.into()));
}

#[test]
fn a_limit_or_a_cancellation_ends_the_work() {
    let (result, reports) = watched(&board(SLOW), Method::Bands, Some(1000), |_| ());
    assert_eq!(result.unwrap(), "1000");
    assert!(reports.len() <= 2, "{reports:?}");

    let (result, reports) = watched(&board(SLOW), Method::Auto, None, CancelFlag::raise);
    assert_eq!(result, Err(Expired.into()));
    assert!(reports.len() <= 2, "{reports:?}");
}

#[test]
fn a_deadline_gives_an_error_and_never_part_of_the_count() {
    for method in [Method::Bands, Method::Auto] {
        for time in [Duration::ZERO, Duration::from_millis(50)] {
            let result = count(&board(SLOW), method, &Options::default(), &Deadline::after(time));
            assert_eq!(result, Err(Expired.into()));
        }
    }
}

#[test]
fn other_sizes_are_for_auto_and_not_for_bands() {
    let empty = Grid::empty(Shape::with_side(4).unwrap());
    assert_eq!(by(&empty, Method::Auto), 288);
    assert_eq!(
        by(&"1.....2..3.....4".parse().unwrap(), Method::Auto),
        by(&"1.....2..3.....4".parse().unwrap(), Method::Sequential)
    );
    assert_eq!(by(&format!("{:.<36}", "123456").parse().unwrap(), Method::Auto), 28_200_960 / 720);
    assert_eq!(up_to(&Grid::empty(Shape::with_side(16).unwrap()), Method::Auto, Some(2)), 2);

    let error = count(&empty, Method::Bands, &Options::default(), &Deadline::never()).unwrap_err();
    assert_eq!(error.to_string(), "the bands method counts only 9×9 grids, and this one is 4×4");
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn counts_the_twelve_boards() {
    let data = std::env::var_os("SUDOKU_LAB_DATA").expect("SUDOKU_LAB_DATA is not set");
    let read = |name: &str| {
        std::fs::read_to_string(PathBuf::from(&data).join("boards").join(name)).unwrap()
    };
    let counts = read("counts.csv");
    let rows: Vec<_> = counts.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
    assert_eq!(rows.len(), 12);
    for (name, solutions) in rows {
        let line: String = read(&format!("{name}.txt")).split_whitespace().collect();
        for method in [Method::Bands, Method::Auto] {
            assert_eq!(by(&line.parse().unwrap(), method).to_string(), solutions, "{name}");
        }
    }
}
