//! A spatial hash of fighters' positions.

use glam::Vec2;

use super::Spot;
use crate::base::prefetch;

/// Few enough that a search which stops early, as in a crush, wastes little.
const PICKED_AT_ONCE: usize = 16;

/// Spots sorted into square cells, `CELL` metres wide. The rows are hashed, so that it covers any
/// ground, but the cells of a row lie side by side, so that a search reads one run for each row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid<const CELL: u8> {
    spots: Vec<Spot>,
    /// Bucket `b` is `starts[b]..starts[b + 1]`.
    starts: Vec<u32>,
}

impl<const CELL: u8> Grid<CELL> {
    /// The cells on the axes are twice as wide, which is harmless, and cheaper than rounding down.
    #[inline]
    fn cell_of(coordinate: f32) -> i32 {
        (coordinate / f32::from(CELL)) as i32
    }

    fn bucket(column: i32, row: i32, buckets: usize) -> usize {
        (column as u32).wrapping_add((row as u32).wrapping_mul(0x9e37_79b1)) as usize
            & (buckets - 1)
    }

    /// A counting sort, which allocates only when the crowd has grown.
    pub fn fill(&mut self, spots: &[Spot]) {
        let buckets = (spots.len() * 2).next_power_of_two();
        let bucket = |spot: &Spot| {
            Self::bucket(Self::cell_of(spot.position.x), Self::cell_of(spot.position.y), buckets)
        };
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for spot in spots.iter() {
            self.starts[bucket(spot)] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.spots.resize(spots.len(), Spot::default());
        for spot in spots.iter().rev() {
            let start = &mut self.starts[bucket(spot)];
            *start -= 1;
            self.spots[*start as usize] = *spot;
        }
    }

    /// Whether a search this wide is cheaper than looking at every spot.
    pub fn helps(radius: f32, spots: usize) -> bool {
        let cells_across = 2.0 * radius / f32::from(CELL) + 2.0;
        cells_across * (cells_across + 8.0) < spots as f32
    }

    /// The starts of the three rows of cells around a point.
    #[inline]
    fn runs_around(&self, centre: Vec2) -> impl Iterator<Item = &u32> {
        let buckets = self.starts.len().max(2) - 1;
        let (left, row) = (Self::cell_of(centre.x - 1.5), Self::cell_of(centre.y));
        let bucket = move |by: i32| Self::bucket(left, row.wrapping_add(by), buckets);
        [-1, 0, 1].into_iter().filter_map(move |by| self.starts.get(bucket(by)))
    }

    #[inline]
    pub fn prefetch_cells(&self, centre: Vec2) {
        self.runs_around(centre).for_each(|start| prefetch::bytes(start, 16));
    }

    #[inline]
    pub fn prefetch_spots(&self, centre: Vec2) {
        for &start in self.runs_around(centre) {
            prefetch::bytes(self.spots.as_ptr().wrapping_add(start as usize), 128);
        }
    }

    /// Visits those within a radius that it [`helps`](Self::helps) with, until told `false`.
    pub fn visit(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(&Spot) -> bool) {
        let buckets = self.starts.len() - 1;
        let [left, right] = [-radius, radius].map(|by| Self::cell_of(centre.x + by));
        let [top, bottom] = [-radius, radius].map(|by| Self::cell_of(centre.y + by));
        let run = |from: usize, to: usize| {
            &self.spots[self.starts[from] as usize..self.starts[to] as usize]
        };
        for row in top..=bottom {
            let from = Self::bucket(left, row, buckets);
            let to = from + (right - left) as usize + 1;
            let mut go_on = |spots: &[Spot]| {
                // Which are near can't be foreseen, so they are picked out without a branch.
                let mut near = 0_u32;
                for (nth, spot) in spots.iter().enumerate() {
                    let is_far = spot.position.distance_squared(centre) > radius * radius;
                    // Another row may share these buckets, and is visited in its own turn.
                    near |= u32::from(!is_far & (Self::cell_of(spot.position.y) == row)) << nth;
                }
                while near != 0 && visit(&spots[near.trailing_zeros() as usize]) {
                    near &= near - 1;
                }
                near == 0
            };
            if !run(from, to.min(buckets)).chunks(PICKED_AT_ONCE).all(&mut go_on)
                || (to > buckets && !run(0, to - buckets).chunks(PICKED_AT_ONCE).all(go_on))
            {
                return;
            }
        }
    }
}
