//! Taking a stream in chunks whose size follows the time that they take.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// The size of the next chunk. It doubles after a quick chunk and halves after a slow one.
///
/// Large chunks make quick items cheap to hand around. Small ones let the results of slow items
/// be shown or saved as they come.
pub struct ChunkSize {
    size: usize,
    bounds: RangeInclusive<usize>,
    quick: Duration,
}

impl ChunkSize {
    /// Starts at the least of the `bounds`. A chunk is quick if it takes less than `quick`.
    pub fn new(bounds: RangeInclusive<usize>, quick: Duration) -> ChunkSize {
        ChunkSize { size: *bounds.start(), bounds, quick }
    }

    pub fn get(&self) -> usize {
        self.size
    }

    /// Notes that a chunk took this `time`.
    pub fn adapt(&mut self, time: Duration) {
        let size = if time < self.quick { self.size * 2 } else { self.size / 2 };
        self.size = size.min(*self.bounds.end()).max(*self.bounds.start());
    }
}

/// Gives `work` one chunk of `items` after another, each large enough to share among rayon's
/// threads. The first error ends it.
pub fn each_chunk<T>(
    mut items: impl Iterator<Item = T>,
    mut work: impl FnMut(Vec<T>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut size = ChunkSize::new(rayon::current_num_threads()..=8192, Duration::from_millis(250));
    loop {
        let start = Instant::now();
        let chunk: Vec<T> = items.by_ref().take(size.get()).collect();
        if chunk.is_empty() {
            return Ok(());
        }
        work(chunk)?;
        size.adapt(start.elapsed());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_doubles_and_halves_within_its_bounds() {
        let mut size = ChunkSize::new(2..=10, Duration::from_secs(5));
        let sizes = [1, 1, 1, 1, 9, 9, 9].map(|seconds| {
            size.adapt(Duration::from_secs(seconds));
            size.get()
        });
        assert_eq!(sizes, [4, 8, 10, 10, 5, 2, 2]);
    }
}
