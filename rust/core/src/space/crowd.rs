use glam::{IVec2, Vec2};

use crate::FighterId;

const CELL: f32 = 2.0;

/// Where a fighter stood when the crowd was last counted.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub fighter: FighterId,
    pub position: Vec2,
    pub radius: f32,
    pub team: i32,
    cell: IVec2,
}

/// A hashed grid of the living, so that finding neighbours doesn't grow with the battle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    unsorted: Vec<Spot>,
    /// Sorted by bucket. Bucket `b` is `starts[b]..starts[b + 1]`.
    spots: Vec<Spot>,
    starts: Vec<u32>,
    pub widest_radius: f32,
    /// Fighters with drawn hurt shapes, which may reach anywhere.
    pub drawn: Vec<FighterId>,
}

fn cell_of(position: Vec2) -> IVec2 {
    (position / CELL).floor().as_ivec2()
}

impl Crowd {
    pub fn clear(&mut self) {
        self.unsorted.clear();
        self.drawn.clear();
        self.widest_radius = 0.0;
    }

    pub fn add(&mut self, fighter: FighterId, position: Vec2, radius: f32, team: i32) {
        self.widest_radius = self.widest_radius.max(radius);
        self.unsorted.push(Spot { fighter, position, radius, team, cell: cell_of(position) });
    }

    /// A counting sort, which allocates only when the crowd has grown.
    pub fn sort(&mut self) {
        self.starts.clear();
        self.starts.resize((self.unsorted.len() * 2).next_power_of_two() + 1, 0);
        for spot in &self.unsorted {
            let bucket = self.bucket(spot.cell);
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.spots.resize(self.unsorted.len(), Spot::default());
        for spot in self.unsorted.iter().rev() {
            let bucket = self.bucket(spot.cell);
            self.starts[bucket] -= 1;
            self.spots[self.starts[bucket] as usize] = *spot;
        }
    }

    fn bucket(&self, cell: IVec2) -> usize {
        let hash = (cell.x as u32).wrapping_add((cell.y as u32).wrapping_mul(0x9e37_79b1));
        hash as usize & (self.starts.len() - 2)
    }

    /// Visits, in a stable order, everyone whose origin is within `radius`, until told `false`.
    pub fn visit(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(&Spot) -> bool) {
        let mut go_on =
            |spot: &Spot| spot.position.distance_squared(centre) > radius * radius || visit(spot);
        let cells_across = 2.0 * radius / CELL + 1.0;
        if cells_across * cells_across * 2.0 >= self.spots.len() as f32 {
            self.unsorted.iter().all(go_on);
            return;
        }
        let (low, high) = (cell_of(centre - radius), cell_of(centre + radius));
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let cell = IVec2::new(x, y);
                let bucket = self.bucket(cell);
                let range = self.starts[bucket] as usize..self.starts[bucket + 1] as usize;
                if !self.spots[range].iter().filter(|spot| spot.cell == cell).all(&mut go_on) {
                    return;
                }
            }
        }
    }

    /// The nearest within `radius` that passes `accept`.
    pub fn nearest(
        &self,
        centre: Vec2,
        radius: f32,
        accept: impl Fn(&Spot) -> bool,
    ) -> Option<FighterId> {
        let mut best: Option<(f32, FighterId)> = None;
        self.visit(centre, radius, |spot| {
            let distance = spot.position.distance_squared(centre);
            if best.is_none_or(|(nearest, _)| distance < nearest) && accept(spot) {
                best = Some((distance, spot.fighter));
            }
            true
        });
        best.map(|(_, fighter)| fighter)
    }
}
