//! What is asked for, and the reasons to refuse it before any work is done.

use std::ops::RangeInclusive;

use super::{LARGEST_MINIMAL_SIDE, Symmetry};
use crate::rate::{Family, Ser, ratings_of};
use crate::solve::Verdict;
use crate::{Cell, Flaw, Grid, Shape, Tier, UnknownName};

/// The highest rating of any known puzzle.
const HARDEST_KNOWN: Ser = Ser::from_tenths(119);

/// The ratings from 1.0 up, in tenths, that no technique has.
const GAPS: [u8; 20] =
    [11, 13, 14, 16, 18, 21, 22, 24, 27, 29, 31, 33, 35, 37, 39, 41, 43, 55, 63, 64];

/// How puzzles are made.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Method::unknown)]
pub enum Method {
    /// Remove clues from a new grid, filled at random.
    #[default]
    Dig,
    /// Remove clues from one grid, put through a random [`Transform`](crate::Transform).
    Template,
    /// Move the clues of the best puzzles so far, as a [`Search`](super::Search) does. 9×9 only.
    Search,
}

impl Method {
    /// The name that `Display` writes and `FromStr` reads.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<Method>(word, "method", "methods")
    }
}

/// The kind of puzzle wanted. The default is a minimal 9×9 one of any difficulty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// How the puzzles are made.
    pub method: Method,
    /// The full grid for [`Method::Template`], if not the built-in one.
    pub template: Option<Grid>,
    /// The size of the grid and its boxes.
    pub shape: Shape,
    /// The symmetry of the clues' pattern.
    pub symmetry: Symmetry,
    /// The tier. 9×9 only.
    pub tier: Option<Tier>,
    /// The range of the rating. 9×9 only.
    pub ser: Option<RangeInclusive<Ser>>,
    /// The technique of the hardest step. 9×9 only.
    pub technique: Option<Family>,
    /// The number of clues at which digging stops. Without it, puzzles are minimal.
    pub clues: Option<usize>,
    /// Whether a puzzle with that number of clues must be minimal too.
    pub minimal_with_clues: bool,
    /// Whether each 9×9 puzzle comes with its rating. The puzzles are the same either way.
    pub rated: bool,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            method: Method::Dig,
            template: None,
            shape: Shape::CLASSIC,
            symmetry: Symmetry::None,
            tier: None,
            ser: None,
            technique: None,
            clues: None,
            minimal_with_clues: false,
            rated: false,
        }
    }
}

/// Why no puzzle can meet a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A grid of this shape needs at least this many clues.
    #[error("no {0} puzzle with fewer than {1} clues has exactly one solution")]
    TooFewClues(Shape, usize),
    /// The clues would fill the grid.
    #[error("a {0} puzzle has at most {most} clues", most = .0.area() - 1)]
    TooManyClues(Shape),
    /// The symmetry's sets of cells do not add up to this count.
    #[error(
        "symmetry {0} cannot place {1} clues in a {2} grid; the nearest count that it can is {3}"
    )]
    CluesBreakSymmetry(Symmetry, usize, Shape, usize),
    /// Minimal puzzles were demanded at a size where that is not proved.
    #[error("a {0} puzzle is too large to be proved minimal")]
    MinimalOutOfReach(Shape),
    /// A tier, rating or technique was asked for at another size than 9×9.
    #[error(
        "techniques, tiers and SER exist for 9×9 puzzles only, not {0}; ask for a number of clues \
         instead"
    )]
    Unrated(Shape),
    /// The range ends before it starts.
    #[error("the SER range {0}..{1} is empty: its lower end comes first")]
    Backwards(Ser, Ser),
    /// The range starts above every known puzzle.
    #[error("no known puzzle has SER {0} or more: the hardest have {HARDEST_KNOWN}")]
    TooHard(Ser),
    /// The range lies below the scale or in one of its gaps.
    #[error("no technique has an SER in {0}..{1}; the next rating above that is {2}")]
    OffScale(Ser, Ser, Ser),
    /// The tier and the range have no rating in common.
    #[error("no {0} puzzle has an SER in {1}..{2}")]
    OutsideTier(Tier, Ser, Ser),
    /// The technique has no rating that the tier and the range allow.
    #[error("the technique {0} has SER {ser}, which is outside the tier or range asked for", ser = span(*.0))]
    OutsideTechnique(Family),
    /// A template came with [`Method::Dig`].
    #[error("the dig method fills its own grids, and takes no template")]
    UnusedTemplate,
    /// The template has this shape, but the request has that one.
    #[error("the template has boxes of {}, but {} were asked for", .0.box_size(), .1.box_size())]
    TemplateShape(Shape, Shape),
    /// The template is not a full, correct grid.
    #[error("the template must be a solved grid, but {0}")]
    Template(Flaw),
    /// A search was asked for, or was to start from a puzzle, of another size than 9×9.
    #[error("the search takes 9×9 puzzles only, not {0}")]
    SearchSize(Shape),
    /// A search was asked to keep to one solution grid.
    #[error("the search changes the solution grid, and takes no template")]
    SearchTemplate,
    /// A puzzle for a search to start from has several solutions, or none.
    #[error("the search must start from puzzles with one solution, and {0} is {1}")]
    SearchStart(Box<Grid>, Verdict),
}

impl Request {
    /// This request once for each tier that it allows, easiest first, to fill a quota of each.
    pub fn per_tier(&self) -> Result<Vec<Request>, Refusal> {
        self.ratings()?;
        let tiers = Tier::ALL.into_iter().filter(|&tier| self.tier.is_none_or(|only| only == tier));
        let requests = tiers.map(|tier| Request { tier: Some(tier), ..self.clone() });
        let is_ruled_out = |request: &Request| {
            matches!(
                request.ratings(),
                Err(Refusal::OutsideTier(..) | Refusal::OutsideTechnique(_))
            )
        };
        Ok(requests.filter(|request| !is_ruled_out(request)).collect())
    }

    pub(super) fn check_template(&self) -> Result<(), Refusal> {
        match &self.template {
            None => Ok(()),
            Some(_) if self.method == Method::Dig => Err(Refusal::UnusedTemplate),
            Some(grid) if grid.shape() != self.shape => {
                Err(Refusal::TemplateShape(grid.shape(), self.shape))
            }
            Some(grid) => grid.solves(grid).map_err(Refusal::Template),
        }
    }

    pub(super) fn check_clues(&self, orbits: &[Vec<Cell>]) -> Result<(), Refusal> {
        let shape = self.shape;
        if self.minimal_with_clues && shape.side() > LARGEST_MINIMAL_SIDE {
            return Err(Refusal::MinimalOutOfReach(shape));
        }
        let Some(clues) = self.clues else { return Ok(()) };
        let fewest = fewest_clues(shape);
        if clues < fewest {
            return Err(Refusal::TooFewClues(shape, fewest));
        }
        if clues >= shape.area() {
            return Err(Refusal::TooManyClues(shape));
        }
        let is_total = totals(orbits, shape.area());
        let possible = (fewest..shape.area()).filter(|&count| is_total[count]);
        match possible.rev().min_by_key(|count| count.abs_diff(clues)) {
            Some(nearest) if nearest != clues => {
                Err(Refusal::CluesBreakSymmetry(self.symmetry, clues, shape, nearest))
            }
            _ => Ok(()),
        }
    }

    /// The ratings that the tier, the range and the technique all allow, if any was given.
    pub(super) fn ratings(&self) -> Result<Option<RangeInclusive<Ser>>, Refusal> {
        let asked = self.tier_and_range()?;
        let Some(technique) = self.technique else { return Ok(asked) };
        if self.shape != Shape::CLASSIC {
            return Err(Refusal::Unrated(self.shape));
        }
        let (from, to) = asked.map_or((Ser::ZERO, Ser::MAX), RangeInclusive::into_inner);
        let (lowest, highest) = technique.ratings().into_inner();
        let common = lowest.max(from)..=highest.min(to);
        if common.is_empty() { Err(Refusal::OutsideTechnique(technique)) } else { Ok(Some(common)) }
    }

    /// The ratings that both the tier and the range allow, if either was given.
    fn tier_and_range(&self) -> Result<Option<RangeInclusive<Ser>>, Refusal> {
        let Some(asked) = self.ser.clone().or(self.tier.map(ratings_of)) else { return Ok(None) };
        let (from, to) = asked.into_inner();
        if self.shape != Shape::CLASSIC {
            return Err(Refusal::Unrated(self.shape));
        }
        if from > to {
            return Err(Refusal::Backwards(from, to));
        }
        if from > HARDEST_KNOWN {
            return Err(Refusal::TooHard(from));
        }
        if first_on_scale(from) > to {
            return Err(Refusal::OffScale(from, to, first_on_scale(from)));
        }
        let Some(tier) = self.tier else { return Ok(Some(from..=to)) };
        let (lowest, highest) = ratings_of(tier).into_inner();
        let (lowest, highest) = (lowest.max(from), highest.min(to));
        if first_on_scale(lowest) > highest {
            return Err(Refusal::OutsideTier(tier, from, to));
        }
        Ok(Some(lowest..=highest))
    }
}

/// The ratings of `technique` in words: `3.2`, `4.5 to 4.8` or `7.0 or more`.
fn span(technique: Family) -> String {
    match technique.ratings().into_inner() {
        (lowest, Ser::MAX) => format!("{lowest} or more"),
        (lowest, highest) if lowest == highest => lowest.to_string(),
        (lowest, highest) => format!("{lowest} to {highest}"),
    }
}

/// A proved lower bound on the clues of a puzzle with one solution.
///
/// Those up to 9×9 come from exhaustive searches, the last by McGuire, Tugemann and Civario. At any
/// size, two digits that are both missing from the clues could be swapped.
fn fewest_clues(shape: Shape) -> usize {
    match shape.side() {
        4 => 4,
        6 => 8,
        9 => 17,
        side => side - 1,
    }
}

/// For each count up to `area`, whether some of the `orbits` have that many cells in all.
fn totals(orbits: &[Vec<Cell>], area: usize) -> Vec<bool> {
    let mut is_total = vec![false; area + 1];
    is_total[0] = true;
    for size in orbits.iter().map(Vec::len) {
        (size..=area).rev().for_each(|count| is_total[count] |= is_total[count - size]);
    }
    is_total
}

/// The lowest rating from `ser` up that some technique has.
fn first_on_scale(ser: Ser) -> Ser {
    let on_scale = (ser.tenths().max(10)..=u8::MAX).find(|tenths| !GAPS.contains(tenths));
    on_scale.map_or(Ser::MAX, Ser::from_tenths)
}
