//! `bank`, `generate --db`, and a bank as the input of other commands.

mod contents;
mod draws;
mod round_trip;
mod safety;

use std::path::PathBuf;

use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Ran, run_in};

/// A folder in which the bank is `b.db`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Ran {
        run_in(&self.0, arguments)
    }

    fn sql(&self, name: &str, sql: &str) {
        Connection::open(self.path(name)).unwrap().execute_batch(sql).unwrap();
    }

    /// The rows of `b.db` that pass `filters`.
    fn export(&self, filters: &str) -> Vec<Value> {
        let ran = self.run(&format!("bank export --db b.db --format json {filters}")).exits(0);
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
