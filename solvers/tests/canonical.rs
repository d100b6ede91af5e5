//! The minlex form, checked against a twin that tries every symmetry.

use std::collections::HashSet;

use rand::RngExt;
use rayon::prelude::*;
use sudoku_solvers::generate::random_grid;
use sudoku_solvers::{Cell, Deadline, Grid, NoCanonicalForm, Shape, Transform, random};

/// Every order of `side` lines that keeps each `group` together, picked from all permutations.
fn orders(side: usize, group: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![vec![]];
    for place in 0..side {
        let longer = |order: &Vec<usize>| {
            let fits =
                |line: &usize| place % group == 0 || line / group == order[place - 1] / group;
            let lines = (0..side).filter(|line| !order.contains(line)).filter(fits);
            lines.map(|line| [&order[..], &[line]].concat()).collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(longer).collect();
    }
    orders
}

fn brute_force(grid: &Grid) -> Vec<u8> {
    let shape = grid.shape();
    let side = shape.side();
    let mut views = vec![grid.values().to_vec()];
    if shape.box_rows() == shape.box_columns() {
        views
            .push((0..side * side).map(|at| grid.values()[at % side * side + at / side]).collect());
    }
    let (row_orders, column_orders) =
        (orders(side, shape.box_rows()), orders(side, shape.box_columns()));
    if side == 9 {
        assert_eq!(views.len() * row_orders.len() * column_orders.len(), 3_359_232);
    }
    let mut best = vec![u8::MAX; side * side];
    for (view, rows) in
        views.iter().flat_map(|view| row_orders.iter().map(move |rows| (view, rows)))
    {
        for columns in &column_orders {
            let cells =
                rows.iter().flat_map(|row| columns.iter().map(move |at| view[row * side + at]));
            let image = cells.scan(([0; 10], 0), |(labels, used), value| {
                if value != 0 && labels[value as usize] == 0 {
                    *used += 1;
                    labels[value as usize] = *used;
                }
                Some(labels[value as usize])
            });
            if image.clone().lt(best.iter().copied()) {
                best = image.collect();
            }
        }
    }
    best
}

/// A solved grid with all but `clues` cells blank.
fn thinned(shape: Shape, clues: usize, rng: &mut random::Generator) -> Grid {
    let mut grid = random_grid(shape, rng, &Deadline::never()).unwrap();
    while grid.clues() > clues {
        grid.clear(Cell::new(rng.random_range(0..shape.area())));
    }
    grid
}

fn assert_least(grids: &[Grid]) {
    grids.par_iter().for_each(|grid| {
        assert_eq!(grid.canonical().unwrap().values(), brute_force(grid), "{grid:?}");
        assert_eq!(grid.class().map(|class| class.canonical()), grid.canonical());
    });
}

#[test]
fn a_classic_grid_gets_the_least_of_all_its_copies() {
    let rng = &mut random::seeded(1, 0);
    let counts = [1, 3, 8, 12, 17, 20, 22, 24, 25, 27, 30, 36, 50, 70, 80, 81];
    assert_least(&counts.map(|clues| thinned(Shape::CLASSIC, clues, rng)));
}

#[test]
fn so_does_one_that_breaks_the_rules() {
    let rng = &mut random::seeded(2, 0);
    let noise = |highest: u8| {
        let values =
            [(); 81].map(|()| rng.random_range(1..=highest) * u8::from(rng.random_bool(0.3)));
        Grid::from_values(Shape::CLASSIC, &values).unwrap()
    };
    assert_least(&[1, 2, 9].map(noise));
    // A clash in a box alone, in a row alone and in a column alone.
    let pairs = [10, 5, 45].map(|at| format!("1{:.>at$}23{:.<rest$}", 1, "", rest = 78 - at));
    assert_least(&pairs.map(|line| line.parse().unwrap()));
}

#[test]
fn so_do_the_smaller_sizes() {
    let rng = &mut random::seeded(3, 0);
    for shape in ["2x2", "2x3", "3x2", "2x4", "4x2"].map(|boxes| boxes.parse::<Shape>().unwrap()) {
        assert_least(
            &[0, 1, 2, 4].map(|quarters| thinned(shape, shape.area() * quarters / 4, rng)),
        );
    }
}

#[test]
fn the_288_small_solutions_fall_into_two_classes() {
    let empty = Grid::empty(Shape::with_side(4).unwrap());
    assert_eq!(
        empty.solutions().map(|grid| grid.class().unwrap()).collect::<HashSet<_>>().len(),
        2
    );
}

#[test]
fn copies_share_a_class_and_other_puzzles_do_not() {
    let rows = include_str!("../../data/corpus.csv").lines().skip(1);
    let mut classes = HashSet::new();
    for (number, row) in (0..).zip(rows) {
        let puzzle: Grid = row.split(',').nth(1).unwrap().parse().unwrap();
        for transform in Transform::seeded(Shape::CLASSIC, 4, number).take(5) {
            assert_ne!(transform.apply(&puzzle), puzzle);
            assert_eq!(transform.apply(&puzzle).class(), puzzle.class());
        }
        assert!(classes.insert(puzzle.class().unwrap()));
    }
}

#[test]
fn larger_grids_are_refused() {
    let shape = Shape::with_side(10).unwrap();
    assert_eq!(Grid::empty(shape).canonical(), Err(NoCanonicalForm(shape)));
    assert_eq!(Grid::empty(shape).class(), Err(NoCanonicalForm(shape)));
}

#[test]
#[ignore = "needs $SUDOKU_LAB_DATA"]
fn the_known_17_clue_puzzles_are_distinct_and_their_forms_are_least() {
    let path = std::env::var("SUDOKU_LAB_DATA").unwrap() + "/corpora/17-clue.txt";
    let text = std::fs::read_to_string(path).unwrap();
    let puzzles: Vec<Grid> = text.lines().filter_map(|line| line.parse().ok()).collect();
    assert_eq!(
        puzzles.iter().map(|grid| grid.class().unwrap()).collect::<HashSet<_>>().len(),
        49_158
    );
    assert_least(&puzzles.into_iter().step_by(500).collect::<Vec<Grid>>());
}
