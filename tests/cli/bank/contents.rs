//! What goes into a bank, and what comes out.

use std::collections::HashMap;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Desk;
use crate::harness::{CORPUS, corpus, piped};

/// The header and the first `rows` of the built-in corpus.
fn head(rows: usize) -> String {
    CORPUS.lines().take(1 + rows).map(|line| format!("{line}\n")).collect()
}

fn difficulties(rows: usize) -> Vec<f64> {
    head(rows).lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap()).collect()
}

fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn generated_puzzles_are_kept_once_with_a_command_that_remakes_them() {
    let desk = Desk::new();
    let flags = "--seed 4 --ser ..4 --clues 28 --symmetry 180 --db b.db";
    desk.run(&format!("generate --count 3 {flags}")).exits(0).tells("3 added, 0 already there");
    let made = desk.run(&format!("generate --count 5 --format json {flags}"));
    let made = made.exits(0).tells("2 added, 3 already there");
    let made: Vec<Value> =
        made.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let rows = desk.export("");
    assert_eq!(column(&rows, "solution"), column(&made, "solution"));
    assert_eq!(column(&rows, "ser"), column(&made, "difficulty"));
    let again = desk.run(&format!("{} --count 5", rows[0]["origin"].as_str().unwrap()));
    assert_eq!(json!(again.lines()), column(&rows, "puzzle"));
}

#[test]
fn a_files_own_rating_is_never_an_ser() {
    let desk = Desk::new();
    let (puzzle, _) = corpus(1)[0];
    desk.write("theirs.csv", format!("id,puzzle,ser\n=1+1,{puzzle},11.5\n"));
    desk.run("bank import --db b.db theirs.csv").exits(0).tells("1 added");
    let row = &desk.export("--source-rating 11..")[0];
    assert_eq!(json!([row["ser"], row["tier"], row["source_rating"]]), json!([null, null, 11.5]));
    let expert = desk.run("bank export --db b.db --tier expert").exits(0);
    assert_eq!(expert.tells("1 left out for want of an SER").out, "");

    desk.run("bank rate --db b.db").exits(0).tells("1 rated");
    desk.run("bank rate --db b.db").exits(0).tells("0 rated");
    let row = &desk.export("")[0];
    let expected = json!([difficulties(1)[0], 11.5, "=1+1", "theirs.csv"]);
    assert_eq!(
        json!([row["ser"], row["source_rating"], row["source_id"], row["origin"]]),
        expected
    );
    assert!(desk.run("bank export --db b.db --format csv").out.contains(",11.5,'=1+1,theirs.csv,"));
}

#[test]
fn filters_and_stats_agree_with_the_rows() {
    let desk = Desk::new();
    desk.write("some.csv", head(24));
    desk.run("bank import --db b.db --rate some.csv").exits(0).tells("24 added");
    desk.run("generate --db b.db --size 4 --clues 6 --count 2 --seed 1").exits(0);
    let all = desk.export("");
    assert_eq!(column(&all[..24], "ser"), json!(difficulties(24)));
    let check = |filters: &str, passes: &dyn Fn(Option<f64>, u64) -> bool| {
        let passes = |row: &&Value| passes(row["ser"].as_f64(), row["clues"].as_u64().unwrap());
        let expected: Vec<Value> = all.iter().filter(passes).cloned().collect();
        assert!(!expected.is_empty() && expected.len() < all.len(), "{filters}");
        assert_eq!(desk.export(filters), expected, "{filters}");
        let stats = desk.run(&format!("bank stats --db b.db --format csv {filters}")).exits(0);
        assert_eq!(stats.lines()[1], format!("total,all,{}", expected.len()));
    };
    check("--tier hard", &|ser, _| ser.is_some_and(|ser| (5.0..=6.5).contains(&ser)));
    check("--ser 2.5..", &|ser, _| ser >= Some(2.5));
    check("--ser ..6.5 --clues 24..25", &|ser, clues| {
        ser.is_some_and(|ser| ser <= 6.5) && (24..=25).contains(&clues)
    });
    check("--size 4", &|_, clues| clues == 6);
    check("--box 3x3", &|ser, _| ser.is_some());
    assert_eq!(desk.export("--limit 3"), all[..3]);
    let stats = desk.run("bank stats --db b.db").exits(0);
    for line in ["24  box     3x3", "2  tier    unrated", "2  clues   6", "24  origin  some.csv"] {
        assert!(stats.lines().iter().any(|printed| printed.trim() == line), "{}", stats.out);
    }
    desk.run("bank export --db b.db --symbols WORD").exits(1).tells("add --size 4");
}

#[test]
fn only_sound_puzzles_are_imported_and_the_rest_are_named() {
    let desk = Desk::new();
    let [(good, solution), (other, _)] = corpus(2)[..] else { unreachable!() };
    let (many, none) = (".".repeat(81), format!("12345678.........9{}", ".".repeat(63)));
    let rows = format!("{many},\n{none},\n{other},{solution}\n{},\n{good},\n{good},\n", &good[1..]);
    desk.write("mixed.csv", format!("puzzle,solution\n{rows}"));
    let ran = desk.run("bank import --db b.db mixed.csv").exits(1);
    ran.tells("mixed.csv:2: the puzzle has more than one solution")
        .tells("mixed.csv:3: the puzzle has no solution")
        .tells("mixed.csv:4: the file's solution is wrong")
        .tells("mixed.csv:5: ")
        .tells("1 added, 1 already there, 4 refused");
    assert_eq!(column(&desk.export(""), "solution"), json!([solution]));
    desk.run(&format!("bank import --db b.db absent.txt {other}")).exits(2).tells("1 added");
}

#[test]
fn other_commands_read_a_bank_by_its_content() {
    let desk = Desk::new();
    let made = desk.run("generate --db b.db --count 5000 --size 6 --seed 1").exits(0);
    desk.write("puzzles.txt", desk.read("b.db"));
    let solved = piped("solve", &made.out).exits(0).out;
    assert_eq!(desk.run("solve puzzles.txt").exits(0).out, solved);
    assert_eq!(piped("solve", desk.read("b.db")).exits(0).out, solved);

    desk.run("generate --db b.db --count 2 --box 3x2 --seed 1").exits(0);
    assert_eq!(desk.run("check b.db").exits(0).lines(), ["unique"; 5002]);
    assert_eq!(desk.run("count --box 3x2 b.db").exits(0).lines(), ["1"; 2]);
    desk.run("check --box 4x4 b.db").exits(2).tells("b.db: there is no puzzle with those boxes");
    desk.run("check --rating-column score b.db").exits(2).tells("`ser` and `source_rating`");
}

#[test]
fn bench_samples_a_bank_and_records_its_hash() {
    let desk = Desk::new();
    desk.write("some.csv", head(8));
    desk.run("bank import --db b.db some.csv").exits(0);
    desk.sql("b.db", "UPDATE puzzles SET source_rating = 0.5");
    desk.run("bench --data b.db --study solvers --solvers dlx --per-tier 2 --repeats 1").exits(0);
    let sample = desk.read("results/sample.csv");
    let rows = csv::Reader::from_reader(&sample[..]).into_deserialize();
    let rows: Vec<HashMap<String, String>> = rows.map(Result::unwrap).collect();
    assert_eq!(rows.len(), 8);
    for row in rows {
        let index = row["source_id"].parse::<usize>().unwrap() - 1;
        assert_eq!(row["puzzle"], corpus(8)[index].0);
        assert_eq!(row["ser"].parse(), Ok(difficulties(8)[index]));
        assert_eq!(row["source_rating"], "0.5");
    }
    let hash: String =
        Sha256::digest(desk.read("b.db")).iter().map(|byte| format!("{byte:02x}")).collect();
    assert!(String::from_utf8(desk.read("results/run.json")).unwrap().contains(&hash));
}

#[test]
fn one_bank_is_imported_whole_into_another() {
    let desk = Desk::new();
    desk.write("some.csv", head(3));
    desk.run("bank import --db a.db --rate some.csv").exits(0);
    desk.run("bank import --db b.db a.db").exits(0).tells("3 added");
    let export = |name| desk.run(&format!("bank export --format csv --db {name}")).exits(0).out;
    assert_eq!(export("b.db"), export("a.db"));
    desk.run("bank import --db b.db b.db").exits(0).tells("0 added, 3 already there");
}

#[test]
fn a_row_damaged_by_hand_is_one_bad_record() {
    let desk = Desk::new();
    desk.run("generate --db b.db --count 3 --size 4 --seed 1").exits(0);
    desk.sql("b.db", "UPDATE puzzles SET puzzle = '123' WHERE id = 2");
    let checked = desk.run("check b.db").exits(1).tells("b.db:2: the puzzle is damaged");
    assert_eq!(checked.lines(), ["unique", "invalid", "unique"]);
    assert_eq!(desk.run("bank export --db b.db").exits(1).tells("b.db:2").lines().len(), 2);
}

/// The fixture has rated and unrated puzzles, of three shapes, from files and from generators.
#[test]
fn the_bank_of_commit_e0e055f_opens_whole_and_takes_more() {
    let desk = Desk::new();
    desk.write("b.db", include_bytes!("../../fixtures/bank-e0e055f.db"));
    let held = include_str!("../../fixtures/bank-e0e055f.csv");
    assert_eq!(desk.run("bank export --db b.db --format csv").exits(0).out, held);
    assert_eq!(desk.run("check b.db").exits(0).lines(), ["unique"; 10]);
    desk.run("generate --seed 5 --db b.db").exits(0).tells("1 added");
    assert!(desk.run("bank export --db b.db --format csv").exits(0).out.starts_with(held));
    desk.run("bank rate --db b.db").exits(0).tells("4 rated");
}
