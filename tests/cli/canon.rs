//! `canon` and `shuffle`, and the ids that commands carry through.

use std::collections::HashSet;

use sudoku_solvers::Grid;

use crate::harness::{CORPUS, corpus, outside_data, piped, run_in};

fn puzzles(range: std::ops::Range<usize>) -> String {
    corpus(range.end)[range].iter().map(|(puzzle, _)| format!("{puzzle}\n")).collect()
}

#[test]
fn copies_differ_and_share_their_form() {
    let forms = piped("canon", puzzles(0..50)).exits(0);
    let copies = piped("shuffle --copies 3 --seed 1", puzzles(0..50)).exits(0);
    assert_eq!(copies.lines().iter().collect::<HashSet<_>>().len(), 150);
    let thrice: Vec<&str> = forms.lines().into_iter().flat_map(|form| [form; 3]).collect();
    assert_eq!(piped("canon", &copies.out).exits(0).lines(), thrice);
    assert_eq!(piped("canon", &forms.out).out, forms.out);
}

#[test]
fn any_grid_up_to_9x9_has_a_form() {
    let (empty, clash) = (".".repeat(81), format!("{:.<81}", 77));
    let ran = piped("canon", format!("{empty}\n{clash}\n{}\n", corpus(1)[0].1)).exits(0);
    assert_eq!(ran.lines()[..2], [empty, format!("{:.>81}", 11)]);
    assert!(ran.lines()[2].starts_with("12345678945"));
    assert_eq!(piped("canon", "1.....2..3.....4").exits(0).out, "...1.2....3.4...\n");
    let large = piped("canon", format!("{:.<144}", 1)).exits(1).tells("stop at 9×9");
    assert_eq!(large.out, "error\n");
}

#[test]
fn unique_keeps_the_first_of_each_class_at_any_thread_count() {
    let copies = piped("shuffle --copies 3 --seed 1", puzzles(0..2000)).exits(0);
    let firsts: Vec<&str> = copies.lines().into_iter().step_by(3).collect();
    for threads in [1, 3] {
        let ran = piped(&format!("canon --unique --threads {threads}"), &copies.out).exits(0);
        assert_eq!(ran.tells("2000 kept, 4000 dropped as repeats, 0 excluded").lines(), firsts);
    }
    let damaged = puzzles(0..1) + &puzzles(0..1)[1..] + &puzzles(0..2);
    let ran = piped("canon --unique", damaged).exits(1);
    assert_eq!(ran.out, puzzles(0..1) + "invalid\n" + &puzzles(1..2));
}

#[test]
fn exclude_finds_the_puzzles_that_leak() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("train", &piped("shuffle --seed 1", puzzles(0..30)).out);
    write("more", &puzzles(38..50));
    write("test", &puzzles(20..40));
    write("damaged", &(puzzles(0..2) + &puzzles(2..3)[1..]));
    let ran = run_in(&folder, "canon --unique --exclude train --exclude more test").exits(0);
    assert_eq!(ran.tells("8 kept, 0 dropped as repeats, 12 excluded").out, puzzles(30..38));
    let forms = run_in(&folder, "canon --exclude train test").exits(0);
    assert_eq!(forms.out, piped("canon", puzzles(30..40)).out);
    assert_eq!(run_in(&folder, "canon --exclude damaged test").exits(2).tells("damaged:3").out, "");
    run_in(&folder, "canon --exclude absent test").exits(2).tells("to exclude: absent");
}

#[test]
fn a_seed_fixes_the_copies_and_more_copies_only_add() {
    let shuffle = |flags: &str| piped(&format!("shuffle {flags}"), puzzles(0..4)).exits(0);
    let (one, two) = (shuffle("--seed 1"), shuffle("--seed 1 --copies 2"));
    assert!(two.lines().into_iter().step_by(2).eq(one.lines()));
    let unseeded = shuffle("");
    assert_ne!(unseeded.out, one.out);
    assert_eq!(shuffle(&unseeded.err.replace("seed:", "--seed")).out, unseeded.out);
}

#[test]
fn copies_come_with_their_solutions_and_ids() {
    let (puzzle, solution) = corpus(1)[0];
    let shuffle = |input: String| piped("shuffle --copies 2 --seed 1 --format csv", input);
    let given = shuffle(format!("id,puzzle,solution\n=a,{puzzle},{solution}\n")).exits(0);
    assert_eq!(given.lines()[0], "id,copy,puzzle,solution");
    assert_eq!(given.lines().len(), 3);
    for (copy, row) in ["1", "2"].into_iter().zip(&given.lines()[1..]) {
        let row: Vec<&str> = row.split(',').collect();
        assert_eq!(row[..2], ["'=a", copy]);
        assert_eq!(row[2].parse::<Grid>().unwrap().solve().unwrap().to_string(), row[3]);
    }
    assert_eq!(shuffle(puzzle.into()).exits(0).out, given.out.replace("'=a", "1"));
    let wrong = format!("puzzle,solution\n{puzzle},{}\n", corpus(2)[1].1);
    shuffle(wrong).exits(1).tells("line 2: the file's solution is wrong");
    assert!(shuffle("12....3.......4.".into()).exits(0).out.ends_with(",\n"));
}

#[test]
fn ids_add_a_first_column_and_change_no_other() {
    let table = CORPUS.lines().take(4).collect::<Vec<&str>>().join("\n").replace("\n2,", "\n@b,");
    for verb in ["check", "rate", "rate --explain"] {
        let without = piped(&format!("{verb} --format csv"), &table).exits(0);
        let rows = ["id", "1", "'@b", "3"].into_iter().zip(without.lines());
        let expected: Vec<String> = rows.map(|(id, row)| format!("{id},{row}")).collect();
        assert_eq!(piped(&format!("{verb} --format csv --ids"), &table).exits(0).lines(), expected);
        let json = piped(&format!("{verb} --format json --ids"), &table).exits(0);
        assert!(json.lines()[1].starts_with(r#"{"id":"@b","puzzle":"#), "{}", json.out);
        piped(&format!("{verb} --ids"), &table).exits(0).tells("--ids has no effect");
    }
}

#[test]
#[ignore = "needs $SUDOKU_LAB_DATA"]
fn the_known_17_clue_puzzles_are_all_distinct() {
    let ran = run_in(outside_data("corpora"), "canon --unique 17-clue.txt").exits(0);
    assert_eq!(ran.tells("49158 kept, 0 dropped").lines().len(), 49_158);
}
