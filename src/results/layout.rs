//! The files of each study. `docs/results.md` says what their columns mean.
//!
//! A measured file shows fields of a [`Case`](super::Case) and a [`Measurement`]. A summary shows
//! those of the analysis's `Standing`, and a file of pairs those of its `Pair`. A column that is
//! added later goes last, and older files are read without it.

use super::measurement::Measurement;
use super::table::Table;

#[derive(Clone)]
pub struct Layout {
    /// What the analysis and the report know the study by.
    pub name: &'static str,
    /// A row for each case, written when the sample is drawn.
    pub cases: Option<Table>,
    /// Whether that file holds only this shard's cases, and not those of all shards.
    pub cases_are_dealt: bool,
    /// A row for each timed run, in the order of measuring.
    pub runs: Table,
    /// A row for each case and contestant, made of its repeats.
    pub timings: Table,
    pub extracts: &'static [Extract],
    /// A row for each group and contestant.
    pub summary: Option<Table>,
    /// A row for each two contestants: in all the cases if they are pooled, or else in each group.
    /// Two studies may share this file.
    pub pairs: Option<Table>,
    /// Whether the groups are also analysed together, under the name `all`.
    pub is_pooled: bool,
}

/// One field of the measurements, in files of its own that have only the rows in which it is filled.
pub struct Extract {
    pub runs: Table,
    pub timings: Table,
    pub is_filled: fn(&Measurement) -> bool,
}

impl Layout {
    /// The usual files: `NAME_runs.csv`, `NAME.csv`, `NAME_summary.csv` and `NAME_pairs.csv`.
    pub fn standard(name: &'static str) -> Layout {
        let table =
            |end, columns| Table { name: format!("results/{name}{end}.csv").into(), columns };
        Layout {
            summary: Some(table(
                "_summary",
                "group,solver,n,solved,median_ns,par2_ns,median_low_ns,median_high_ns,censored,rank,limit_ns,setup_ns,guesses,clock,unranked",
            )),
            pairs: Some(table("_pairs", PAIR_COLUMNS)),
            ..Layout::new(
                name,
                table("_runs", RUN_COLUMNS),
                table(
                    "",
                    "case,group,solver,status,median_ns=time_ns,min_ns,max_ns,repeats,limit_ns,setup_ns,guesses,nodes,clock,puzzle",
                ),
            )
        }
    }

    /// Whether its contestants are solvers, and not ways to count or to generate.
    pub fn times_solvers(&self) -> bool {
        self.summary.is_some() || self.cases.is_some()
    }

    fn new(name: &'static str, runs: Table, timings: Table) -> Layout {
        let (cases, summary, pairs) = (None, None, None);
        let (cases_are_dealt, is_pooled) = (false, false);
        Layout {
            name,
            cases,
            cases_are_dealt,
            runs,
            timings,
            extracts: &[],
            summary,
            pairs,
            is_pooled,
        }
    }
}

const CASE_COLUMNS: &str = "case,group,puzzle,solution,unique,box";
const RUN_COLUMNS: &str = "case,method=solver,threads,repeat,status,time_ns,guesses,nodes,wall_ns,detail,clock,pipe_ns,ping_ns,reference_ns,setup_ns";
const PAIR_COLUMNS: &str = "suite=group,first,second,n,ratio,ratio_low,ratio_high,wins,p_value,p_uncorrected,losses,censored,first_clock,second_clock,bound";
const MEMORY_COLUMNS: &str = "case,suite=group,solver,status,peak_bytes,detail";

const PAIRS: Table = Table::new("results/pairs.csv", PAIR_COLUMNS);

pub const SAMPLE: Table = Table::new(
    "results/sample.csv",
    "puzzle_id=case,puzzle,solution,clues,tier=group,ser,source_rating,tiered_by,unique,box,source_id",
);
pub const SUITE_PUZZLES: Table = Table::new("results/suite_puzzles.csv", CASE_COLUMNS);
pub const SCALING_BOARDS: Table = Table::new("results/scaling_boards.csv", CASE_COLUMNS);
pub const PARALLEL_BOARDS: Table = Table::new("results/parallel_boards.csv", CASE_COLUMNS);

pub fn solvers() -> Layout {
    Layout {
        cases: Some(SAMPLE),
        cases_are_dealt: true,
        summary: Some(Table::new(
            "results/summary.csv",
            "solver,tier=group,n,solved,mean_ns,std_ns,median_ns,max_ns,median_low_ns,median_high_ns,clock,par2_ns,censored,rank,unranked",
        )),
        pairs: Some(Table::new("results/tier_pairs.csv", PAIR_COLUMNS)),
        is_pooled: true,
        ..Layout::new(
            "solvers",
            Table::new(
                "results/solver_runs.csv",
                "puzzle_id=case,solver,repeat,status,time_ns,guesses,nodes,wall_ns,detail,clock,pipe_ns,ping_ns,reference_ns,setup_ns",
            ),
            Table::new(
                "results/solvers.csv",
                "puzzle_id=case,solver,tier=group,ser,source_rating,clues,status,median_ns=time_ns,min_ns,max_ns,guesses,tiered_by,clock,limit_ns,setup_ns",
            ),
        )
    }
}

pub fn isomorphs() -> Layout {
    Layout {
        cases: Some(SAMPLE),
        cases_are_dealt: true,
        ..Layout::new(
            "isomorphs",
            Table::new(
                "results/isomorph_runs.csv",
                "puzzle_id=case,isomorph,solver,repeat,status,time_ns,guesses,nodes,wall_ns,detail,clock,pipe_ns,ping_ns,reference_ns",
            ),
            Table::new(
                "results/isomorphs.csv",
                "puzzle_id=case,isomorph,solver,tier=group,status,median_ns=time_ns,min_ns,max_ns,guesses,puzzle,clock",
            ),
        )
    }
}

static SETUP_AND_MEMORY: [Extract; 2] = [
    Extract {
        runs: Table::new(
            "results/setup_runs.csv",
            "case,method=solver,threads,repeat,status,time_ns=setup_ns,guesses,nodes,wall_ns,detail,clock",
        ),
        timings: Table::new(
            "results/setup.csv",
            "case,suite=group,solver,status,median_ns=setup_ns",
        ),
        is_filled: |measured| measured.setup_ns.is_some(),
    },
    Extract {
        runs: Table::new("results/memory_runs.csv", MEMORY_COLUMNS),
        timings: Table::new("results/memory.csv", MEMORY_COLUMNS),
        is_filled: |measured| measured.peak_bytes.is_some(),
    },
];

pub fn suites() -> Layout {
    Layout {
        cases: Some(SUITE_PUZZLES),
        extracts: &SETUP_AND_MEMORY,
        summary: Some(Table::new(
            "results/suite_summary.csv",
            "suite=group,solver,n,solved,median_ns,par2_ns,median_low_ns,median_high_ns,censored,rank,limit_ns,setup_ns,nodes,node_ns,peak_bytes,clock,guesses,unranked",
        )),
        pairs: Some(PAIRS),
        ..Layout::new(
            "suites",
            Table::new(
                "results/suite_runs.csv",
                "case,method=solver,threads,repeat,status,time_ns,guesses,nodes,wall_ns,detail,clock,pipe_ns,ping_ns,reference_ns,setup_ns,peak_bytes",
            ),
            Table::new(
                "results/suites.csv",
                "case,suite=group,solver,clues,status,median_ns=time_ns,min_ns,max_ns,repeats,limit_ns,guesses,nodes,clock,puzzle",
            ),
        )
    }
}

pub fn throughput() -> Layout {
    Layout {
        cases: Some(SUITE_PUZZLES),
        pairs: Some(PAIRS),
        ..Layout::new(
            "throughput",
            Table::new(
                "results/throughput_runs.csv",
                "suite=case,solver,repeat,status,puzzles,wall_ns,startup_ns,time_ns,detail,reference_ns",
            ),
            Table::new(
                "results/throughput.csv",
                "suite=case,solver,status,puzzles,startup_ns,per_puzzle_ns=time_ns,min_ns,max_ns,puzzles_per_second,clock",
            ),
        )
    }
}

pub fn ablation() -> Layout {
    Layout {
        cases: Some(SUITE_PUZZLES),
        summary: Some(Table::new(
            "results/ablation.csv",
            "suite=group,inference,branching,n,solved,median_guesses=guesses,median_ns,median_low_ns,median_high_ns,censored,rank,solver",
        )),
        pairs: Some(Table::new("results/ablation_pairs.csv", PAIR_COLUMNS)),
        ..Layout::new(
            "ablation",
            Table::new(
                "results/ablation_runs.csv",
                "case,solver,repeat,status,time_ns,guesses,nodes,wall_ns,detail,reference_ns",
            ),
            Table::new(
                "results/ablation_times.csv",
                "case,suite=group,solver,status,median_ns=time_ns,repeats,limit_ns,guesses,nodes",
            ),
        )
    }
}

pub fn scaling() -> Layout {
    Layout {
        cases: Some(SCALING_BOARDS),
        summary: Some(Table::new(
            "results/scaling.csv",
            "size,given_percent,solver,n,solved,median_ns,par2_ns,median_low_ns,median_high_ns,censored,limit_ns,clock,rank,unranked",
        )),
        ..Layout::new(
            "scaling",
            Table::new("results/scaling_runs.csv", RUN_COLUMNS),
            Table::new(
                "results/scaling_times.csv",
                "case,size,given_percent,solver,status,median_ns=time_ns,repeats,limit_ns,guesses,nodes,clock,setup_ns",
            ),
        )
    }
}

pub fn parallel() -> Layout {
    Layout {
        cases: Some(PARALLEL_BOARDS),
        cases_are_dealt: true,
        summary: Some(Table::new(
            "results/parallel_summary.csv",
            "group,method=solver,threads,n,solved,median_ns,speedup,work_ratio,rate_speedup,total_speedup,slower,clock,censored",
        )),
        is_pooled: true,
        ..Layout::new(
            "parallel",
            Table::new("results/parallel_runs.csv", RUN_COLUMNS),
            Table::new(
                "results/parallel.csv",
                "case,group,clues,method=solver,threads,status,median_ns=time_ns,min_ns,max_ns,nodes,speedup,work_ratio,rate_speedup,clock,limit_ns",
            ),
        )
    }
}

pub fn enumeration() -> Layout {
    Layout::new(
        "enumeration",
        Table::new(
            "results/enumeration_runs.csv",
            "board=case,method=solver,threads,repeat,status,time_ns,solutions,detail",
        ),
        Table::new(
            "results/enumeration.csv",
            "board=case,empty_cells,search_space_log10,method=solver,threads,solutions,median_ns=time_ns,speedup,status,min_ns,max_ns,limit_ns",
        ),
    )
}

pub fn generation() -> Layout {
    Layout::new(
        "generation",
        Table::new(
            "results/generation_runs.csv",
            "tier=case,method=solver,threads,repeat,status,time_ns,detail,puzzles",
        ),
        Table::new(
            "results/generation.csv",
            "tier=case,method=solver,threads,puzzles,status,median_ns=time_ns,min_ns,max_ns,per_puzzle_ns,speedup,limit_ns",
        ),
    )
}
