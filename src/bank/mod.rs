//! The puzzle bank: an SQLite file of puzzles that have one solution. See `docs/toolkit.md`.
//!
//! It keeps SQLite's rollback journal, not the write-ahead log, so that a bank at rest is one file
//! that can be copied, hashed, or read on a read-only or network disk. Readers and writers then
//! take turns, and so every transaction is short: no lock is held while solving or printing.

mod draw;
mod entry;
mod filter;
mod identity;
mod isomorphs;
mod records;
mod stats;

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use rusqlite::{Connection, OpenFlags, TransactionBehavior, params, params_from_iter};
use sudoku_solvers::rate::Ser;

pub use self::entry::Entry;
pub use self::filter::Filter;
pub use self::isomorphs::Classes;
pub use self::records::{BankRecords, flatten};

/// How long to wait for another process to end its transaction.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

/// The rows that are read under one lock.
const PAGE: usize = 4096;

/// Enough cache for the index of a million puzzles, which new rows enter at random places.
const WRITER_CACHE_KIB: i64 = 128 * 1024;

/// A puzzle that is there already keeps what it has, and gains the ratings that it lacks.
const INSERT: &str = "
    INSERT INTO puzzles (puzzle, box, solution, clues, ser, source_rating, source_id, origin)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (puzzle, box) DO UPDATE
    SET ser = coalesce(ser, excluded.ser),
        source_rating = coalesce(source_rating, excluded.source_rating)
    WHERE ser IS NULL AND excluded.ser IS NOT NULL
       OR source_rating IS NULL AND excluded.source_rating IS NOT NULL";

/// An open bank.
pub struct Bank {
    connection: Connection,
    name: String,
}

/// A row's id and what it holds, or why a row that was edited by hand makes no sense.
pub type Row = (u64, Result<Entry, String>);

impl Bank {
    /// Opens the bank at `path`.
    pub fn open(path: &Path) -> anyhow::Result<Bank> {
        Bank::connect(path, false).with_context(|| path.display().to_string())
    }

    /// Opens the bank at `path`, or starts one if there is no such file or it is empty.
    pub fn open_or_create(path: &Path) -> anyhow::Result<Bank> {
        Bank::connect(path, true).with_context(|| path.display().to_string())
    }

    fn connect(path: &Path, may_create: bool) -> anyhow::Result<Bank> {
        identity::check_file(path, may_create)?;
        // Even a reader asks to write, so that it can undo the work of a writer that was killed.
        // SQLite falls back to reading if the file is protected.
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, may_create);
        // To SQLite, a relative name such as `:memory:` or `file:x` is not a file's.
        let mut connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        if may_create {
            connection.pragma_update(None, "cache_size", -WRITER_CACHE_KIB)?;
            identity::create_if_empty(&mut connection)?;
        }
        identity::check(&connection)?;
        Ok(Bank { connection, name: path.display().to_string() })
    }

    /// Commits all of `entries` or none, and gives the number that were new.
    pub fn add(&mut self, entries: &[Entry]) -> anyhow::Result<u64> {
        self.insert(entries).with_context(|| format!("cannot write to {}", self.name))
    }

    fn insert(&mut self, entries: &[Entry]) -> anyhow::Result<u64> {
        if entries.is_empty() {
            return Ok(0);
        }
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        identity::check(&transaction)?;
        let before = last_id(&transaction)?;
        let mut origins: HashMap<&str, i64> = HashMap::new();
        let mut insert = transaction.prepare(INSERT)?;
        for entry in entries {
            if !origins.contains_key(&*entry.origin) {
                origins.insert(&entry.origin, origin_id(&transaction, &entry.origin)?);
            }
            insert.execute(params![
                entry.puzzle.to_string(),
                entry.puzzle.shape().box_size(),
                entry.solution.to_string(),
                entry.puzzle.clues() as i64,
                entry.ser.map(Ser::as_f64),
                entry.source_rating,
                entry.source_id,
                origins[&*entry.origin],
            ])?;
        }
        drop(insert);
        let added = last_id(&transaction)?.abs_diff(before);
        transaction.commit()?;
        Ok(added)
    }

    /// The number of puzzles that pass `filter`.
    pub fn count(&self, filter: &Filter) -> anyhow::Result<u64> {
        let (condition, values) = filter.to_sql();
        let sql = format!("SELECT count(*) FROM puzzles WHERE {condition}");
        let count = self.connection.query_row(&sql, params_from_iter(values), |row| row.get(0));
        count.map(i64::unsigned_abs).with_context(|| self.cannot_read())
    }

    /// The rows that pass `filter`, oldest first. Rows added meanwhile are left out.
    pub fn rows(
        self,
        filter: Filter,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Row>> + Send> {
        let last = last_id(&self.connection).with_context(|| self.cannot_read())?;
        let mut after = Some(0);
        let pages = std::iter::from_fn(move || {
            let page = self.page(&filter, after.take()?, last).with_context(|| self.cannot_read());
            Some(match page {
                Ok(rows) => {
                    after = rows.get(PAGE - 1).map(|&(id, _)| id as i64);
                    rows.into_iter().map(Ok).collect()
                }
                Err(error) => vec![Err(error)],
            })
        });
        Ok(pages.flatten())
    }

    fn page(&self, filter: &Filter, after: i64, last: i64) -> rusqlite::Result<Vec<Row>> {
        let (condition, values) = filter.to_sql();
        let mut select = self.connection.prepare_cached(&format!(
            "SELECT puzzles.id, {} FROM puzzles LEFT JOIN origins ON origins.id = origin
             WHERE puzzles.id > ? AND puzzles.id <= ? AND {condition}
             ORDER BY puzzles.id LIMIT {PAGE}",
            Entry::COLUMNS
        ))?;
        let values = [after.into(), last.into()].into_iter().chain(values);
        let read = |row: &rusqlite::Row| {
            let entry = Entry::from_row(row).map_err(|error| format!("{error:#}"));
            Ok((row.get::<_, i64>(0)?.unsigned_abs(), entry))
        };
        select.query_map(params_from_iter(values), read)?.collect()
    }

    fn cannot_read(&self) -> String {
        format!("cannot read {}", self.name)
    }
}

fn last_id(connection: &Connection) -> rusqlite::Result<i64> {
    connection.query_row("SELECT coalesce(max(id), 0) FROM puzzles", [], |row| row.get(0))
}

fn origin_id(connection: &Connection, name: &str) -> rusqlite::Result<i64> {
    connection.execute("INSERT OR IGNORE INTO origins (name) VALUES (?)", [name])?;
    connection.query_row("SELECT id FROM origins WHERE name = ?", [name], |row| row.get(0))
}
