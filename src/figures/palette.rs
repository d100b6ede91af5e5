//! The colours and markers. Each solver has its own in every figure.

use plotters::element::Polygon;
use plotters::style::{Color, RGBColor};
use sudoku_solvers::solve::registry;

pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub const GREY: RGBColor = RGBColor(0x88, 0x88, 0x88);
pub const GRID: RGBColor = RGBColor(0xE4, 0xE4, 0xE4);

/// Okabe and Ito's colour-blind-safe set, and then Paul Tol's "muted" one.
pub const COLOURS: [RGBColor; 15] = [
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0x88, 0x22, 0x55),
    RGBColor(0x99, 0x99, 0x33),
    RGBColor(0x33, 0x22, 0x88),
    RGBColor(0x44, 0xAA, 0x99),
    RGBColor(0x55, 0x55, 0x55),
    RGBColor(0xAA, 0x44, 0x99),
    RGBColor(0xDD, 0xCC, 0x77),
    RGBColor(0x11, 0x77, 0x33),
    RGBColor(0xCC, 0x66, 0x77),
];

/// The outline of each marker, in pixels from its centre. Lines must differ by more than colour.
#[rustfmt::skip]
const MARKERS: [&[(i32, i32)]; COLOURS.len()] = [
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2), (-5, -2)],
    &[(0, -6), (6, 4), (-6, 4)],
    &[(0, -6), (6, 0), (0, 6), (-6, 0)],
    &[(0, 6), (6, -4), (-6, -4)],
    &[(-2, -6), (2, -6), (2, -2), (6, -2), (6, 2), (2, 2), (2, 6), (-2, 6), (-2, 2), (-6, 2), (-6, -2), (-2, -2)],
    &[(0, -2), (4, -6), (6, -4), (2, 0), (6, 4), (4, 6), (0, 2), (-4, 6), (-6, 4), (-2, 0), (-6, -4), (-4, -6)],
    &[(6, 0), (-4, 6), (-4, -6)],
    &[(-6, 0), (4, 6), (4, -6)],
    &[(-5, -5), (5, -5), (1, 0), (5, 5), (-5, 5), (-1, 0)],
    &[(-6, -4), (0, -1), (6, -4), (6, 4), (0, 1), (-6, 4)],
    &[(-2, -6), (2, -6), (2, 6), (-2, 6)],
    &[(-6, -2), (6, -2), (6, 2), (-6, 2)],
    &[(0, -7), (2, -2), (7, -2), (3, 1), (4, 6), (0, 3), (-4, 6), (-3, 1), (-7, -2), (-2, -2)],
    &[(-5, -5), (5, -5), (5, -1), (2, -1), (2, 6), (-2, 6), (-2, -1), (-5, -1)],
];

/// How one series is drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: RGBColor,
    shape: usize,
}

impl Pen {
    pub fn marker(self) -> Polygon<(i32, i32)> {
        Polygon::new(MARKERS[self.shape % MARKERS.len()], self.colour.filled())
    }
}

/// The pen of the solver `name` in a run of `solvers`. A built-in one's follows from its place in
/// the registry. Outside ones take the colours that are left, those of no built-in solver first.
pub fn solver<'a>(name: &str, solvers: impl IntoIterator<Item = &'a str>) -> Pen {
    // A name may be followed by a thread count.
    let place = |name: &str| {
        registry::ALL.iter().position(|entry| Some(entry.name) == name.split(' ').next())
    };
    let (built_in, outside): (Vec<&str>, Vec<&str>) =
        solvers.into_iter().partition(|name| place(name).is_some());
    let left =
        (0..COLOURS.len()).rev().filter(|&at| !built_in.iter().any(|name| place(name) == Some(at)));
    let place =
        place(name).or_else(|| left.cycle().nth(outside.iter().position(|&other| other == name)?));
    let shape = place.unwrap_or_default();
    Pen { colour: COLOURS[shape % COLOURS.len()], shape }
}

/// A pen for the `index`-th of any things in a figure that shows no solver.
pub fn nth(index: usize) -> Pen {
    Pen { colour: COLOURS[index % COLOURS.len()], shape: index }
}

/// A pen for the `index`-th of some methods that are not solvers.
pub fn method(index: usize) -> Pen {
    Pen { colour: [COLOURS[10], COLOURS[11], COLOURS[13]][index % 3], shape: index }
}

/// A pen for the `index`-th of `count` things in an order, from pale sand through teal to indigo.
pub fn ramp(index: usize, count: usize) -> Pen {
    let colour = match 2.0 * (index + 1) as f64 / count as f64 {
        share @ ..1.0 => blend(COLOURS[12], COLOURS[9], share),
        share => blend(COLOURS[9], COLOURS[8], share - 1.0),
    };
    Pen { colour, shape: index }
}

/// A tint from orange at −1 through near white to blue at 1, all pale enough for dark text.
pub fn tint(value: f64) -> RGBColor {
    blend(
        RGBColor(0xF7, 0xF7, 0xF7),
        if value < 0.0 { COLOURS[1] } else { COLOURS[5] },
        value.abs(),
    )
}

fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |from: u8, to: u8| {
        (f64::from(from) + share * (f64::from(to) - f64::from(from))).round() as u8
    };
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
