//! A range whose ends may be left open.

use std::fmt::Display;
use std::str::FromStr;

/// `LO..HI`, `LO..`, `..HI` or a single value. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds<T> {
    pub lowest: Option<T>,
    pub highest: Option<T>,
}

impl<T: FromStr<Err: Display> + PartialOrd> FromStr for Bounds<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Bounds<T>, String> {
        let end = |part: &str| match part.parse::<T>() {
            _ if part.is_empty() => Ok(None),
            Ok(value) if value.partial_cmp(&value).is_some() => Ok(Some(value)),
            Ok(_) => Err(format!("`{part}` is not a number")),
            Err(error) => Err(format!("{error}; a range is written LO..HI, LO.. or ..HI")),
        };
        let (lowest, highest) = text.split_once("..").unwrap_or((text, text));
        match (end(lowest)?, end(highest)?) {
            (None, None) => Err("a range needs at least one end".to_owned()),
            (Some(lowest), Some(highest)) if lowest > highest => {
                Err("the range is empty: its lower end comes first".to_owned())
            }
            (lowest, highest) => Ok(Bounds { lowest, highest }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_end_may_be_left_open() {
        let ends = |text: &str| {
            text.parse().map(|bounds: Bounds<f64>| (bounds.lowest, bounds.highest)).ok()
        };
        assert_eq!(ends("1.5..2"), Some((Some(1.5), Some(2.0))));
        assert_eq!(ends("3"), Some((Some(3.0), Some(3.0))));
        assert_eq!(ends("3.."), Some((Some(3.0), None)));
        assert_eq!(ends("..3"), Some((None, Some(3.0))));
        for text in ["", "..", "2..1", "1-2", "NaN", "1..2..3"] {
            assert_eq!(ends(text), None, "{text}");
        }
    }
}
