//! A quick test of which assumptions can lead anywhere by plain chains.
//!
//! Most positions within a nested search have no chain at all. This shows that from the groups
//! alone, with a bit for each assumption and no regard for the length or the route of a chain.

use crate::rate::geometry::{Candidate, Group, each};
use crate::rate::marks::Options;
use crate::vector::{Instructions, Kernel, Vector, Width};

/// The `sources` that make two candidates of one group true. Every linear chain removes one.
pub fn refuted(options: &Options, sources: &[Candidate]) -> Vec<Candidate> {
    Instructions::Best.run_on(Width::Eight, Screen { options, sources, emptied: None })
}

/// The groups in which one of `sources` may make every candidate false, in ascending order.
pub fn emptied(options: &Options, sources: &[Candidate]) -> Vec<Group> {
    let mut is_emptied = [false; Group::COUNT];
    let screen = Screen { options, sources, emptied: Some(&mut is_emptied) };
    // The screen stops following a source that it refutes.
    let is_unsure = !Instructions::Best.run_on(Width::Eight, screen).is_empty();
    let counts = |group: &Group| (is_emptied[group.index()] | is_unsure) & (options[*group] != 0);
    (0..Group::COUNT).map(Group::new).filter(counts).collect()
}

/// Assumes each of `sources` true, and follows weak and strong links to their end.
struct Screen<'a> {
    options: &'a Options,
    sources: &'a [Candidate],
    /// Where to mark the groups whose candidates some source makes false, if they are wanted.
    emptied: Option<&'a mut [bool; Group::COUNT]>,
}

impl Kernel for Screen<'_> {
    /// The sources that are refuted.
    type Output = Vec<Candidate>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Vec<Candidate> {
        let (strong, mut refuted) = (self.options.strong_links(), Vec::new());
        for sources in self.sources.chunks(32 * V::LANES) {
            let mut truths = Truths { on: [V::splat(0); _], solved: [V::splat(0); _] };
            for (lane, sources) in sources.chunks(32).enumerate() {
                let mut bit = V::lane_numbers().equals(V::splat(lane as u32)) & V::splat(1);
                for &source in sources {
                    truths.add(source, bit);
                    bit = bit << 1;
                }
            }
            for (lane, &clashes) in truths.follow(&strong).lanes().iter().enumerate() {
                refuted.extend(each(clashes).map(|bit| sources[32 * lane + bit]));
            }
            let Some(emptied) = &mut self.emptied else { continue };
            let mut all_off = [V::splat(u32::MAX); Group::COUNT];
            for candidate in self.options.candidates() {
                let off = truths.off(candidate);
                for &(group, _) in candidate.groups() {
                    all_off[group.index()] = all_off[group.index()] & off;
                }
            }
            for (is_emptied, &bits) in emptied.iter_mut().zip(&all_off) {
                *is_emptied |= !is_empty(bits);
            }
        }
        refuted
    }
}

/// What is known under each assumption, which is one bit of each vector.
struct Truths<V> {
    /// Where each candidate is true.
    on: [V; Candidate::COUNT],
    /// Where each group has a true candidate.
    solved: [V; Group::COUNT],
}

impl<V: Vector> Truths<V> {
    #[inline(always)]
    fn add(&mut self, candidate: Candidate, bits: V) {
        self.on[candidate.index()] = self.on[candidate.index()] | bits;
        for &(group, _) in candidate.groups() {
            self.solved[group.index()] = self.solved[group.index()] | bits;
        }
    }

    /// Where `candidate` is false. That can miss an assumption only after it has led to a clash.
    #[inline(always)]
    fn off(&self, candidate: Candidate) -> V {
        let mut solved = V::splat(0);
        for &(group, _) in candidate.groups() {
            solved = solved | self.solved[group.index()];
        }
        solved.without(self.on[candidate.index()])
    }

    /// Follows the `strong` links until nothing is new, and gives the assumptions with a clash.
    #[inline(always)]
    fn follow(&mut self, strong: &[[Candidate; 2]]) -> V {
        let mut clashes = V::splat(0);
        loop {
            let mut changes = V::splat(0);
            for &[a, b] in strong {
                let (off_a, off_b) = (self.off(a), self.off(b));
                let new_a = off_b.without(self.on[a.index()] | clashes);
                let new_b = off_a.without(self.on[b.index()] | clashes);
                (changes, clashes) = (changes | new_a | new_b, clashes | off_a & off_b);
                if !is_empty(new_a | new_b) {
                    self.add(a, new_a);
                    self.add(b, new_b);
                }
            }
            if is_empty(changes) {
                return clashes;
            }
        }
    }
}

#[inline(always)]
fn is_empty<V: Vector>(bits: V) -> bool {
    bits.is_zero().lane_set() == V::ALL_LANES
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::rate::marks::Marks;

    #[test]
    fn every_path_screens_as_the_portable_one_does() {
        let (mut refutations, mut emptied_groups) = (0, 0);
        for row in include_str!("../../../../data/corpus.csv").lines().skip(1).step_by(20) {
            let puzzle: Grid = row.split(',').nth(1).unwrap().parse().unwrap();
            let options = &Marks::new(puzzle.as_9x9().unwrap()).options;
            let [portable, others @ ..] =
                [Instructions::Portable, Instructions::UpToAvx2, Instructions::Best].map(|path| {
                    let (sources, mut emptied) = (&options.candidates(), [false; Group::COUNT]);
                    let screen = Screen { options, sources, emptied: Some(&mut emptied) };
                    (path.run_on(Width::Eight, screen), emptied)
                });
            assert!(others.iter().all(|other| *other == portable), "{puzzle}");
            refutations += portable.0.len();
            emptied_groups +=
                (0..Group::COUNT).filter(|&at| portable.1[at] && options.0[at] != 0).count();
        }
        assert!(refutations > 0 && emptied_groups > 0);
    }
}
