//! The four difficulty tiers.

use crate::UnknownName;

/// A band of the Sudoku Explainer Rating: `easy` < 2.5 ≤ `medium` < 5.0 ≤ `hard` ≤ 6.5 < `expert`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Tier::unknown)]
pub enum Tier {
    /// Below 2.5.
    Easy,
    /// From 2.5 to just below 5.0.
    Medium,
    /// From 5.0 to 6.5, both included.
    Hard,
    /// Above 6.5.
    Expert,
}

impl Tier {
    /// Every tier, easiest first.
    pub const ALL: [Tier; 4] = [Tier::Easy, Tier::Medium, Tier::Hard, Tier::Expert];

    /// The tier that holds `rating`.
    pub fn of(rating: f64) -> Tier {
        match rating {
            ..2.5 => Tier::Easy,
            ..5.0 => Tier::Medium,
            ..=6.5 => Tier::Hard,
            _ => Tier::Expert,
        }
    }

    /// The tier's name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<Tier>(word, "tier", "tiers")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boundaries_fall_on_the_documented_side() {
        let tiers = [0.0, 2.4, 2.5, 4.9, 5.0, 6.5, 6.6].map(|rating| Tier::of(rating).name());
        assert_eq!(tiers, ["easy", "easy", "medium", "medium", "hard", "hard", "expert"]);
    }
}
