//! Every solver by name. A new solver is one file and one line in [`ALL`].

use std::sync::LazyLock;

use super::{
    Annealing, Backtracking, Branching, Csp, Dlx, ForkJoin, Inference, Learning, Mrv,
    ParallelCheck, Portfolio, Propagation, Simd, SolveError, Solver, Switched, ThreadPool,
    Weighted,
};
use crate::variant::MAX_SIDE;
use crate::{Feature, Puzzle, Shape, Unsupported};

/// A solver that can be asked for by name.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The name that [`find`] takes.
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Which part of the study times it by default.
    pub family: Family,
    /// Whether it uses the thread count that `build` is given. The others ignore it.
    pub threaded: bool,
    /// Whether it runs in another process, and so has no [set-up](super::Report::setup) to report.
    pub is_engine: bool,
    /// Whether it takes grids of a shape. A search of any other is an error.
    pub takes: fn(Shape) -> bool,
    /// Whether it takes pencil marks. If not, [`Solver::search`] refuses them.
    pub takes_marks: bool,
    /// The [`Solver::supported_features`] of the solver.
    pub features: &'static [Feature],
    /// Whether it can prove a solution unique. If not, [`Solver::check`] is an error.
    pub can_check: bool,
    /// Whether its reports give [guesses](super::Report::guesses).
    pub counts_guesses: bool,
    /// Whether it can tell of its steps. If not, [`Solver::trace`] is an error.
    pub can_trace: bool,
    /// Makes the solver, or says why this build or machine cannot.
    pub build: fn(threads: usize) -> Built,
}

impl Entry {
    /// This entry, for a solver whose [`Solver::supported_features`] include pencil marks.
    const fn with_marks(self) -> Entry {
        self.with_features(&[Feature::PencilMarks])
    }

    /// This entry, for a solver that supports `features`, which include pencil marks.
    const fn with_features(self, features: &'static [Feature]) -> Entry {
        Entry { takes_marks: true, features, ..self }
    }

    /// Same as [`Solver::check_support`], without building the solver.
    pub fn check_support(&self, puzzle: &Puzzle) -> Result<(), Unsupported> {
        puzzle.require_features(self.features)
    }
}

/// A solver ready to use, or the reason that it is unavailable.
pub type Built = Result<Box<dyn Solver>, SolveError>;

/// A group of solvers that are compared with one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// One thread, one puzzle at a time.
    Sequential,
    /// The parallel study's solvers, which it compares with `backtracking`.
    Parallel,
    /// Timed only when it is asked for by name.
    OnRequest,
}

/// Every solver but the [`settings`], in the order that tables and figures list them.
#[rustfmt::skip]
pub const ALL: &[Entry] = &[
    traced("backtracking", "First empty cell, digits in order", |_| Ok(Box::new(Backtracking))).with_features(Feature::ALL),
    traced("mrv", "Backtracking on the cell with the fewest candidates", |_| Ok(Box::new(Mrv))).with_features(Feature::ALL),
    traced("propagation", "Naked and hidden singles, then search", |_| Ok(Box::new(Propagation))).with_features(Feature::ALL),
    traced("dlx", "Algorithm X on dancing links", |_| Ok(Box::new(Dlx))).with_features(Dlx::FEATURES),
    Entry { counts_guesses: false, ..sequential("ilp", "A binary feasibility model, solved by HiGHS", ilp) }.with_features(Feature::ALL),
    Entry { counts_guesses: false, ..sequential("sat", "The textbook clauses, solved by CaDiCaL", sat) }.with_features(Feature::ALL),
    Entry { can_check: false, counts_guesses: false, ..sequential("annealing", "Simulated annealing by swaps within boxes; cannot `check`", |_| Ok(Box::new(Annealing::default()))) }.with_marks(),
    Entry { takes: |shape| shape == Shape::CLASSIC, ..sequential("simd", "Many search nodes at once in vector lanes; 9×9 only", |_| Ok(Box::new(Simd))) }.with_marks(),
    threaded("parallel-check", "Backtracking with the row, column and box checks in parallel", |n| Ok(Box::new(ParallelCheck::new(n)?))).with_marks(),
    threaded("thread-pool", "Backtracking with a task per branch on a shared queue", |n| Ok(Box::new(ThreadPool::new(n)?))).with_marks(),
    threaded("fork-join", "Backtracking that forks, and cancels the losing branches", |n| Ok(Box::new(ForkJoin::new(n)?))).with_marks(),
    Entry { family: Family::Parallel, is_engine: true, can_check: false, counts_guesses: false, ..sequential("prolog", "Finite-domain constraints under SWI-Prolog; needs `swipl`", prolog) },
    Entry { family: Family::OnRequest, ..sequential("weighted", "Singles, with branching that learns from conflicts", |_| Ok(Box::new(Weighted))) }.with_marks(),
    Entry { family: Family::OnRequest, ..sequential("learning", "Nogood learning guided by belief propagation, for hard large grids", |_| Ok(Box::new(Learning))) }.with_marks(),
    Entry { family: Family::OnRequest, ..threaded("portfolio", "A race of `learning` searches, one on each thread", |n| Ok(Box::new(Portfolio::new(n)?))) }.with_marks(),
    Entry { family: Family::OnRequest, takes: |shape| shape.side() <= MAX_SIDE, ..sequential("csp", "Constraint propagation and implied sums, for variants up to 16×16", |_| Ok(Box::new(Csp))) }.with_features(Feature::ALL),
];

/// An entry for each setting of [`Switched`], in the order of [`Switched::all`].
pub fn settings() -> &'static [Entry] {
    static SETTINGS: LazyLock<[[Entry; Branching::ALL.len()]; Inference::ALL.len()]> =
        LazyLock::new(|| {
            [level::<0>(), level::<1>(), level::<2>(), level::<3>(), level::<4>(), level::<5>()]
        });
    SETTINGS.as_flattened()
}

/// How the [`settings`] are named, for a list of solvers that would be too long with them all.
pub fn pattern_of_settings() -> String {
    format!(
        "INFERENCE+BRANCHING, where INFERENCE is one of {}, and BRANCHING is one of {}",
        Inference::ALL.map(Inference::name).join(", "),
        Branching::ALL.map(Branching::name).join(", ")
    )
}

/// The entry called `name`, in [`ALL`] or the [`settings`]. The error says which names there are.
pub fn find(name: &str) -> Result<&'static Entry, SolveError> {
    ALL.iter().chain(settings()).find(|entry| entry.name == name).ok_or_else(|| {
        SolveError::new(format!("there is no solver `{name}`; the solvers are {}", names(|_| true)))
    })
}

/// The entry called `name`, if it can be traced. The error says which solvers can.
pub fn find_traceable(name: &str) -> Result<&'static Entry, SolveError> {
    Some(find(name)?).filter(|entry| entry.can_trace).ok_or_else(|| {
        let names = names(|entry| entry.can_trace);
        SolveError::new(format!("`{name}` cannot be traced; the solvers that can are {names}"))
    })
}

/// The names of the entries of [`ALL`] that are `wanted`, and the pattern of the settings.
fn names(wanted: fn(&&Entry) -> bool) -> String {
    let names: Vec<&str> = ALL.iter().filter(wanted).map(|entry| entry.name).collect();
    format!("{} and {}", names.join(", "), pattern_of_settings())
}

/// The settings with the inference at this index of [`Inference::ALL`].
fn level<const INFERENCE: usize>() -> [Entry; Branching::ALL.len()] {
    [setting::<INFERENCE, 0>(), setting::<INFERENCE, 1>(), setting::<INFERENCE, 2>()]
}

/// The indices are constants because `build` is a plain function, which can capture nothing.
fn setting<const INFERENCE: usize, const BRANCHING: usize>() -> Entry {
    let name = Switched::new(Inference::ALL[INFERENCE], Branching::ALL[BRANCHING]).name();
    let summary = "One plain search, with the inference and the branching that its name gives";
    let build = |_| -> Built {
        Ok(Box::new(Switched::new(Inference::ALL[INFERENCE], Branching::ALL[BRANCHING])))
    };
    Entry { family: Family::OnRequest, ..traced(name, summary, build) }.with_marks()
}

/// A solver on one thread that takes every shape, can check and counts its guesses.
const fn sequential(name: &'static str, summary: &'static str, build: fn(usize) -> Built) -> Entry {
    Entry {
        name,
        summary,
        family: Family::Sequential,
        threaded: false,
        is_engine: false,
        takes: |_| true,
        takes_marks: false,
        features: &[],
        can_check: true,
        counts_guesses: true,
        can_trace: false,
        build,
    }
}

const fn traced(name: &'static str, summary: &'static str, build: fn(usize) -> Built) -> Entry {
    Entry { can_trace: true, ..sequential(name, summary, build) }
}

const fn threaded(name: &'static str, summary: &'static str, build: fn(usize) -> Built) -> Entry {
    Entry { family: Family::Parallel, threaded: true, ..sequential(name, summary, build) }
}

fn ilp(_threads: usize) -> Built {
    #[cfg(feature = "ilp")]
    return Ok(Box::new(super::Ilp));
    #[cfg(not(feature = "ilp"))]
    Err(SolveError::new("`ilp` is unavailable: this build leaves out the `ilp` feature and HiGHS"))
}

fn sat(_threads: usize) -> Built {
    #[cfg(feature = "sat")]
    return Ok(Box::new(super::Sat::new()?));
    #[cfg(not(feature = "sat"))]
    Err(SolveError::new(
        "`sat` is unavailable: this build leaves out the `sat` feature and CaDiCaL",
    ))
}

fn prolog(_threads: usize) -> Built {
    #[cfg(all(unix, feature = "engine"))]
    return Ok(Box::new(super::Engine::prolog()?));
    #[cfg(not(all(unix, feature = "engine")))]
    Err(SolveError::new(
        "`prolog` is unavailable: outside engines need a Unix system and the `engine` feature",
    ))
}
