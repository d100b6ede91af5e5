//! A parallel map over chunks of a stream that keeps their order.
//!
//! Each worker reads a chunk, works on it and writes whatever is next in line, so reading and
//! writing overlap with the others' work and one worker keeps to one core. The workers are not
//! rayon's, because they block, and the work itself may need rayon's pool.

use std::collections::BTreeMap;
use std::io;
use std::iter::Fuse;
use std::mem::DropGuard;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::common::{ChunkSize, lock};

/// About how long a chunk should take. It is short, so that slow answers appear one by one and no
/// worker is left with a long job at the end.
const QUICK: Duration = Duration::from_millis(2);

/// How long a chunk waits for more input before it is worked on as it is.
const INPUT_WAIT: Duration = Duration::from_millis(10);

/// The bytes of results that may wait behind a slow chunk before reading pauses.
const BACKLOG: usize = 8 << 20;

/// A result that knows roughly how much memory it holds.
pub trait MemorySize {
    fn bytes(&self) -> usize;
}

/// Calls `work` on chunks of up to `largest_chunk` items, and `emit` on the results in order.
/// The first error from either ends the run. If the items `may_pause`, as those from a pipe may,
/// a chunk does not wait long to be filled.
pub fn run<T: Send, R: MemorySize + Send>(
    items: impl Iterator<Item = T> + Send,
    may_pause: bool,
    threads: usize,
    largest_chunk: usize,
    work: impl Fn(&[T]) -> io::Result<R> + Sync,
    emit: impl FnMut(R) -> io::Result<()> + Send,
) -> io::Result<()> {
    let pipeline = &Pipeline {
        items: Mutex::new(items.fuse()),
        filling: Mutex::new(Filling { number: 0, items: Vec::new() }),
        may_pause,
        largest_chunk,
        work,
        results: Mutex::new(Results {
            emit,
            next: 0,
            waiting: BTreeMap::new(),
            bytes: 0,
            error: None,
        }),
        drained: Condvar::new(),
    };
    thread::scope(|scope| {
        let (_alive, ended) = mpsc::channel();
        let mut spawned =
            thread::Builder::new().spawn_scoped(scope, move || pipeline.watch(&ended));
        for _ in 1..threads {
            let worker = || thread::Builder::new().spawn_scoped(scope, || pipeline.work_through());
            spawned = spawned.and_then(|_| worker());
        }
        match spawned {
            Ok(_) => pipeline.work_through(),
            Err(error) => {
                pipeline.fail(io::Error::other(format!("cannot start a thread: {error}")))
            }
        }
    });
    lock(&pipeline.results).error.take().map_or(Ok(()), Err)
}

struct Pipeline<I: Iterator, R, W, E> {
    /// Held by the worker whose turn it is to read, even while it waits for input.
    items: Mutex<Fuse<I>>,
    filling: Mutex<Filling<I::Item>>,
    may_pause: bool,
    largest_chunk: usize,
    work: W,
    results: Mutex<Results<R, E>>,
    /// Signalled when the backlog shrinks or the run fails.
    drained: Condvar,
}

/// The chunk that is being read.
struct Filling<T> {
    number: u64,
    items: Vec<T>,
}

impl<T> Filling<T> {
    /// Swaps the items into the empty `chunk` and returns its number, if there are any.
    fn close(&mut self, chunk: &mut Vec<T>) -> Option<u64> {
        if self.items.is_empty() {
            return None;
        }
        std::mem::swap(&mut self.items, chunk);
        self.number += 1;
        Some(self.number - 1)
    }
}

/// The results that wait for their turn.
struct Results<R, E> {
    emit: E,
    next: u64,
    waiting: BTreeMap<u64, R>,
    bytes: usize,
    error: Option<io::Error>,
}

impl<I, R, W, E> Pipeline<I, R, W, E>
where
    I: Iterator,
    R: MemorySize,
    W: Fn(&[I::Item]) -> io::Result<R>,
    E: FnMut(R) -> io::Result<()>,
{
    /// Reads and works on chunks until the stream ends.
    fn work_through(&self) {
        let _guard = DropGuard::new(self, Self::fail_on_panic);
        let (mut chunk, mut size) = (Vec::new(), ChunkSize::new(1..=self.largest_chunk, QUICK));
        while self.wait_for_room() {
            let Some(number) = self.read(size.get(), &mut chunk) else { return };
            let start = Instant::now();
            self.process(number, &mut chunk);
            size.adapt(start.elapsed());
        }
    }

    /// Takes over a chunk whose reader is waiting for input, until `ended` is disconnected.
    /// Whoever feeds the stream may be waiting for those answers before sending more.
    fn watch(&self, ended: &Receiver<()>) {
        let _guard = DropGuard::new(self, Self::fail_on_panic);
        let (mut chunk, mut seen) = (Vec::new(), None);
        while ended.recv_timeout(INPUT_WAIT) == Err(RecvTimeoutError::Timeout) {
            let mut filling = lock(&self.filling);
            let is_stale = seen.replace(filling.number) == Some(filling.number);
            if is_stale && let Some(number) = filling.close(&mut chunk) {
                drop(filling);
                self.process(number, &mut chunk);
            }
        }
    }

    /// Whether the run goes on.
    fn wait_for_room(&self) -> bool {
        let is_full =
            |results: &mut Results<R, E>| results.bytes > BACKLOG && results.error.is_none();
        let results = self.drained.wait_while(lock(&self.results), is_full);
        results.is_ok_and(|results| results.error.is_none())
    }

    /// Reads `size` items, and closes the chunk with those that [`watch`](Self::watch) has left.
    fn read(&self, size: usize, chunk: &mut Vec<I::Item>) -> Option<u64> {
        let mut items = lock(&self.items);
        // Both are empty. The worker's own buffer is used, as it is in that core's cache.
        std::mem::swap(&mut lock(&self.filling).items, chunk);
        if !self.may_pause {
            // One lock for the chunk, since a lock for each item would slow easy puzzles.
            let mut filling = lock(&self.filling);
            filling.items.extend(items.by_ref().take(size));
            return filling.close(chunk);
        }
        for (item, count) in items.by_ref().zip(1..) {
            let mut filling = lock(&self.filling);
            filling.items.push(item);
            if count == size {
                return filling.close(chunk);
            }
        }
        lock(&self.filling).close(chunk)
    }

    fn process(&self, number: u64, chunk: &mut Vec<I::Item>) {
        let result = (self.work)(chunk);
        chunk.clear();
        if let Err(error) = result.and_then(|result| self.deliver(number, result)) {
            self.fail(error);
        }
    }

    fn deliver(&self, number: u64, result: R) -> io::Result<()> {
        let results = &mut *lock(&self.results);
        results.bytes += result.bytes();
        results.waiting.insert(number, result);
        let was_full = results.bytes > BACKLOG;
        while let Some(result) = results.waiting.remove(&results.next) {
            results.bytes -= result.bytes();
            (results.emit)(result)?;
            results.next += 1;
        }
        if was_full {
            self.drained.notify_all();
        }
        Ok(())
    }

    /// Ends the run if this thread is panicking, so that no other thread waits for it for ever.
    fn fail_on_panic(&self) {
        if thread::panicking() {
            self.fail(io::Error::other("a worker panicked"));
        }
    }

    fn fail(&self, error: io::Error) {
        lock(&self.results).error.get_or_insert(error);
        self.drained.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    /// Every item claims a megabyte.
    impl MemorySize for Vec<usize> {
        fn bytes(&self) -> usize {
            self.len() << 20
        }
    }

    fn copy(chunk: &[usize]) -> io::Result<Vec<usize>> {
        Ok(chunk.to_vec())
    }

    #[test]
    fn results_keep_their_order_however_long_each_takes() {
        let work = |chunk: &[usize]| {
            thread::sleep(Duration::from_micros(chunk[0] as u64 * 7919 % 3000));
            copy(chunk)
        };
        for (threads, may_pause) in [(1, true), (2, true), (5, true), (1, false), (5, false)] {
            let mut all = Vec::new();
            run(0..500, may_pause, threads, 8, work, |result| {
                all.extend(result);
                Ok(())
            })
            .unwrap();
            assert_eq!(all, (0..500).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_feeder_that_waits_for_each_answer_gets_it() {
        let (feed, items) = mpsc::channel();
        feed.send(0).unwrap();
        let (mut feed, mut last) = (Some(feed), 0);
        let emit = |result: Vec<usize>| {
            last = result[0];
            feed = feed.take().filter(|feed| last < 10 && feed.send(last + 1).is_ok());
            Ok(())
        };
        run(items.into_iter(), true, 2, 64, copy, emit).unwrap();
        assert_eq!(last, 10);
    }

    #[test]
    fn reading_pauses_behind_a_slow_chunk_and_an_error_ends_an_endless_stream() {
        let read = AtomicUsize::new(0);
        let items = std::iter::repeat_with(|| read.fetch_add(1, SeqCst));
        let work = |chunk: &[usize]| {
            thread::sleep(Duration::from_millis(if chunk[0] == 0 { 200 } else { 0 }));
            copy(chunk)
        };
        let ended = run(items, true, 3, 1, work, |_| Err(io::ErrorKind::BrokenPipe.into()));
        assert_eq!(ended.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
        assert!(read.into_inner() < 20);
    }

    #[test]
    #[should_panic(expected = "panicked")]
    fn a_panic_does_not_leave_the_others_waiting() {
        let work =
            |chunk: &[usize]| if chunk[0] == 5 { panic!("it panicked") } else { copy(chunk) };
        let _ = run(0.., true, 3, 1, work, |_| Ok(()));
    }
}
