//! Answering a stream of puzzles on every core, in input order and in bounded memory.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use anyhow::Context;
use sudoku_solvers::formats::{ReadError, Record};
use sudoku_solvers::solve::SolveError;
use sudoku_solvers::{Grid, Puzzle};

use super::exit::{Ending, tell};
use super::ordered;
use super::output::Printer;
use super::watchdog::Task;
use crate::common::Records;

/// The most puzzles in a chunk if they are answered one by one. It is small, so that a run of slow
/// puzzles after quick ones is still shared among the threads.
const CHUNK_ONE_BY_ONE: usize = 16;

/// The most puzzles in a chunk if they are answered together. Several threads take larger chunks,
/// so that they meet less often at the reader.
fn chunk_together(threads: usize) -> usize {
    if threads == 1 { 512 } else { 1024 }
}

type Entry = Result<Record, ReadError>;

/// Prints what `answer` writes for each puzzle, and `invalid` for each bad record.
///
/// An error from `answer` concerns that puzzle alone: it prints as `error`, and the others go on.
/// It works on as many threads as rayon's pool has.
pub fn run(
    records: Records,
    printer: &Printer,
    answer: impl Fn(&Record, &mut Vec<u8>) -> anyhow::Result<Ending> + Sync,
) -> anyhow::Result<Ending> {
    let threads = rayon::current_num_threads();
    let reply = |chunk: &[Entry]| Reply::to(chunk, printer, &answer);
    stream(records, true, printer, threads, CHUNK_ONE_BY_ONE, reply, |()| true)
}

/// As [`run`] for a quick `answer` that also gives a key. `keep` sees the keys in input order, and
/// an answer is printed only if it returns true.
pub fn run_keyed<K: Send>(
    records: Records,
    printer: &Printer,
    answer: impl Fn(&Record, &mut Vec<u8>) -> anyhow::Result<K> + Sync,
    keep: impl FnMut(K) -> bool + Send,
) -> anyhow::Result<Ending> {
    let reply = |chunk: &[Entry]| {
        let mut keys = Vec::with_capacity(chunk.len());
        let reply = Reply::to(chunk, printer, |record, out| {
            let start = out.len();
            let key = answer(record, out)?;
            keys.push((key, start..out.len()));
            Ok(Ending::Done)
        });
        reply.map(|Reply { text, messages, ending, .. }| Reply { text, messages, ending, keys })
    };
    let threads = rayon::current_num_threads();
    stream(records, true, printer, threads, chunk_together(threads), reply, keep)
}

/// As [`run`], on `threads` threads, where `search` answers the classic puzzles of a chunk,
/// `search_other` answers any other puzzle, and `print` writes an answer. The chunks are
/// large if a solver `prefers_batches`, and are read faster unless the records `may_pause`.
pub fn run_batches<T>(
    records: Records,
    may_pause: bool,
    printer: &Printer,
    threads: usize,
    prefers_batches: bool,
    (search, search_other): (
        impl Fn(&[&Grid]) -> Vec<Result<T, SolveError>> + Sync,
        impl Fn(&Puzzle) -> Result<T, SolveError> + Sync,
    ),
    print: impl Fn(&Record, T, &mut Vec<u8>) -> anyhow::Result<Ending> + Sync,
) -> anyhow::Result<Ending> {
    let largest_chunk = if prefers_batches { chunk_together(threads) } else { CHUNK_ONE_BY_ONE };
    let reply = |chunk: &[Entry]| {
        let classic = chunk.iter().flatten().filter_map(|record| record.puzzle.as_classic());
        let puzzles: Vec<&Grid> = classic.collect();
        let mut answers = search(&puzzles).into_iter();
        Reply::to(chunk, printer, |record, out| {
            let answer = match record.puzzle.as_classic() {
                None => search_other(&record.puzzle),
                Some(_) => answers.next().context("the solver gave no answer")?,
            };
            print(record, answer?, out)
        })
    };
    stream(records, may_pause, printer, threads, largest_chunk, reply, |()| true)
}

/// Writes the reply to one record, and tells of anything wrong with it on standard error.
pub fn respond<W: Write>(
    record: Entry,
    printer: &Printer,
    out: &mut W,
    answer: impl FnOnce(&Record, &mut W) -> anyhow::Result<Ending>,
) -> io::Result<Ending> {
    respond_with(&record, printer, out, answer, tell)
}

fn respond_with<W: Write>(
    record: &Entry,
    printer: &Printer,
    out: &mut W,
    answer: impl FnOnce(&Record, &mut W) -> anyhow::Result<Ending>,
    report: impl FnOnce(String),
) -> io::Result<Ending> {
    match record {
        Ok(record) => answer(record, out).or_else(|error| {
            let error = error.downcast::<io::Error>().map_or_else(Ok, Err)?;
            report(format!("error: the puzzle on {}: {error:#}", record.describe_location()));
            printer.status(out, Some(record), "error").map(|()| Ending::Flawed)
        }),
        Err(error) if error.is_fatal() => {
            report(format!("error: {error}"));
            Ok(Ending::Unusable)
        }
        Err(error) => {
            report(error.to_string());
            printer.status(out, None, "invalid").map(|()| Ending::Flawed)
        }
    }
}

/// A chunk's answers and error messages, kept until the chunks before it are printed.
#[derive(Default)]
struct Reply<K = ()> {
    text: Vec<u8>,
    messages: Vec<String>,
    ending: Ending,
    /// The key of each answer that has one, and its place in `text`.
    keys: Vec<(K, Range<usize>)>,
}

impl Reply {
    fn to(
        chunk: &[Entry],
        printer: &Printer,
        mut answer: impl FnMut(&Record, &mut Vec<u8>) -> anyhow::Result<Ending>,
    ) -> io::Result<Reply> {
        let mut reply = Reply::default();
        for record in chunk {
            let report = |message| reply.messages.push(message);
            reply.ending |= respond_with(record, printer, &mut reply.text, &mut answer, report)?;
        }
        Ok(reply)
    }
}

impl<K> ordered::MemorySize for Reply<K> {
    fn bytes(&self) -> usize {
        let messages: usize = self.messages.iter().map(String::capacity).sum();
        size_of::<Self>() + self.text.capacity() + messages + size_of_val(&self.keys[..])
    }
}

/// Prints the reply to each chunk, less the answers whose key it should not `keep`.
fn stream<K: Send>(
    records: Records,
    may_pause: bool,
    printer: &Printer,
    threads: usize,
    largest_chunk: usize,
    reply: impl Fn(&[Entry]) -> io::Result<Reply<K>> + Sync,
    mut keep: impl FnMut(K) -> bool + Send,
) -> anyhow::Result<Ending> {
    let records = printer.header_for(records, &mut io::stdout())?;
    let mut ending = Ending::Done;
    let print = |reply: Reply<K>| {
        reply.messages.iter().for_each(tell);
        ending |= reply.ending;
        let (mut out, mut written) = (BufWriter::new(&printer.destination), 0);
        for (key, place) in reply.keys {
            if !keep(key) {
                out.write_all(&reply.text[written..place.start])?;
                written = place.end;
            }
        }
        out.write_all(&reply.text[written..])?;
        out.flush()
    };
    let reply = |chunk: &[Entry]| {
        let _task = Task::for_chunk(chunk);
        reply(chunk)
    };
    ordered::run(records, may_pause, threads, largest_chunk, reply, print)?;
    printer.destination.finish()?;
    Ok(ending)
}
