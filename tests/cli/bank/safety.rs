//! Nothing is lost: not to the wrong file, a second writer or a kill.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};
use std::process::Child;
use std::time::Duration;

use rusqlite::Connection;

use super::Desk;
use crate::harness::{command, corpus};

impl Desk {
    fn start(&self, arguments: &str) -> Child {
        command(arguments).current_dir(&self.0).spawn().unwrap()
    }

    /// The puzzles of `b.db`, which must be sound and hold none twice.
    fn puzzles(&self) -> HashSet<String> {
        let exported = self.run("bank export --db b.db").exits(0);
        let bank = Connection::open(self.path("b.db")).unwrap();
        let health: String =
            bank.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(health, "ok");
        let puzzles: HashSet<String> = exported.out.lines().map(str::to_owned).collect();
        assert_eq!(puzzles.len(), exported.lines().len());
        puzzles
    }
}

#[test]
fn what_is_not_our_bank_is_refused_untouched() {
    let desk = Desk::new();
    desk.run("generate --db newer.db").exits(0);
    desk.sql("newer.db", "PRAGMA user_version = 2");
    desk.sql("foreign.db", "PRAGMA journal_mode = WAL; CREATE TABLE puzzles (puzzle)");
    desk.write("text.db", corpus(1)[0].0);
    for (name, words) in [
        ("newer.db", "schema version 2"),
        ("foreign.db", "not a sudoku-lab puzzle bank"),
        ("text.db", "nor any SQLite database"),
    ] {
        let before = desk.read(name);
        for verb in ["generate", "bank import text.db", "bank rate", "bank export", "bank stats"] {
            desk.run(&format!("{verb} --db {name}")).exits(2).tells(name).tells(words);
        }
        assert_eq!(desk.read(name), before);
    }
    desk.run("solve newer.db").exits(2).tells("newer.db: this bank has schema version 2");
    desk.run("solve foreign.db").exits(2).tells("not a sudoku-lab puzzle bank");
    desk.run("bank stats --db absent.db").exits(2).tells("absent.db");
    desk.run("generate --db absent/b.db").exits(2).tells("no such folder");
    desk.run("generate --db .").exits(2).tells("must be an ordinary file");
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 3);
}

#[test]
fn a_bank_cut_short_is_an_error() {
    let desk = Desk::new();
    desk.run("generate --db b.db --count 500 --size 6").exits(0);
    let whole = desk.read("b.db");
    for length in [50, 4096, whole.len() / 2] {
        desk.write("cut.db", &whole[..length]);
        desk.run("check cut.db").exits(2).tells("cut.db");
        desk.run("bank stats --db cut.db").exits(2).tells("cut.db");
    }
}

#[cfg(unix)]
#[test]
fn a_name_that_is_special_to_sqlite_is_just_a_file() {
    let desk = Desk::new();
    for name in [":memory:", "file:b.db?mode=memory"] {
        let made = desk.run(&format!("generate --db {name}")).exits(0);
        assert_eq!(desk.run(&format!("bank export --db {name}")).exits(0).out, made.out);
    }
}

#[test]
fn writers_at_once_lose_nothing_and_repeat_nothing() {
    let desk = Desk::new();
    let generate =
        |seed| desk.run(&format!("generate --db b.db --size 6 --count 2000 --seed {seed}"));
    let runs = std::thread::scope(|scope| {
        [1, 1, 2, 3]
            .map(|seed| scope.spawn(move || generate(seed)))
            .map(|writer| writer.join().unwrap())
    });
    let runs = runs.map(|ran| ran.exits(0));
    let printed: HashSet<String> =
        runs.iter().flat_map(|ran| ran.out.lines()).map(Into::into).collect();
    assert_eq!(desk.puzzles(), printed);
    let added = |err: &str| err.split(' ').nth(1).unwrap().parse::<usize>().unwrap();
    assert_eq!(runs.iter().map(|ran| added(&ran.err)).sum::<usize>(), printed.len());
}

#[test]
fn a_stalled_reader_does_not_hold_up_a_writer() {
    let desk = Desk::new();
    desk.run("generate --db b.db --size 6 --count 5000 --seed 1").exits(0);
    let mut reader = desk.start("bank export --db b.db --format json");
    let mut lines = BufReader::new(reader.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    desk.run("generate --db b.db --seed 1").exits(0).tells("1 added");
    assert_eq!(lines.count(), 4999);
    assert!(reader.wait().unwrap().success());
}

#[test]
fn a_kill_in_mid_write_loses_nothing_committed() {
    let desk = Desk::new();
    let first = desk.run("generate --db b.db --count 50 --seed 0").exits(0);
    let mut committed: HashSet<String> = first.out.lines().map(Into::into).collect();
    let (journal, mut caught) = (desk.path("b.db-journal"), 0);
    // The journal exists only within a transaction, so one that is left behind shows a hit.
    for seed in 1..=200 {
        let mut writer =
            desk.start(&format!("generate --db b.db --size 6 --count 9999999 --seed {seed}"));
        let mut out = BufReader::new(writer.stdout.take().unwrap());
        let mut printed = String::new();
        out.read_line(&mut printed).unwrap();
        let rest = std::thread::spawn(move || out.read_to_string(&mut printed).map(|_| printed));
        std::thread::sleep(Duration::from_millis(10));
        while !journal.exists() {
            assert!(writer.try_wait().unwrap().is_none(), "the writer ended by itself");
            std::thread::yield_now();
        }
        writer.kill().unwrap();
        writer.wait().unwrap();
        caught += usize::from(journal.exists());
        let printed = rest.join().unwrap().unwrap();
        committed.extend(printed.lines().filter(|line| line.len() == 36).map(Into::into));
        assert!(desk.puzzles().is_superset(&committed));
        if caught == 3 {
            return;
        }
    }
    panic!("only {caught} kills fell within a transaction");
}
