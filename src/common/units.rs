//! Numbers and lists as people read them.

/// A time in the unit that suits it, to three figures: `412 ns`, `1.50 ms`.
pub fn time(nanoseconds: f64) -> String {
    let (value, unit) = in_time_unit(nanoseconds);
    format!("{} {unit}", number(value))
}

/// A round time with no trailing zeros, for an axis: `1 ms`, `2.5 s`.
pub fn round_time(nanoseconds: f64) -> String {
    let (value, unit) = in_time_unit(nanoseconds);
    format!("{} {unit}", round_number(value))
}

fn in_time_unit(nanoseconds: f64) -> (f64, &'static str) {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let fitting = units.into_iter().find(|(size, _)| nanoseconds >= size * 0.9995);
    fitting.map_or((nanoseconds, "ns"), |(size, unit)| (nanoseconds / size, unit))
}

/// A number to three figures, or to the unit if it has more: `0.0421`, `1.50`, `12,345`.
pub fn number(value: f64) -> String {
    if value == 0.0 || !value.is_finite() {
        return value.to_string();
    }
    let power = (value.abs() * 1.0005).log10().floor();
    if power >= 3.0 { count(value) } else { format!("{value:.*}", (2.0 - power).min(9.0) as usize) }
}

/// A [`number`] with no trailing zeros, for an axis.
pub fn round_number(value: f64) -> String {
    let text = number(value);
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// A number to two figures, for a plain sentence: `0.98`, `1.9`, `2,900`.
pub fn rough(value: f64) -> String {
    round_number(format!("{value:.1e}").parse().unwrap_or(value))
}

/// A whole number with its thousands marked; in scientific form once an `f64` cannot hold it.
pub fn count(value: f64) -> String {
    if value.abs() >= 1e15 {
        return format!("{value:.2e}");
    }
    let sign = if value < 0.0 { "-" } else { "" };
    format!("{sign}{}", indicatif::HumanCount(value.abs().round() as u64))
}

/// A size in the binary unit that suits it: `12 KiB`.
pub fn bytes(size: f64) -> String {
    let units = [(1024.0 * 1024.0, "MiB"), (1024.0, "KiB")];
    let (unit, name) = units.into_iter().find(|(unit, _)| size >= *unit).unwrap_or(units[1]);
    format!("{} {name}", round_number(size / unit))
}

/// A ratio: `1.85×`.
pub fn times(ratio: f64) -> String {
    number(ratio) + "×"
}

/// A share of 1 as a whole percentage.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// A count with its noun: `1 run`, `1,200 runs`.
pub fn counted(how_many: f64, noun: &str) -> String {
    format!("{} {noun}{}", count(how_many), if how_many == 1.0 { "" } else { "s" })
}

pub fn threads(how_many: usize) -> String {
    counted(how_many as f64, "thread")
}

/// The least and the greatest of `values`, as `1.1 to 1.8`, or just one if they read the same.
pub fn span(values: impl IntoIterator<Item = f64>, format: fn(f64) -> String) -> String {
    let ends = values.into_iter().map(|value| (value, value));
    let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let (low, high) = (format(low), format(high));
    if low == high { low } else { format!("{low} to {high}") }
}

/// `a, b and c`, or `None` if there are no items.
pub fn list(items: impl IntoIterator<Item = String>) -> Option<String> {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_change_unit_where_they_would_round_up_to_a_thousand() {
        let texts = [412.0, 999.4, 999.6, 1.5e6, 9.996e6, 2.9e10, 4.2e12].map(time);
        assert_eq!(
            texts,
            ["412 ns", "999 ns", "1.00 µs", "1.50 ms", "10.0 ms", "29.0 s", "4,200 s"]
        );
        assert_eq!([100.0, 1e6, 2.5e9].map(round_time), ["100 ns", "1 ms", "2.5 s"]);
    }

    #[test]
    fn numbers_keep_three_figures() {
        let texts = [0.0, -0.04213, 1.5, 12345.6, 6.67e21].map(number);
        assert_eq!(texts, ["0", "-0.0421", "1.50", "12,346", "6.67e21"]);
        assert_eq!([0.982, 2.04, 14.9, 2909.0].map(rough), ["0.98", "2", "15", "2,900"]);
    }
}
