//! Variant puzzles.

use std::collections::HashSet;

use sudoku_solvers::generate::variant::{
    GeneratedVariant, Variant, VariantError, VariantGenerator,
};
use sudoku_solvers::generate::{GenerateError, Symmetry};
use sudoku_solvers::solve::{Propagation, Solver, Verdict};
use sudoku_solvers::variant::Constraint;
use sudoku_solvers::{Cell, Deadline, Puzzle, Shape};

fn create_generator(names: &str, side: usize) -> Result<VariantGenerator, VariantError> {
    let variants = Vec::from_iter(names.split_terminator(',').map(|name| name.parse().unwrap()));
    VariantGenerator::new(&variants, Shape::for_variant(side).unwrap(), Symmetry::None)
}

fn generate_puzzles(names: &str, side: usize, count: u64) -> Vec<GeneratedVariant> {
    let generator = create_generator(names, side).unwrap();
    let puzzles = Vec::from_iter(generator.puzzles(1, count, Deadline::never).map(Result::unwrap));
    assert_eq!(puzzles.len() as u64, count);
    puzzles
}

fn assert_connected(shape: Shape, cells: &[Cell]) {
    let mut reached = vec![shape.position(cells[0])];
    for (row, column) in cells.iter().cycle().take(cells.len().pow(2)).map(|&it| shape.position(it))
    {
        if reached.iter().any(|other| row.abs_diff(other.0) + column.abs_diff(other.1) == 1) {
            reached.push((row, column));
        }
    }
    assert_eq!(HashSet::<_>::from_iter(reached).len(), cells.len(), "{cells:?}");
}

#[test]
fn every_variant_has_its_constraints_and_exactly_one_solution() {
    let combinations = ["killer,jigsaw", "anti-knight,arrow,thermo", "killer,renban"];
    for names in Variant::NAMES.iter().chain(&combinations) {
        for GeneratedVariant { puzzle, solution } in generate_puzzles(names, 6, 3) {
            assert_eq!(puzzle.check_solution(&solution), Ok(()));
            assert_eq!(
                Propagation.check(&puzzle, &Deadline::never()),
                Ok(Verdict::Unique),
                "{puzzle}"
            );
            let text = puzzle.to_string().to_lowercase();
            let kinds = names.replace('-', "").replace("killer", "cage").replace("kropki", "dot");
            assert!(kinds.split(',').all(|kind| text.contains(kind)), "{names}: {puzzle}");
        }
    }
}

#[test]
fn a_killer_has_no_givens_and_connected_cages_that_cover_the_grid() {
    for side in [4, 5, 9] {
        for GeneratedVariant { puzzle, .. } in generate_puzzles("killer", side, 3) {
            let cages = puzzle.constraints().iter().filter(|it| **it != Constraint::NoBoxes);
            let cages = Vec::from_iter(cages.map(Constraint::list_cells));
            cages.iter().for_each(|cells| assert_connected(puzzle.shape(), cells));
            let mut cells = cages.concat();
            cells.sort_unstable();
            assert!(cells.into_iter().eq(puzzle.shape().cells()));
            assert!(cages.len() < side * side * 2 / 3);
            assert_eq!(puzzle.givens().clues(), 0);
        }
    }
}

#[test]
fn jigsaw_regions_are_connected_and_irregular() {
    for side in [4, 5, 7, 9] {
        for GeneratedVariant { puzzle, .. } in generate_puzzles("jigsaw", side, 3) {
            let [Constraint::NoBoxes, Constraint::Jigsaw(regions)] = puzzle.constraints() else {
                panic!("unexpected constraints in {puzzle}");
            };
            regions.iter().for_each(|cells| assert_connected(puzzle.shape(), cells));
            let boxes = sudoku_solvers::variant::list_boxes(puzzle.shape());
            assert_eq!(regions.len(), side);
            assert!(regions.iter().filter(|it| boxes.contains(it)).count() <= side / 4);
        }
    }
}

#[test]
fn every_dot_of_a_small_puzzle_is_necessary() {
    let puzzle = generate_puzzles("kropki", 6, 1).remove(0).puzzle;
    for index in 0..puzzle.constraints().len() {
        let mut dots = puzzle.constraints().to_vec();
        dots.remove(index);
        let reduced = Puzzle::from(puzzle.givens().clone()).with_constraints(dots).unwrap();
        assert_eq!(Propagation.check(&reduced, &Deadline::never()), Ok(Verdict::Multiple));
    }
}

#[test]
fn givens_have_the_requested_symmetry() {
    let (shape, symmetry) = (Shape::CLASSIC, Symmetry::HalfTurn);
    let generator = VariantGenerator::new(&[Variant::Diagonal], shape, symmetry).unwrap();
    let puzzle = generator.puzzles(1, 1, Deadline::never).next().unwrap().unwrap().puzzle;
    let givens = puzzle.givens();
    assert!((12..30).contains(&givens.clues()));
    assert!(givens.givens().all(|(cell, _)| givens.get(symmetry.image(shape, cell)).is_some()));
}

#[test]
fn puzzles_depend_on_neither_the_count_nor_the_threads_nor_the_order_of_variants() {
    let generate_on = |thread_count, names, count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        pool.install(|| generate_puzzles(names, 9, count))
    };
    let expected = generate_on(1, "thermo,arrow", 2);
    assert_eq!(generate_on(3, "arrow,thermo,arrow", 4)[..2], expected);
    assert_ne!(expected[0].solution, expected[1].solution);
}

#[test]
fn impossible_requests_are_errors() {
    assert_eq!(create_generator("", 9).unwrap_err(), VariantError::Empty);
    let error = create_generator("anti-consecutive", 4).unwrap_err();
    assert_eq!(error.to_string(), "no 4×4 grid satisfies `anti-consecutive`");
    // A 6×6 Latin square satisfies both rules, but no random regions fit one.
    let generator = create_generator("jigsaw,anti-knight,anti-consecutive", 6).unwrap();
    let result = generator.puzzles(1, 1, Deadline::never).next();
    assert!(matches!(result, Some(Err(GenerateError::RetryLimit(_)))), "{result:?}");
}
