//! `generate`.

use std::io::{BufRead, BufReader};

use serde_json::Value;

use crate::harness::{Ran, command, corpus, piped, run_in};

fn generate(flags: &str) -> Ran {
    piped(&format!("generate {flags}"), "")
}

#[test]
fn puzzles_of_each_size_have_one_solution() {
    for (flags, cells) in [
        ("", 81),
        ("--method template --symmetry 90", 81),
        ("--size 4", 16),
        ("--size 6", 36),
        ("--size 8", 64),
        ("--size 12 --symmetry diagonal", 144),
        ("--size 16 --clues 120", 256),
        ("--size 25 --clues 350 --method template", 625),
    ] {
        let made = generate(&format!("--count 3 --seed 1 {flags}")).exits(0);
        assert_eq!(made.err, "");
        assert!(made.lines().iter().all(|line| line.len() == cells), "{}", made.out);
        assert_eq!(piped("check", made.out).exits(0).lines(), ["unique"; 3]);
    }
}

#[test]
fn the_sparsest_25x25_puzzles_are_within_reach_of_check() {
    let made = generate("--size 25 --seed 1 --timeout 10min").exits(0).tells("may not be minimal");
    assert_eq!(piped("check --timeout 1min", made.out).exits(0).lines(), ["unique"]);
}

#[test]
fn a_seed_gives_these_puzzles_on_every_machine() {
    assert_eq!(
        generate("--seed 1").out,
        "...1....872.......16.29.....5....2......6.7...8.....353.4........594...1....2...4\n"
    );
    assert_eq!(
        generate("--seed 1 --size 12").out,
        "....2.6513A46.....3.........4.B.26......3.....2......7A.698...85..2.37...2..7..8.....C........7A.6...25.B.C.A..68...C......C..9..A.31..7.C.....5\n"
    );
    let on = |threads| generate(&format!("--seed 5 --count 40 --tier medium --threads {threads}"));
    assert_eq!(on(1).exits(0).out, on(5).exits(0).out);
}

#[test]
fn a_run_without_a_seed_is_new_and_can_be_repeated() {
    let first = generate("").exits(0);
    let seed = first.err.strip_prefix("seed: ").unwrap();
    assert_eq!(generate(&format!("--seed {seed}")).out, first.out);
    assert_ne!(generate("").out, first.out);
}

#[test]
fn csv_is_the_kaggle_layout_with_the_true_rating() {
    let flags = "--seed 2 --count 4 --ser 2.6..4.4 --clues 26";
    let csv = generate(&format!("{flags} --format csv")).exits(0);
    let (plain, solved) = (generate(flags), piped("solve", &csv.out));
    assert_eq!(csv.lines()[0], "id,puzzle,solution,clues,difficulty,tier");
    assert_eq!(csv.lines().len(), 5);
    for (index, row) in csv.lines()[1..].iter().enumerate() {
        let (puzzle, solution) = (plain.lines()[index], solved.lines()[index]);
        let never = sudoku_solvers::Deadline::never();
        let ser =
            sudoku_solvers::rate::rate(&puzzle.parse::<sudoku_solvers::Grid>().unwrap(), &never)
                .unwrap()
                .er;
        assert!((26..=44).contains(&ser.tenths()));
        assert_eq!(*row, format!("{},{puzzle},{solution},26,{ser},medium", index + 1));
    }
}

#[test]
fn other_sizes_have_no_rating_and_any_alphabet() {
    let json = generate("--seed 3 --symbols WORD --format json").exits(0);
    let json: Value = serde_json::from_str(&json.out).unwrap();
    assert_eq!([json.get("difficulty"), json.get("tier")], [Some(&Value::Null); 2]);
    let (puzzle, solution) = (json["puzzle"].as_str().unwrap(), json["solution"].as_str().unwrap());
    assert_eq!(piped("solve --symbols WORD", puzzle).exits(0).lines(), [solution]);
    assert!(solution.chars().all(|symbol| "WORD".contains(symbol)));
}

#[test]
fn drawn_grids_with_tall_boxes_are_read_back() {
    let drawn = generate("--seed 3 --count 2 --box 3x2 --format grid").exits(0);
    assert_eq!(drawn.lines()[3], "----+-----+----");
    assert_eq!(piped("check --box 3x2", drawn.out).exits(0).lines(), ["unique"; 2]);
}

#[test]
fn a_template_is_typed_or_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (puzzle, solution) = corpus(1)[0];
    std::fs::write(folder.path().join("one.txt"), solution).unwrap();
    std::fs::write(folder.path().join("two.txt"), format!("{solution}\n{solution}\n")).unwrap();
    let from =
        |template: &str| run_in(&folder, &format!("generate --seed 1 --template {template}"));
    assert_eq!(from("one.txt").exits(0).out, from(solution).exits(0).out);
    assert_ne!(from("one.txt").out, generate("--seed 1 --method template").out);
    assert_eq!(from("1234341221434321").exits(0).out.len(), 17);
    from(puzzle).exits(2).tells("must be a solved grid");
    from("two.txt").exits(2).tells("more than one grid");
    from("none.txt").exits(2).tells("cannot read the template: none.txt");
    from("one.txt --method dig").exits(2).tells("takes no template");
    from("one.txt --size 6").exits(2).tells("cannot read the template");
}

#[test]
fn impossible_requests_are_refused_before_anything_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, words) in [
        ("--clues 16", "fewer than 17 clues"),
        ("--ser 12", "no known puzzle has SER 12.0"),
        ("--ser 5..4", "the range is empty"),
        ("--ser 4-5", "LO..HI"),
        ("--size 16 --tier hard", "9×9 puzzles only"),
        ("--symmetry 90 --clues 30", "the nearest count that it can is 29"),
        ("--symmetry 45", "none, 180, 90, mirror and diagonal"),
        ("--size 7", "no 7×7 Sudoku"),
        ("--size 9 --box 2x3", "--box means 6×6, but --size 9×9"),
        ("--size 9 --symbols WORD", "--symbols 4×4"),
        ("--size 25 --minimal", "too large to be proved minimal"),
    ] {
        let ran = run_in(&folder, &format!("generate --format csv --db new.db {flags}"));
        assert_eq!(ran.exits(2).tells(words).out, "");
    }
    assert!(!folder.path().join("new.db").exists());
}

#[test]
fn hard_requests_time_out() {
    for flags in ["--clues 17", "--ser 11.5", "--clues 60 --minimal"] {
        let ran = generate(&format!("{flags} --seed 1 --timeout 100ms"));
        assert_eq!(ran.exits(1).tells("no new puzzle met the request in 100ms (0 of 1").out, "");
    }
    generate("--size 25 --timeout 1ms").exits(1).tells("may not be minimal").tells("timeout");
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let mut child = command(&format!("generate --seed 1 --count {}", u64::MAX)).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((first.len(), output.status.code(), output.stderr), (81, Some(0), vec![]));
}

#[test]
fn a_technique_is_the_hardest_step_of_each_puzzle() {
    let made = generate("--technique X_Wing --count 3 --seed 1").exits(0);
    let rated = piped("rate --format csv", made.out).exits(0);
    assert_eq!(rated.out.matches(",X-Wing,").count(), 3, "{}", rated.out);
    generate("--technique wing").exits(2).tells("the names are hidden-single, direct-pointing,");
    generate("--technique x-wing --tier easy").exits(2).tells("x-wing has SER 3.2");
    let late = generate("--technique hidden-quad --seed 1 --timeout 10ms").exits(1);
    late.tells("expect a wait").tells("no new puzzle met the request for hidden-quad");
}

#[test]
fn variants_are_the_same_in_every_format_and_at_any_thread_count() {
    let flags = "--variant jigsaw,thermo --size 7 --count 5 --seed 1";
    let plain = generate(&format!("{flags} --threads 1")).exits(0);
    let csv = generate(&format!("{flags} --threads 3 --format csv")).exits(0);
    let json = generate(&format!("{flags} --format json")).exits(0);
    assert_eq!(csv.lines()[0], "id,puzzle,solution,clues,difficulty,tier");
    assert_eq!(plain.lines().len(), 5);
    for (index, line) in plain.lines().into_iter().enumerate() {
        let puzzle: sudoku_solvers::Puzzle = line.parse().unwrap();
        let (solution, given_count) = (puzzle.solve().unwrap(), puzzle.givens().clues());
        assert_eq!(puzzle.shape().side(), 7);
        assert_eq!(
            csv.lines()[index + 1],
            format!("{},{line},{solution},{given_count},,", index + 1)
        );
        assert_eq!(serde_json::from_str::<Value>(json.lines()[index]).unwrap()["puzzle"], line);
    }
}

#[test]
fn invalid_variant_requests_are_refused_before_any_output() {
    for (flags, expected) in [
        ("sudoku", "possible values: diagonal, anti-knight"),
        ("anti-king --size 4", "no 4×4 grid satisfies `anti-king`"),
        ("windoku --size 7", "a 7×7 grid has no boxes"),
        ("killer --size 3", "a side from 4 to 16, found 3"),
        ("killer --box 5x5", "a side from 4 to 16, found 25"),
    ] {
        let output = generate(&format!("--format csv --variant {flags}"));
        assert_eq!(output.exits(2).tells(expected).out, "");
    }
    let flags = "--tier=easy --ser=2 --technique=x-wing --per-tier=1 --clues=30 --minimal \
        --method=dig --template=x --symbols=WORD --from=x --against=dlx --rounds=1 --db=x";
    for flag in flags.split(' ') {
        let name = flag.split('=').next().unwrap();
        generate(&format!("--variant killer {flag}")).exits(2).tells(&format!("with '{name}"));
    }
}

#[test]
fn a_variant_request_times_out() {
    let output = generate("--variant killer --size 16 --seed 1 --timeout 1ms");
    assert_eq!(output.exits(1).tells("no new puzzle met the request in 1ms").out, "");
}
