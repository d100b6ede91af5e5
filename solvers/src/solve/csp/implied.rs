//! The constraints that follow from unions of houses.
//!
//! Such a region has a known sum. Subtracting the cages that overlap it leaves its *innies*, which
//! are inside it and in none of those cages, minus its *outies*, which are outside it and in one.
//! Subtracting as many other houses leaves two sets of cells with the same digits, which players
//! call the law of leftovers.

use super::cell_set::{CELL_LIMIT, CellSet};

/// The sum of the `added` cells minus the sum of the `subtracted` cells is `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    pub added: CellSet,
    pub subtracted: CellSet,
    pub sum: i32,
}

/// An equation of only innies or only outies has at most this many cells.
const MAX_LENGTH: u16 = 8;

/// An equation of both innies and outies has at most this many cells.
const MAX_MIXED_LENGTH: u16 = 4;

/// A cage with a sum this far from zero is impossible. Skipping it keeps the sums from overflowing.
const SUM_LIMIT: i32 = 1 << 16;

/// A union has at most this many boxes, jigsaw regions and other houses.
const MAX_UNION_SIZE: usize = 3;

/// Only this many boxes, jigsaw regions and other houses are combined.
const MAX_COMBINED_HOUSES: usize = 18;

/// A union of disjoint houses: an earlier region, if any, and one more house.
struct Region {
    cells: CellSet,
    house_count: usize,
    parent: Option<usize>,
    house: usize,
}

/// Returns short equations that follow from `cages`, which have no subtracted cells. `houses` has
/// the rows, then the columns, then all others.
pub fn derive_equations(houses: &[CellSet], side: usize, cages: &[Difference]) -> Vec<Difference> {
    let (mut covered, mut disjoint) = (CellSet::EMPTY, Vec::new());
    let mut owners = [None; CELL_LIMIT];
    for cage in cages.iter().filter(|cage| cage.sum.abs() < SUM_LIMIT) {
        if (cage.added & covered).is_empty() {
            cage.added.iter().for_each(|cell| owners[usize::from(cell)] = Some(disjoint.len()));
            covered = covered | cage.added;
            disjoint.push(cage);
        }
    }
    if disjoint.is_empty() {
        return Vec::new();
    }
    let lengths = Vec::from_iter(disjoint.iter().map(|cage| cage.added.len() as u16));
    // For each region, the number of its cells in each cage.
    let (width, mut overlaps) = (disjoint.len(), Vec::new());
    let mut equations = Vec::new();
    for (index, region) in list_regions(houses, side).into_iter().enumerate() {
        match region.parent {
            Some(parent) => overlaps.extend_from_within(parent * width..(parent + 1) * width),
            None => overlaps.resize(overlaps.len() + width, 0u16),
        }
        let overlaps = &mut overlaps[index * width..];
        let house_cages = houses[region.house].iter().filter_map(|cell| owners[usize::from(cell)]);
        house_cages.for_each(|cage| overlaps[cage] += 1);
        // Subtract the cages that are inside the region, mostly inside it, or overlap it at all:
        // a cell inside counts as `weight` cells outside.
        for weight in [0, 1, 255] {
            let is_subtracted =
                |inside: u16, length: u16| (inside == length) | (weight * inside > length - inside);
            let (mut removed, mut outie_count) = (0, 0);
            for (&inside, &length) in overlaps.iter().zip(&lengths) {
                let factor = u16::from(is_subtracted(inside, length));
                removed += factor * inside;
                outie_count += factor * (length - inside);
            }
            let innie_count = (region.house_count * side) as u16 - removed;
            let limit =
                if innie_count.min(outie_count) > 0 { MAX_MIXED_LENGTH } else { MAX_LENGTH };
            if removed == 0 || innie_count + outie_count > limit {
                continue;
            }
            let mut sum = (region.house_count * side * (side + 1) / 2) as i32;
            let mut cells = CellSet::EMPTY;
            for cage in (0..width).filter(|&it| is_subtracted(overlaps[it], lengths[it])) {
                (cells, sum) = (cells | disjoint[cage].added, sum - disjoint[cage].sum);
            }
            let (innies, outies) = (region.cells - cells, cells - region.cells);
            equations.push(match innies < outies {
                true => Difference { added: outies, subtracted: innies, sum: -sum },
                false => Difference { added: innies, subtracted: outies, sum },
            });
        }
    }
    equations.sort_unstable();
    equations.dedup();
    equations.retain(|it| !it.added.is_empty() || it.sum != 0);
    equations.retain(|it| !it.subtracted.is_empty() || !cages.contains(it));
    equations
}

/// Returns pairs of small sets of cells that have the same digits. Each is what remains of a run
/// of rows or columns, and of as many of the disjoint `blocks`, without their common cells.
pub fn derive_leftovers(lines: &[CellSet], blocks: &[CellSet], side: usize) -> Vec<[CellSet; 2]> {
    let mut leftovers = Vec::new();
    if blocks.is_empty() {
        return leftovers;
    }
    for region in list_regions(lines, side) {
        let inside = blocks.iter().filter(|&&it| 2 * (it & region.cells).len() > side);
        let (union, count) = inside.fold((CellSet::EMPTY, 0), |(all, n), &it| (all | it, n + 1));
        let mut pair = [region.cells - union, union - region.cells];
        let is_balanced = count == region.house_count && union.len() == count * side;
        if is_balanced && (1..side).contains(&pair[0].len()) {
            pair.sort_unstable();
            leftovers.push(pair);
        }
    }
    leftovers.sort_unstable();
    leftovers.dedup();
    leftovers
}

/// Returns the runs of rows, the runs of columns, and the unions of a few other houses.
fn list_regions(houses: &[CellSet], side: usize) -> Vec<Region> {
    let mut regions: Vec<Region> = Vec::new();
    let add_region = |regions: &mut Vec<Region>, parent: Option<usize>, house: usize| {
        let (cells, count) =
            parent.map_or((CellSet::EMPTY, 0), |it| (regions[it].cells, regions[it].house_count));
        regions.push(Region {
            cells: cells | houses[house],
            house_count: count + 1,
            parent,
            house,
        });
    };
    for start in 0..2 * side {
        add_region(&mut regions, None, start);
        for house in start + 1..(start + 1).next_multiple_of(side) {
            let parent = regions.len() - 1;
            add_region(&mut regions, Some(parent), house);
        }
    }
    let first_union = regions.len();
    for (house, &cells) in houses.iter().enumerate().skip(2 * side) {
        let end = if house < 2 * side + MAX_COMBINED_HOUSES { regions.len() } else { first_union };
        for parent in first_union..end {
            let region = &regions[parent];
            if region.house_count < MAX_UNION_SIZE && (region.cells & cells).is_empty() {
                add_region(&mut regions, Some(parent), house);
            }
        }
        add_region(&mut regions, None, house);
    }
    regions
}
