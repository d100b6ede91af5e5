//! The tables that people read, the same wherever they are shown. These suit any study.

use std::cmp::Reverse;

use itertools::{Itertools, chain};

use crate::analysis::{Bound, Group, Leaderboard, Pair, Row, Standing, Study, Unranked};
use crate::common::units;
use crate::results::{Clock, Status, Whole};

/// The worst puzzles that are listed for each solver.
const WORST: usize = 3;

pub struct TextTable {
    pub title: String,
    /// What its columns mean.
    pub key: &'static str,
    /// Whether it belongs in a short summary of the run.
    pub is_main: bool,
    /// How many columns, from the left, hold names and not numbers.
    pub name_columns: usize,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    /// A table with the columns `names` and then `numbers`, each of which is split at `|`.
    pub fn new(
        title: &str,
        names: &str,
        numbers: &str,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> TextTable {
        let header =
            chain(names.split('|'), numbers.split_terminator('|')).map(str::to_owned).collect();
        let (title, name_columns) = (title.to_owned(), names.split('|').count());
        TextTable {
            title,
            key: "",
            is_main: false,
            name_columns,
            header,
            rows: rows.into_iter().collect(),
        }
    }

    pub fn with_columns(mut self, more: impl IntoIterator<Item = String>) -> TextTable {
        self.header.extend(more);
        self
    }

    /// This table with a last column for the clock of each row, if any row is an engine's.
    pub fn with_clocks(mut self, clocks: impl IntoIterator<Item = Option<Clock>>) -> TextTable {
        let clocks = clocks.into_iter().collect_vec();
        if clocks.iter().any(Option::is_some) {
            self.header.push("clock".to_owned());
            for (row, clock) in self.rows.iter_mut().zip(clocks) {
                row.push(clock.unwrap_or(Clock::Wall).name().to_owned());
            }
        }
        self
    }

    pub fn with_key(self, key: &'static str) -> TextTable {
        TextTable { key, ..self }
    }

    pub fn main(self) -> TextTable {
        TextTable { is_main: true, ..self }
    }
}

/// `value` as `format` writes it, or a dash if it was not measured.
pub fn cell<T>(value: Option<T>, format: impl Fn(T) -> String) -> String {
    value.map_or_else(|| "–".to_owned(), format)
}

pub fn time(nanoseconds: Option<Whole>) -> String {
    cell(nanoseconds, |time| units::time(time.get()))
}

/// A `time`, marked if it is only a lower bound.
fn bounded(time: Option<Whole>, is_bound: bool) -> String {
    format!("{}{}", if is_bound && time.is_some() { "≥ " } else { "" }, self::time(time))
}

pub fn median(standing: &Standing) -> String {
    bounded(Some(standing.median_ns), standing.censored)
}

/// Its rank, or why it has none.
pub fn rank(standing: &Standing) -> String {
    match standing.unranked {
        Some(Unranked::Wrong) => "wrong".to_owned(),
        Some(Unranked::Failed) => "failed".to_owned(),
        Some(Unranked::SetUp) => "set-up".to_owned(),
        None => cell(standing.rank, |rank| rank.to_string()),
    }
}

pub fn solved(standing: &Standing) -> String {
    format!("{}/{}", standing.solved, standing.n)
}

/// A row for each contestant and a column for each group, with an `entry` for each standing.
pub fn by_group(
    title: &str,
    study: &Study,
    entry: impl Fn(&Standing) -> Option<String>,
) -> TextTable {
    let row = |contestant| {
        let cells =
            study.groups.iter().map(|group| entry(group.standing(contestant)?)).collect_vec();
        cells.iter().flatten().next()?;
        Some(
            chain([study.label(contestant)], cells.into_iter().map(|text| cell(text, |text| text)))
                .collect(),
        )
    };
    let rows = study.contestants().into_iter().filter_map(row);
    TextTable::new(title, "solver", "", rows)
        .with_columns(study.groups.iter().map(|group| group.name.clone()))
}

/// A median, with the number of puzzles solved if that is not all of them. One that says nothing
/// of the solver's search gives way to the reason.
pub fn median_and_solved(standing: &Standing) -> String {
    match standing.unranked {
        Some(Unranked::Failed | Unranked::SetUp) => rank(standing),
        _ if standing.solved == standing.n => median(standing),
        _ => format!("{} ({})", median(standing), solved(standing)),
    }
}

pub fn medians(title: &str, study: &Study) -> TextTable {
    let clock = |contestant| Clock::of(study.of_contestant(contestant).map(|own| own.clock));
    by_group(title, study, |own| Some(median_and_solved(own)))
        .with_clocks(study.contestants().into_iter().map(clock))
        .with_key("A puzzle that was not solved counts at the time limit, and ≥ marks a median that is then only a lower bound. In brackets is the number solved of those tried, if not all were.")
        .main()
}

/// The medians of the `study` in the order of its leaderboard, each solver with its rank and score.
pub fn leaderboard(title: &str, study: &Study, board: &Leaderboard) -> TextTable {
    let row = |own: &Standing| {
        let medians = study
            .groups
            .iter()
            .map(|group| cell(group.standing(own.contestant()), median_and_solved));
        let score = bounded(own.rank.and(Some(own.score_ns)), own.censored);
        chain([own.solver.clone(), rank(own), score], medians).collect()
    };
    let heading = |group: &Group| {
        format!("{}{}", group.name, if board.groups.contains(&group.name) { "" } else { "*" })
    };
    TextTable::new(title, "solver", "rank|score", board.standings().map(row))
        .with_columns(study.groups.iter().map(heading))
        .with_clocks(board.standings().map(|own| own.clock))
        .with_key("The score is the geometric mean of a solver's medians, leaving out the columns marked *, which not every solver takes. Solvers that cannot be told apart share a rank. An unsolved puzzle counts at the time limit, and ≥ marks a lower bound. In brackets is the number solved of those tried. “set-up” means that a solver ran out of time before it had searched for long.")
        .main()
}

/// Every standing of the `study`, whose groups are each a `kind` of thing.
pub fn standings(title: &str, kind: &str, study: &Study) -> TextTable {
    let row = |own: &&Standing| {
        let interval = cell(own.interval(), |_| {
            let high = bounded(own.median_high_ns, own.censored);
            format!("{} – {high}", time(own.median_low_ns))
        });
        let [mean, max, par2] =
            [own.mean_ns, own.max_ns, own.par2_ns].map(|time| bounded(time, own.solved < own.n));
        let name = study.label(own.contestant());
        vec![
            name,
            own.group.clone(),
            solved(own),
            rank(own),
            median(own),
            interval,
            mean,
            time(own.std_ns),
            max,
            par2,
        ]
    };
    let (all, numbers) =
        (study.standings(), "solved|rank|median|95% interval|mean|deviation|maximum|PAR2");
    TextTable::new(title, &format!("solver|{kind}"), numbers, all.iter().map(row))
        .with_clocks(all.iter().map(|own| own.clock))
        .with_key("An unsolved puzzle counts at the time limit, and ≥ marks a figure that is then only a lower bound. The interval is the median's. PAR2 is the mean with twice the limit for each unsolved puzzle. Solvers that cannot be told apart share a rank. One has none if it was wrong anywhere in the run, mostly ended in errors, or ran out of time in its set-up.")
}

pub fn pairs(study: &Study) -> TextTable {
    let row =
        |pair: &Pair| {
            let interval = cell(pair.ratio_low.zip(pair.ratio_high), |(low, high)| {
                format!("{} – {}", units::number(low), units::number(high))
            });
            let p_value = cell(pair.p_value, |p| {
                if p < 0.001 { "< 0.001".to_owned() } else { format!("{p:.3}") }
            });
            let mark = pair.bound.map_or("", |bound| match bound {
                Bound::Lower => "≥ ",
                Bound::Upper => "≤ ",
                Bound::Neither => "? ",
            });
            let (ratio, wins) =
                (mark.to_owned() + &units::times(pair.ratio), format!("{}/{}", pair.wins, pair.n));
            vec![
                pair.group.clone(),
                pair.first.clone(),
                pair.second.clone(),
                ratio,
                interval,
                wins,
                p_value,
            ]
        };
    TextTable::new("Each pair of solvers", "puzzles|first|second", "ratio|95% interval|wins|p", study.pairs().into_iter().map(row))
        .with_key("The ratio is the geometric mean of the first's time over the second's, and wins are the puzzles on which the first took less. Time-outs make it a bound (≥ or ≤), or leave it unknown (?) if both had some. The interval and p cover the choice of puzzles and the noise between rounds. p is corrected for the number of pairs on those puzzles; below 0.05, the difference is taken as real.")
}

/// Wrong answers and failures come first, and then the slowest puzzles.
pub fn worst(study: &Study) -> TextTable {
    let worst_of = |contestant| {
        let own = study.rows.iter().filter(move |row| row.contestant() == contestant);
        own.k_smallest_by_key(WORST, |row| (Reverse((row.timing.status, row.ns as u64)), row.index))
    };
    let row = |Row { case, timing, .. }: &Row| {
        let result = match timing.status {
            Status::Solved => time(timing.time_ns),
            Status::Timeout => "timed out".to_owned(),
            Status::Error => "failed".to_owned(),
            Status::Wrong => "wrong".to_owned(),
        };
        vec![
            timing.solver.to_string(),
            case.name.to_string(),
            result,
            cell(case.puzzle.clone(), |puzzle| puzzle.0),
        ]
    };
    let rows = study.contestants().into_iter().flat_map(worst_of).map(|worst| row(worst));
    TextTable::new("Each solver's worst puzzles", "solver|id|time|puzzle", "", rows)
        .with_key("A puzzle is its cells in reading order, with a dot for a blank, ready to paste.")
}
