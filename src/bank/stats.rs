//! Counting a bank's puzzles by size, tier, clues and origin.

use anyhow::Context;
use rusqlite::params_from_iter;
use sudoku_solvers::Tier;

use super::{Bank, Filter};

/// How many puzzles have one `value` of one `property`.
pub struct Count {
    pub property: &'static str,
    pub value: String,
    pub puzzles: u64,
}

impl Bank {
    /// The total of the puzzles that pass `filter`, then their counts by each property.
    pub fn stats(&self, filter: &Filter) -> anyhow::Result<Vec<Count>> {
        self.count_by_property(filter).with_context(|| self.cannot_read())
    }

    fn count_by_property(&self, filter: &Filter) -> rusqlite::Result<Vec<Count>> {
        let (condition, values) = filter.to_sql();
        // One query is one view of the bank, so the counts add up even while others write.
        let mut select = self.connection.prepare(&format!(
            "SELECT box, ser, clues, (SELECT name FROM origins WHERE id = origin), count(*)
             FROM puzzles WHERE {condition} GROUP BY origin, box, ser, clues"
        ))?;
        // The place of the property, the place of the value, and their names.
        let mut counts = std::collections::BTreeMap::from([((0, 0, "total", "all".to_owned()), 0)]);
        let mut rows = select.query(params_from_iter(values))?;
        while let Some(row) = rows.next()? {
            let tier = row.get::<_, Option<f64>>(1)?.map(Tier::of);
            let tier_name = tier.map_or("unrated", Tier::name).to_owned();
            let clues: i64 = row.get(2)?;
            for key in [
                (0, 0, "total", "all".to_owned()),
                (1, 0, "box", row.get(0)?),
                (2, tier.map_or(i64::MAX, |tier| tier as i64), "tier", tier_name),
                (3, clues, "clues", clues.to_string()),
                (4, 0, "origin", row.get::<_, Option<String>>(3)?.unwrap_or_default()),
            ] {
                *counts.entry(key).or_default() += row.get::<_, i64>(4)?.unsigned_abs();
            }
        }
        let count = |((_, _, property, value), puzzles)| Count { property, value, puzzles };
        Ok(counts.into_iter().map(count).collect())
    }
}
