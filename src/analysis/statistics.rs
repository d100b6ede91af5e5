//! The statistics of the study, on plain numbers. Every interval is a 95% one.

use rand_distr::{Beta, Distribution};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use sudoku_solvers::random::seeded;

/// The chance that an interval misses, and that a test finds a difference where there is none.
pub const RISK: f64 = 0.05;

const RESAMPLES: usize = 10_000;

/// No sentence and no test rests on fewer puzzles than this.
pub const ENOUGH_PUZZLES: usize = 10;

/// Even the whole range of five numbers holds their true median less than 95% of the time.
const LEAST_FOR_MEDIAN: usize = 6;

/// Student's interval rests on normal errors, of which two or three points say nothing.
pub const LEAST_FOR_STUDENT: usize = 4;

/// Numbers in ascending order; there may be none.
#[derive(Clone, Debug, Default)]
pub struct Sorted(Vec<f64>);

impl FromIterator<f64> for Sorted {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Sorted {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_unstable_by(f64::total_cmp);
        Sorted(values)
    }
}

impl std::ops::Deref for Sorted {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl Sorted {
    /// The value below which `share` of the numbers lie, interpolated as numpy does by default.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let position = share * self.len().checked_sub(1)? as f64;
        let (below, above) = (self[position.floor() as usize], self[position.ceil() as usize]);
        Some(below + (above - below) * position.fract())
    }

    pub fn median(&self) -> Option<f64> {
        self.quantile(0.5)
    }

    /// The percentile bootstrap interval of the median, from a fixed seed.
    ///
    /// Resampling is drawing n uniform numbers and looking each up in the sorted data. Only the
    /// middle one or two matter, and the k-th smallest of n uniforms is Beta(k, n + 1 − k). So a
    /// resample's median can be drawn directly, at a cost that does not grow with n.
    pub fn median_interval(&self) -> Option<(f64, f64)> {
        let n = Some(self.len()).filter(|&n| n >= LEAST_FOR_MEDIAN)?;
        let k = n.div_ceil(2);
        let middle = Beta::new(k as f64, (n + 1 - k) as f64).ok()?;
        let gap_to_next = Beta::new(1.0, (n - k) as f64).ok()?;
        let look_up = |uniform: f64| self[((uniform * n as f64) as usize).min(n - 1)];
        let mut rng = seeded(0, 0);
        let resample = |_| {
            let lower = middle.sample(&mut rng);
            let gap = if n.is_multiple_of(2) { gap_to_next.sample(&mut rng) } else { 0.0 };
            look_up(lower).midpoint(look_up(lower + (1.0 - lower) * gap))
        };
        let medians: Sorted = (0..RESAMPLES).map(resample).collect();
        medians.quantile(0.025).zip(medians.quantile(0.975))
    }
}

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The sample variance.
pub fn variance(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() >= 2)?;
    Some(values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64)
}

fn interval(estimate: f64, standard_error: f64, freedom: usize) -> Option<(f64, f64)> {
    let reach = critical_t(freedom as f64, RISK)? * standard_error;
    Some((estimate - reach, estimate + reach))
}

/// The distance from zero that Student's t exceeds with this `risk`, on either side.
pub fn critical_t(freedom: f64, risk: f64) -> Option<f64> {
    // statrs loses accuracy at very many degrees of freedom, where Fisher's expansion is exact to
    // six places.
    Some(if freedom > 10_000.0 {
        let z = Normal::standard().inverse_cdf(1.0 - risk / 2.0);
        z + (z.powi(3) + z) / (4.0 * freedom)
    } else {
        StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(1.0 - risk / 2.0)
    })
}

/// The chance that Student's t is above `value`.
pub fn tail_of_t(freedom: f64, value: f64) -> Option<f64> {
    Some(StudentsT::new(0.0, 1.0, freedom).ok()?.sf(value))
}

/// Corrects `p_values` for their number, by Holm's step-down method.
pub fn holm(mut p_values: Vec<&mut f64>) {
    p_values.sort_by(|a, b| a.total_cmp(b));
    let mut highest: f64 = 0.0;
    for (left, p) in (1..=p_values.len()).rev().zip(p_values) {
        highest = highest.max(*p * left as f64);
        *p = highest.min(1.0);
    }
}

/// An x and a y.
pub type Point = (f64, f64);

/// A least-squares line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub slope: f64,
    pub intercept: f64,
    pub slope_interval: Option<(f64, f64)>,
    /// Pearson's correlation, unless y never varies.
    pub r: Option<f64>,
}

impl Line {
    /// The line through `points`, if there are three or more and x varies.
    pub fn fit(points: &[Point]) -> Option<Line> {
        let varies =
            |part: fn(&Point) -> f64| points.iter().any(|point| part(point) != part(&points[0]));
        if points.len() < 3 || !varies(|point| point.0) {
            return None;
        }
        let n = points.len() as f64;
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(x, y)| term(x, y)).sum::<f64>();
        let (mean_x, mean_y) = (sum(&|x, _| x) / n, sum(&|_, y| y) / n);
        let xx = sum(&|x, _| (x - mean_x).powi(2));
        let xy = sum(&|x, y| (x - mean_x) * (y - mean_y));
        let yy = sum(&|_, y| (y - mean_y).powi(2));
        let slope = xy / xx;
        let error = ((yy - slope * xy).max(0.0) / (n - 2.0) / xx).sqrt();
        Some(Line {
            slope,
            intercept: mean_y - slope * mean_x,
            slope_interval: interval(slope, error, points.len() - 2)
                .filter(|_| points.len() >= LEAST_FOR_STUDENT),
            r: varies(|point| point.1).then(|| (xy / (xx * yy).sqrt()).clamp(-1.0, 1.0)),
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_fit_equals_one_worked_by_hand() {
        // Sxx = 10, Sxy = 6, Syy = 6, and Student's t for three degrees of freedom is 3.182446.
        let line =
            Line::fit(&[(1.0, 2.0), (2.0, 4.0), (3.0, 5.0), (4.0, 4.0), (5.0, 5.0)]).unwrap();
        let found =
            [line.slope, line.intercept, line.r.unwrap().powi(2), line.slope_interval.unwrap().1];
        let expected = [0.6, 2.2, 0.6, 0.6 + 3.182446 * 0.08_f64.sqrt()];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }

    #[test]
    fn holms_correction_keeps_the_order_of_the_p_values() {
        let mut p_values = [0.25, 0.0625, 0.875, 0.1875];
        holm(p_values.iter_mut().collect());
        assert_eq!(p_values, [0.5625, 0.25, 0.875, 0.5625]);
    }

    #[test]
    fn two_or_three_numbers_have_no_interval() {
        let three = [1.0, 2.0, 4.0];
        assert_eq!(Sorted::from_iter(three).median_interval(), None);
        assert_eq!(Line::fit(&three.map(|x| (x, x * x))).unwrap().slope_interval, None);
    }

    #[test]
    fn there_is_no_fit_without_spread() {
        assert_eq!(Line::fit(&[(0.1, 1.0), (0.1, 2.0), (0.1, 3.0)]), None);
        assert_eq!(Line::fit(&[(1.0, 1.0), (2.0, 2.0)]), None);
        assert_eq!(Line::fit(&[(1.0, 0.1), (2.0, 0.1), (3.0, 0.1)]).unwrap().r, None);
    }

    #[test]
    fn the_two_ways_to_a_critical_value_meet() {
        let [below, above] = [10_000, 10_001].map(|freedom| interval(0.0, 1.0, freedom).unwrap().1);
        assert!((below - 1.960201).abs() < 1e-6 && (above - below).abs() < 1e-6);
    }

    #[test]
    fn drawing_medians_directly_equals_resampling() {
        let mut rng = seeded(1, 0);
        for n in [100, 101] {
            let data: Sorted = (0..n).map(f64::from).collect();
            let mut resample =
                || (0..n).map(|_| f64::from(rng.random_range(0..n))).collect::<Sorted>();
            let medians: Sorted = (0..RESAMPLES).filter_map(|_| resample().median()).collect();
            let (low, high) = data.median_interval().unwrap();
            assert!((low - medians.quantile(0.025).unwrap()).abs() <= 1.0, "{low}");
            assert!((high - medians.quantile(0.975).unwrap()).abs() <= 1.0, "{high}");
        }
    }
}
