//! `generate` by a search, against a solver, and for several quotas.

use serde_json::Value;

use crate::harness::{Ran, command, finish, piped, run_in};

const LOW_CLUE: &str = include_str!("../../data/suites/low-clue.csv");

fn generate(flags: &str) -> Ran {
    piped(&format!("generate --seed 1 {flags}"), "")
}

fn column(ran: &Ran, name: &str) -> Vec<Value> {
    ran.out.lines().map(|row| serde_json::from_str::<Value>(row).unwrap()[name].take()).collect()
}

#[test]
fn it_searches_only_for_what_digging_cannot_find() {
    let found = generate("--clues 19 --count 5 --threads 1").exits(0);
    assert!(found.lines().iter().all(|line| line.matches('.').count() == 81 - 19));
    assert_eq!(piped("check", &found.out).lines(), ["unique"; 5]);
    piped("canon --unique", &found.out).tells("5 kept");
    assert_eq!(generate("--clues 19 --count 5 --threads 3 --method search").out, found.out);
    generate("--clues 19 --method dig --timeout 50ms").exits(1).tells("try --method search");
    assert_eq!(generate("--clues 21").exits(0).out, generate("--clues 21 --method dig").out);
    assert_ne!(generate("--clues 21").out, generate("--clues 21 --method search").exits(0).out);
}

#[test]
fn it_starts_from_a_file_and_the_bank_can_repeat_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("known.csv"), LOW_CLUE).unwrap();
    let found = run_in(&folder, "generate --clues 17 --from known.csv --db b.db").exits(0);
    assert_eq!(found.out.matches('.').count(), 81 - 17);
    run_in(&folder, "canon --exclude known.csv b.db").tells("1 kept");
    let origin = column(&run_in(&folder, "bank export --db b.db --format json"), "origin");
    assert_eq!(run_in(&folder, origin[0].as_str().unwrap()).exits(0).out, found.out);
}

#[test]
fn the_cost_is_the_count_that_solve_gives() {
    let found = generate("--against simd --rounds 3 --count 4 --format json").exits(0);
    let costs = column(&found, "cost");
    assert_eq!(column(&piped("solve --solver simd --format json", &found.out), "guesses"), costs);
    assert_eq!(costs.len(), 4);
    found.tells(&format!("takes simd {} guesses, after 3 of 3 rounds", costs[0]));
    let none = generate("--against mrv --rounds 1 --clues 17").exits(1);
    assert_eq!(none.tells("only 0 of 1 puzzles met the request").out, "");
}

#[cfg(unix)]
#[test]
fn an_engine_is_measured_by_its_time() {
    let against = |engine: &str| {
        let mut command = command("generate --seed 1 --rounds 1 --clues 40 --against");
        finish(command.arg(engine).current_dir(env!("CARGO_MANIFEST_DIR")), "")
    };
    let ran = against("mine=python3 scripts/example_engine.py").exits(0).tells("takes mine ");
    assert_eq!(piped("check", ran.tells("s, after 1 of 1").out).lines(), ["unique"]);
    against("mine=./absent").exits(2).tells("absent");
}

#[test]
fn a_quota_is_filled_for_each_tier_or_band() {
    let tiers = ["easy", "medium", "hard", "expert"];
    let apart: String =
        tiers.map(|tier| generate(&format!("--tier {tier} --count 2")).out).concat();
    assert_eq!(generate("--per-tier 2").exits(0).out, apart);

    let bands = generate("--per-tier 2 --bands 7.1,..1.2 --format json").exits(0);
    assert_eq!(column(&bands, "difficulty"), [1.2, 1.2, 7.1, 7.1]);
    assert_eq!(column(&bands, "id"), [1, 2, 3, 4]);
}

#[test]
fn a_quota_that_cannot_be_filled_keeps_the_others() {
    let ran = generate("--per-tier 2 --bands ..3,11.9 --timeout 2s").exits(1);
    assert_eq!(ran.tells("for the band from 11.9 in 2s (0 of 2 made").lines().len(), 2);
}

#[test]
fn what_cannot_be_searched_for_is_refused() {
    for (flags, words) in [
        ("--method search --size 6", "9×9 puzzles only"),
        ("--method dig --against dlx", "belong to --method search"),
        ("--against nobody", "the solvers are backtracking"),
        ("--from absent.txt", "to start from: absent.txt"),
        (&format!("--from {:.<81}", 1), "is multiple"),
        ("--per-tier 1 --size 4", "9×9 puzzles only"),
        ("--per-tier 1 --bands 2..4,4..", "two of the --bands hold SER 4.0"),
        ("--bands 2..4", "--per-tier"),
    ] {
        let ran = generate(&format!("--format csv {flags}"));
        assert_eq!(ran.exits(2).tells(words).out, "");
    }
}
