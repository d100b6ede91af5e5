//! The techniques as a player asks for them: by name, whatever their type or length.

use std::ops::RangeInclusive;

use super::{Ser, Technique};
use crate::UnknownName;

/// A [`Technique`] of any type or length. `Display` and `FromStr` use names such as `x-wing`.
///
/// Direct claiming has no family. Wherever it applies, a hidden single or direct pointing does too
/// and comes first, so it is never a puzzle's hardest step.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Family::unknown)]
#[expect(missing_docs, reason = "each variant is described under `Technique`")]
pub enum Family {
    HiddenSingle,
    DirectPointing,
    DirectHiddenPair,
    NakedSingle,
    DirectHiddenTriplet,
    Pointing,
    Claiming,
    NakedPair,
    XWing,
    HiddenPair,
    NakedTriplet,
    Swordfish,
    HiddenTriplet,
    XyWing,
    XyzWing,
    UniqueRectangle,
    UniqueLoop,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
    Bug,
    AlignedPairExclusion,
    BidirectionalXCycle,
    BidirectionalYCycle,
    TurbotFish,
    ForcingXChain,
    BidirectionalCycle,
    ForcingChain,
    AlignedTripletExclusion,
    NishioForcingChains,
    CellForcingChains,
    RegionForcingChains,
    DynamicForcingChains,
}

impl Family {
    /// The family of `technique`, if it has one.
    pub fn of(technique: Technique) -> Option<Family> {
        Some(match technique {
            Technique::AlreadySolved | Technique::DirectClaiming => return None,
            Technique::HiddenSingle => Family::HiddenSingle,
            Technique::DirectPointing => Family::DirectPointing,
            Technique::DirectHiddenSet(2) => Family::DirectHiddenPair,
            Technique::DirectHiddenSet(_) => Family::DirectHiddenTriplet,
            Technique::NakedSingle => Family::NakedSingle,
            Technique::Pointing => Family::Pointing,
            Technique::Claiming => Family::Claiming,
            Technique::NakedSet(2) => Family::NakedPair,
            Technique::NakedSet(3) => Family::NakedTriplet,
            Technique::NakedSet(_) => Family::NakedQuad,
            Technique::Fish(2) => Family::XWing,
            Technique::Fish(3) => Family::Swordfish,
            Technique::Fish(_) => Family::Jellyfish,
            Technique::HiddenSet(2) => Family::HiddenPair,
            Technique::HiddenSet(3) => Family::HiddenTriplet,
            Technique::HiddenSet(_) => Family::HiddenQuad,
            Technique::XyWing => Family::XyWing,
            Technique::XyzWing => Family::XyzWing,
            Technique::UniqueLoop { cells: 4, .. } => Family::UniqueRectangle,
            Technique::UniqueLoop { .. } => Family::UniqueLoop,
            Technique::Grave(_) => Family::Bug,
            Technique::AlignedExclusion(2) => Family::AlignedPairExclusion,
            Technique::AlignedExclusion(_) => Family::AlignedTripletExclusion,
            Technique::GeneralizedXWing | Technique::XCycle => Family::BidirectionalXCycle,
            Technique::YCycle => Family::BidirectionalYCycle,
            Technique::TurbotFish => Family::TurbotFish,
            Technique::XChain => Family::ForcingXChain,
            Technique::Cycle => Family::BidirectionalCycle,
            Technique::ForcingChain => Family::ForcingChain,
            Technique::Nishio => Family::NishioForcingChains,
            Technique::CellChains => Family::CellForcingChains,
            Technique::RegionChains => Family::RegionForcingChains,
            Technique::Dynamic(..) => Family::DynamicForcingChains,
        })
    }

    /// The ratings that its steps can have. Chains of any length have no upper bound.
    pub fn ratings(self) -> RangeInclusive<Ser> {
        let (lowest, highest) = match self {
            Family::HiddenSingle => (10, 15),
            Family::DirectPointing => (17, 17),
            Family::DirectHiddenPair => (20, 20),
            Family::NakedSingle => (23, 23),
            Family::DirectHiddenTriplet => (25, 25),
            Family::Pointing => (26, 26),
            Family::Claiming => (28, 28),
            Family::NakedPair => (30, 30),
            Family::XWing => (32, 32),
            Family::HiddenPair => (34, 34),
            Family::NakedTriplet => (36, 36),
            Family::Swordfish => (38, 38),
            Family::HiddenTriplet => (40, 40),
            Family::XyWing => (42, 42),
            Family::XyzWing => (44, 44),
            Family::UniqueRectangle => (45, 48),
            Family::UniqueLoop => (46, 53),
            Family::NakedQuad => (50, 50),
            Family::Jellyfish => (52, 52),
            Family::HiddenQuad => (54, 54),
            Family::Bug => (56, 62),
            Family::AlignedPairExclusion => (62, 62),
            Family::BidirectionalXCycle | Family::BidirectionalYCycle => (65, u8::MAX),
            Family::TurbotFish => (66, 66),
            Family::ForcingXChain => (67, u8::MAX),
            Family::BidirectionalCycle | Family::ForcingChain => (70, u8::MAX),
            Family::AlignedTripletExclusion => (75, 75),
            Family::NishioForcingChains => (75, u8::MAX),
            Family::CellForcingChains | Family::RegionForcingChains => (80, u8::MAX),
            Family::DynamicForcingChains => (85, u8::MAX),
        };
        Ser::from_tenths(lowest)..=Ser::from_tenths(highest)
    }

    /// Reads a name as people type it, with spaces or underscores in place of the hyphens.
    pub fn named(name: &str) -> Result<Family, UnknownName> {
        name.trim().replace([' ', '_'], "-").parse().map_err(|_| Family::unknown(name))
    }

    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<Family>(word, "technique that can be asked for", "names")
    }
}
