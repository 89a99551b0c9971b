//! A spatial hash of fighters' positions.

use glam::Vec2;

use super::Spot;
use crate::base::prefetch;

/// Few enough that a search which stops early, as in a crush, wastes little.
const PICKED_AT_ONCE: usize = 8;

/// Spots sorted into square cells, `CELL` metres wide. The cells wrap round a list of buckets, so that
/// it covers any ground. Those of a row lie side by side, so that a search reads one run for each row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid<const CELL: u8> {
    spots: Vec<Spot>,
    /// Bucket `b` is `starts[b]..starts[b + 1]`.
    starts: Vec<u32>,
    /// The buckets from one row to the next: about the root of their number. A search that the grid
    /// helps with is narrower than that, so its rows share no bucket.
    stride: u32,
}

impl<const CELL: u8> Grid<CELL> {
    /// The cells on the axes are twice as wide, which is harmless, and cheaper than rounding down.
    #[inline]
    fn cell_of(coordinate: f32) -> i32 {
        (coordinate / f32::from(CELL)) as i32
    }

    #[inline]
    fn bucket(column: i32, row: i32, stride: u32, buckets: usize) -> usize {
        (column as u32).wrapping_add((row as u32).wrapping_mul(stride)) as usize & (buckets - 1)
    }

    /// A counting sort, which allocates only when the crowd has grown.
    pub fn fill(&mut self, spots: &[Spot]) {
        let buckets = (spots.len() * 3 / 2).next_power_of_two();
        // An odd one lets a single column use every bucket.
        let stride = buckets.isqrt() as u32 | 1;
        self.stride = stride;
        let bucket = |spot: &Spot| {
            Self::bucket(
                Self::cell_of(spot.position.x),
                Self::cell_of(spot.position.y),
                stride,
                buckets,
            )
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
        let bucket = move |by: i32| Self::bucket(left, row.wrapping_add(by), self.stride, buckets);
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

    /// Visits those who pass `picks`, until told `false`. Far cells share buckets with near ones, so it
    /// must pass nobody beyond `radius`, and that must be one that the grid [`helps`](Self::helps) with.
    #[inline]
    pub fn visit(
        &self,
        centre: Vec2,
        radius: f32,
        picks: impl Fn(&Spot) -> bool,
        mut visit: impl FnMut(&Spot) -> bool,
    ) {
        let buckets = self.starts.len() - 1;
        let [left, right] = [-radius, radius].map(|by| Self::cell_of(centre.x + by));
        let [top, bottom] = [-radius, radius].map(|by| Self::cell_of(centre.y + by));
        let (mut picked, mut count) = ([&self.spots[0]; PICKED_AT_ONCE], 0);
        for row in top..=bottom {
            let mut from = Self::bucket(left, row, self.stride, buckets);
            let mut to = from + (right - left) as usize + 1;
            loop {
                let run = self.starts[from] as usize..self.starts[to.min(buckets)] as usize;
                for spot in &self.spots[run] {
                    // Which are near can't be foreseen, so they are picked without a branch.
                    picked[count % PICKED_AT_ONCE] = spot;
                    count += usize::from(picks(spot));
                    if count == PICKED_AT_ONCE {
                        if !picked.into_iter().all(&mut visit) {
                            return;
                        }
                        count = 0;
                    }
                }
                if to <= buckets {
                    break;
                }
                (from, to) = (0, to - buckets);
            }
        }
        picked[..count].iter().copied().all(visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_search_meets_no_bucket_twice() {
        // The most that each number of buckets takes, and the fewest.
        for count in (4..13).map(|it| (1 << it) * 4 / 3).flat_map(|it| [it, it + 2]) {
            let radii = (0..).map(|it| it as f32 / 4.0);
            let Some(radius) = radii.take_while(|&it| Grid::<2>::helps(it, count)).last() else {
                continue;
            };
            // They fill the search's square, so that every cell of it has some.
            let (side, centre) = (count.isqrt(), Vec2::new(-1000.3, 700.9));
            let place = |nth: usize| {
                let share = Vec2::new((nth % side) as f32, (nth / side % side) as f32);
                centre + (share / (side - 1) as f32 * 2.0 - 1.0) * radius
            };
            let spots = (0..count).map(|nth| Spot { position: place(nth), ..Spot::default() });
            let (mut grid, mut visits) = (Grid::<2>::default(), 0);
            grid.fill(&Vec::from_iter(spots));
            grid.visit(
                centre,
                radius,
                |_| true,
                |_| {
                    visits += 1;
                    true
                },
            );
            assert_eq!(visits, count, "within {radius}");
        }
    }
}
