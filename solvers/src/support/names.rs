//! The error for a word that is not the name of any variant of an enum.

use strum::VariantNames;

/// A word that names no tier, verdict, symmetry or method. The message lists those that there are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

impl UnknownName {
    /// `word` names no `T`. People call one `T` a `thing`, and several `things`.
    pub(crate) fn of<T: VariantNames>(word: &str, thing: &str, things: &str) -> UnknownName {
        let (last, others) = T::VARIANTS.split_last().expect("the enum has variants");
        let others = others.join(", ");
        UnknownName(format!("`{word}` is not a {thing}; the {things} are {others} and {last}"))
    }
}
