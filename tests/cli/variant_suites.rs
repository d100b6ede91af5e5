//! Variant puzzles and the reading flags in `bench --suite`.

use crate::harness::finish;
use crate::runs::Scratch;
use crate::variants::KILLER;

const BENCH: &str =
    "bench --study suites --suite mine=mine.txt --only-suites mine --repeats 1 --timeout 1min";

#[test]
fn a_solver_skips_a_suite_with_an_unsupported_constraint() {
    let lab = Scratch::new();
    lab.write("mine.txt", format!("{KILLER}\n1.....2..3.....4\n"));
    let output = lab.run(&format!("{BENCH} --solvers mrv,dlx,csp --study ablation")).exits(0);
    output
        .tells("leaving out dlx on the constraint `Cage` of the suite mine")
        .tells("leaving out the ablation study on the constraint `Cage`");
    assert_eq!(
        lab.tally("results/suites.csv", "solver,status"),
        ["csp,solved: 2", "mrv,solved: 2"]
    );
    assert!(lab.columns("results/suites.csv", "puzzle").contains(&KILLER.to_owned()));
    lab.run("report").exits(0);
}

#[test]
fn csp_joins_the_default_solvers_on_a_jigsaw_with_a_prime_side() {
    let lab = Scratch::new();
    lab.write("mine.txt", lab.run("generate --variant jigsaw --size 5 --seed 1").exits(0).out);
    lab.run(BENCH).exits(0);
    let rows = lab.columns("results/suites.csv", "solver,status");
    assert!(
        ["csp,solved", "dlx,solved"].iter().all(|row| rows.contains(&row.to_string())),
        "{rows:?}"
    );
}

#[test]
#[cfg(unix)]
fn only_a_declared_engine_gets_variants_and_its_answer_is_checked() {
    let lab = Scratch::new();
    lab.write("mine.txt", KILLER);
    // The answer to the killer satisfies everything but the cage.
    let script = "while read -r line; do case $line in *Cage*) echo 3214143221434321;; \
        *) echo $line | \"$1\" solve;; esac; done";
    lab.write("engine.sh", script);
    let engine = format!("sh engine.sh '{}'", env!("CARGO_BIN_EXE_sudoku-lab"));
    let mut command = lab.command(&format!("{BENCH} --solvers mrv --variant-engines declared"));
    command.args(["declared", "other"].map(|name| format!("--engine={name}={engine}")));
    finish(&mut command, "").exits(1).tells("leaving out other on the constraint `Cage`");
    assert_eq!(
        lab.tally("results/suites.csv", "solver,status"),
        ["declared,wrong: 1", "mrv,solved: 1"]
    );
    lab.run(&format!("{BENCH} --variant-engines absent")).exits(2).tells("names `absent`");
}

#[test]
fn compare_identifies_a_case_by_its_constraints_and_boxes() {
    let lab = Scratch::new();
    for (directory, puzzle) in
        [("a", "~3~R1C1~R1C2"), ("b", "~4~R1C1~R1C2"), ("c", "~3~R1C1~R1C2 3x2")]
    {
        lab.write("mine.txt", format!(".Shape~6x6.Cage{puzzle}"));
        lab.run(&format!("{BENCH} --solvers csp --out {directory}")).exits(0);
    }
    assert!(!lab.run("compare a a").exits(0).err.contains("share no puzzle"));
    for other in ["b", "c"] {
        lab.run(&format!("compare a {other}")).tells("share no puzzle");
    }
}

#[test]
fn reading_flags_apply_to_a_suite_and_are_recorded() {
    let lab = Scratch::new();
    lab.write("mine.txt", r#"{"puzzle":"12..............","rules":"see the book"}"#);
    let bench = format!("{BENCH} --solvers mrv --input-format json --ignore-field rules");
    lab.run(&format!("{bench} --variant diagonal")).exits(0);
    assert!(lab.columns("results/suites.csv", "puzzle")[0].contains(".Diagonal"));
    let expected = serde_json::json!({ "ignore_field": r#"["rules"]"#, "input_format": "json", "variant": "diagonal" });
    assert_eq!(lab.manifest(".")["settings"]["reading"], expected);
    lab.run(&format!("{bench} --resume")).exits(2).tells("variant");
    lab.run("bench --study solvers --variant diagonal --out tiers").exits(2).tells("`Diagonal`");
}

#[test]
fn a_skipped_zip_member_gets_a_warning() {
    let lab = Scratch::new();
    lab.write("mine.txt", include_bytes!("archives/with-readme.zip"));
    lab.run(&format!("{BENCH} --solvers mrv")).exits(0).tells("mine.txt/README.txt: skipped");
}
