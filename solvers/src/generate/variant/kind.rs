//! The names of the variants that can be generated.

use crate::UnknownName;
use crate::variant::GlobalRule;

/// A kind of variant puzzle. Its name is in kebab case, such as `anti-knight`.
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
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Variant::report_unknown)]
#[non_exhaustive]
pub enum Variant {
    /// Both diagonals are houses.
    Diagonal,
    /// Cells that are a knight's move apart differ.
    AntiKnight,
    /// Cells that are a king's move apart differ.
    AntiKing,
    /// No adjacent cells differ by 1.
    AntiConsecutive,
    /// The windows between the boxes are houses.
    Windoku,
    /// The cells at one position of all boxes are a house.
    DisjointSets,
    /// Connected, irregular regions replace the boxes.
    Jigsaw,
    /// Connected cages of up to five cells, and no givens.
    Killer,
    /// Thermometers of three to six cells.
    Thermo,
    /// Arrows of two to four cells after the circle.
    Arrow,
    /// Lines whose consecutive digits differ by at least half the side.
    Whisper,
    /// Lines of consecutive digits in any order.
    Renban,
    /// White and black dots. The absence of a dot implies nothing.
    Kropki,
    /// Sums between the smallest and the largest digit of a row or column.
    Sandwich,
}

impl Variant {
    /// The names that `Display` writes and `FromStr` reads.
    pub const NAMES: &[&str] = <Variant as strum::VariantNames>::VARIANTS;

    /// Returns the global rule of the same name, if there is one.
    pub(super) fn to_global_rule(self) -> Option<GlobalRule> {
        self.to_string().parse().ok()
    }

    fn report_unknown(word: &str) -> UnknownName {
        UnknownName::of::<Variant>(word, "variant", "variants")
    }
}
