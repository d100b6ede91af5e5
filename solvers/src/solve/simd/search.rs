//! The search: the trees of any number of boards, explored together with one node to a lane.
//!
//! A vector has sixteen lanes with AVX-512 (which needs VBMI2 and VPOPCNTDQ), and otherwise eight.
//! All lanes execute the same instructions, whether their nodes come from one puzzle or many. Idle
//! lanes try alternatives speculatively, so the guess count can exceed that of a depth-first
//! search.

use std::cell::Cell;

use super::bitboard::Bitboard;
use super::branch::{FEW_BLANKS, choose, split};
use super::pack::{NodeStack, Pack};
use super::roots::Roots;
use super::sweep::sweep;
use crate::support::bits;
use crate::vector::{Kernel, LaneSet, Vector};
use crate::{Deadline, Expired};

/// When the search of one board stops.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// It has its answer with this many solutions.
    pub solutions: u32,
    /// It gives up rather than guess more often than this.
    pub guesses: u64,
}

/// The result of searching one board.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchResult {
    /// The solutions seen, up to the limit.
    pub solutions: u32,
    /// The first of them, if there is one.
    pub first: Bitboard,
    pub guesses: u64,
    /// The number of blank cells in the root.
    pub blanks: u32,
    /// Whether the guess limit left part of the tree unsearched.
    pub out_of_guesses: bool,
}

impl SearchResult {
    /// Whether `solutions` is the true number, as far as `limits` asks for it.
    pub fn is_final(&self, limits: Limits) -> bool {
        !self.out_of_guesses || self.solutions == limits.solutions
    }

    /// Notes a `solution`, and counts it unless there are `limit` already.
    #[inline(always)]
    pub fn add_solution(&mut self, limit: u32, solution: Bitboard) {
        if self.solutions == 0 {
            self.first = solution;
        }
        self.solutions = limit.min(self.solutions + 1);
    }
}

/// The search of several boards. Each node carries the number of its tree: the index of its root.
///
/// Sweeping and branching each work on a full pack whenever there are nodes enough, because nodes
/// wait in stacks:
///
/// ```text
///  roots ──▶ ready ──▶ sweep ──▶ stalled ─▶ branch
///             ▲  ▲       ╰─▶ dead or solved  │  │
///             │  ╰────── the guess ──────────╯  │
///             ╰───────── postponed ◀────────────╯ its alternative
/// ```
pub struct LaneSearch<'a> {
    pub roots: Roots<'a>,
    /// The nodes that an earlier search of the only root left open. If any, the search starts there.
    pub open: &'a [Bitboard],
    /// One for each root. It starts empty, or with the work of that earlier search.
    pub results: &'a mut [SearchResult],
    pub limits: Limits,
    pub deadline: &'a Deadline,
}

/// The nodes that are not being swept.
#[derive(Default)]
struct Stacks {
    /// To be swept next.
    ready: NodeStack,
    /// Swept until no more cells were decided.
    stalled: NodeStack,
    /// The alternatives to guesses. They wait longest, since they may never be needed.
    postponed: NodeStack,
    /// How many roots have been pushed to `ready`.
    started: usize,
}

thread_local! {
    /// Kept for the next search on this thread, since allocating costs more than an easy puzzle.
    static SPARE_STACKS: Cell<Stacks> = Cell::default();
}

impl Kernel for LaneSearch<'_> {
    type Output = Result<(), Expired>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Result<(), Expired> {
        let mut stacks = SPARE_STACKS.try_with(Cell::take).unwrap_or_default();
        for node in self.open {
            stacks.postponed.push_board(node, 0);
            stacks.started = 1;
        }
        let ended = self.explore::<V>(&mut stacks);
        for stack in [&mut stacks.ready, &mut stacks.stalled, &mut stacks.postponed] {
            stack.clear();
        }
        let _ = SPARE_STACKS.try_with(|spare| spare.set(Stacks { started: 0, ..stacks }));
        ended
    }
}

impl LaneSearch<'_> {
    /// Sweeps until every tree is exhausted. A lane is refilled once its node dies or stalls.
    ///
    /// A node is branched on only when a sweep decides no more cells. Guessing sooner was about 5%
    /// faster on puzzles with many solutions, and slower on all others.
    #[inline(always)]
    fn explore<V: Vector>(&mut self, stacks: &mut Stacks) -> Result<(), Expired> {
        let mut watch = self.deadline.watch();
        let mut pack = Pack::<V>::idle();
        let mut busy: LaneSet = 0;
        let mut undecided = V::splat(0);
        loop {
            watch.tick()?;
            self.refill::<V>(stacks, V::LANES - busy.count_ones() as usize);
            let fresh = stacks.ready.pop(&mut pack, V::ALL_LANES & !busy);
            busy |= fresh;
            if busy == 0 || self.is_answered() {
                return Ok(());
            }
            let swept = sweep(&mut pack);
            busy &= !swept.dead;
            let stalled = swept.undecided.equals(undecided).lane_set() & busy & !fresh;
            let solved = stalled & swept.undecided.is_zero().lane_set();
            self.record(&pack, solved);
            stacks.stalled.push(&pack, stalled & !solved);
            busy &= !stalled;
            undecided = swept.undecided;
        }
    }

    /// Whether there is only one tree, and it has reached its limit of solutions.
    fn is_answered(&self) -> bool {
        matches!(&*self.results, [only] if only.solutions == self.limits.solutions)
    }

    /// Makes `wanted` nodes ready, or as many as there are.
    ///
    /// The puzzles of a batch advance in rounds: all are swept until they stall, and then all make
    /// a guess. Each puzzle's alternatives then lie far apart in their stack, so one is searched
    /// before the next is taken. With many solutions the first is often enough, which saves a fifth
    /// of the sweeps. Any other search goes deep first, and branches as soon as a pack has stalled.
    #[inline(always)]
    fn refill<V: Vector>(&mut self, stacks: &mut Stacks, wanted: usize) {
        let is_batch = matches!(self.roots, Roots::Puzzles(_));
        let most_stalled = if is_batch { usize::MAX } else { V::LANES };
        while stacks.ready.len() < wanted || stacks.stalled.len() >= most_stalled {
            if stacks.stalled.len() < most_stalled && stacks.started < self.roots.len() {
                self.start::<V>(stacks);
            } else if stacks.stalled.len() < V::LANES && stacks.postponed.len() > 0 {
                self.resume::<V>(stacks);
            } else if stacks.stalled.len() > 0 {
                for _ in 0..(stacks.stalled.len() / V::LANES).max(1) {
                    self.branch::<V>(stacks);
                }
            } else {
                break;
            }
        }
    }

    /// Makes up to a pack of roots ready.
    #[inline(always)]
    fn start<V: Vector>(&mut self, stacks: &mut Stacks) {
        let (first, count) = (stacks.started, V::LANES.min(self.roots.len() - stacks.started));
        let mut pack = self.roots.part(first..first + count).pack::<V>();
        pack.trees = V::lane_numbers().plus(V::splat(first as u32));
        // No digit has been ruled out yet, so the cells that can hold the first two are the blanks.
        let mut blanks = V::splat(0);
        for k in 0..3 {
            blanks = blanks.plus((pack.digits[0][k] & pack.digits[1][k]).count_ones());
        }
        for (result, &blanks) in self.results[first..][..count].iter_mut().zip(blanks.lanes()) {
            result.blanks = blanks;
        }
        stacks.ready.push(&pack, V::ALL_LANES >> (V::LANES - count));
        stacks.started += count;
    }

    /// Takes up to a pack of postponed nodes, and makes ready those whose tree still needs them.
    #[inline(always)]
    fn resume<V: Vector>(&self, stacks: &mut Stacks) {
        let is_needed = |_, tree: usize| self.results[tree].solutions < self.limits.solutions;
        if let Some((pack, needed)) = stacks.postponed.pop_pack::<V>(is_needed) {
            stacks.ready.push(&pack, needed);
        }
    }

    /// Notes the solutions in the lanes `solved`.
    #[inline(always)]
    fn record<V: Vector>(&mut self, pack: &Pack<V>, solved: LaneSet) {
        for lane in bits(solved) {
            let result = &mut self.results[pack.trees.lanes()[lane] as usize];
            result.add_solution(self.limits.solutions, pack.board(lane));
        }
    }

    /// Takes up to a pack of stalled nodes, and splits those whose tree still needs them.
    #[inline(always)]
    fn branch<V: Vector>(&mut self, stacks: &mut Stacks) {
        let (results, limits, mut scored) = (&mut *self.results, self.limits, 0);
        let goes_on = |lane: usize, tree: usize| {
            let result = &mut results[tree];
            result.out_of_guesses |= result.guesses == limits.guesses;
            let goes_on = !result.out_of_guesses & (result.solutions < limits.solutions);
            result.guesses += u64::from(goes_on);
            scored |= LaneSet::from(result.blanks > FEW_BLANKS) << lane;
            goes_on
        };
        if let Some((mut pack, needed)) = stacks.stalled.pop_pack::<V>(goes_on) {
            let cell = choose(&pack, V::outside(scored & needed));
            let alternatives = split(&mut pack, cell);
            stacks.postponed.push(&alternatives, needed);
            stacks.ready.push(&pack, needed);
        }
    }
}
