//! The number in a field of ratings.

use crate::formats::error::{ReadError, Result, bail, quote};
use crate::formats::names::is_absent;

/// Parses the rating `text`, unless it is marked as missing. A comma is a decimal comma, except
/// that `1,234` is ambiguous in a file that `has_commas` as its delimiter.
pub fn parse_rating(text: &str, has_commas: bool) -> Result<Option<f64>> {
    let parse = |text: &str| text.parse().ok().filter(|rating: &f64| rating.is_finite());
    let plain = parse(text);
    if plain.is_some() || is_absent(text) {
        return Ok(plain);
    }
    let is_grouped = |(integer, fraction): (&str, &str)| integer != "0" && fraction.len() == 3;
    match parse(&text.replacen(',', ".", 1).replace('−', "-")) {
        None => bail!("the rating {} is not a number", quote(text)),
        Some(_) if has_commas && text.split_once(',').is_some_and(is_grouped) => {
            bail!("the comma in the rating {} may mark decimals or thousands", quote(text))
        }
        rating => Ok(rating),
    }
}
