//! Finding the fighters near a point, in a time that does not grow with the battle.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Grid;
use crate::base::FighterId;

/// Where a fighter stood when the crowd was last counted.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub fighter: FighterId,
    pub position: Vec2,
    pub radius: f32,
    pub team: i32,
}

impl Spot {
    /// A first look that spares reading the fighter. A stand-in may be of any team.
    pub fn may_be_hit_by(&self, team: i32, aim: Option<FighterId>) -> bool {
        self.team != team || aim == Some(self.fighter)
    }
}

#[derive(Clone, Debug, Default)]
struct Group<const CELL: u8> {
    spots: Vec<Spot>,
    grid: Grid<CELL>,
}

impl<const CELL: u8> Group<CELL> {
    fn sort(&mut self) {
        if Grid::<CELL>::helps(0.0, self.spots.len()) {
            self.grid.fill(&self.spots);
        }
    }

    fn visit(&self, centre: Vec2, radius: f32, visit: impl FnMut(&Spot) -> bool) {
        let is_near = |spot: &Spot| spot.position.distance_squared(centre) <= radius * radius;
        self.visit_picked(centre, radius, is_near, visit);
    }

    #[inline]
    fn visit_picked(
        &self,
        centre: Vec2,
        radius: f32,
        picks: impl Fn(&Spot) -> bool,
        visit: impl FnMut(&Spot) -> bool,
    ) {
        if Grid::<CELL>::helps(radius, self.spots.len()) {
            return self.grid.visit(centre, radius, picks, visit);
        }
        self.spots.iter().filter(|spot| picks(spot)).all(visit);
    }

    /// Looks close by first, and twice as far each time that it finds nobody.
    fn nearest(
        &self,
        centre: Vec2,
        radius: f32,
        accept: impl Fn(&Spot) -> bool,
    ) -> Option<FighterId> {
        let mut within = f32::from(CELL);
        loop {
            if within > radius || !Grid::<CELL>::helps(within, self.spots.len()) {
                within = radius;
            }
            let mut best: Option<(f32, FighterId)> = None;
            self.visit(centre, within, |spot| {
                let found = (spot.position.distance_squared(centre), spot.fighter);
                if best.is_none_or(|best| found < best) && accept(spot) {
                    best = Some(found);
                }
                true
            });
            if best.is_some() || within >= radius || radius.is_nan() {
                return best.map(|(_, fighter)| fighter);
            }
            within *= 2.0;
        }
    }
}

/// The living, arranged so that finding neighbours doesn't grow with the battle. A press between
/// two steps aims by the last count, so the spots are part of the battle's state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    everyone: Group<2>,
    /// A team that outnumbers the rest, and would have to look past its own members for a foe.
    horde: Option<i32>,
    /// Those who are not of the horde.
    others: Group<8>,
    pub widest_radius: f32,
    /// Whether anyone is outside world 0, or far from the first one's level. If not, whoever is near
    /// on the ground is near, and needn't be looked up.
    pub has_storeys: bool,
    first_level: Option<f32>,
    /// Fighters with drawn hurt shapes, which may reach anywhere.
    pub drawn: Vec<FighterId>,
}

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (&self.everyone.spots, &self.drawn, self.has_storeys).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (spots, drawn, has_storeys) = <(Vec<Spot>, _, _)>::deserialize(from)?;
        let widest_radius = spots.iter().map(|spot| spot.radius).fold(0.0, f32::max);
        let everyone = Group { spots, ..Group::default() };
        let mut crowd = Self { everyone, widest_radius, drawn, has_storeys, ..Self::default() };
        crowd.sort();
        Ok(crowd)
    }
}

impl Crowd {
    /// Asks for the memory of the cells around a point.
    #[inline]
    pub fn prefetch_cells(&self, centre: Vec2) {
        self.everyone.grid.prefetch_cells(centre);
    }

    /// Reads those cells, and asks for the spots in them.
    #[inline]
    pub fn prefetch_spots(&self, centre: Vec2) {
        self.everyone.grid.prefetch_spots(centre);
    }

    pub fn clear(&mut self) {
        self.everyone.spots.clear();
        self.drawn.clear();
        (self.widest_radius, self.has_storeys, self.first_level) = (0.0, false, None);
    }

    #[inline]
    pub fn note_place(&mut self, world: u32, level: f32) {
        const ONE_STOREY: f32 = 1.0;
        self.has_storeys |=
            world != 0 || (level - *self.first_level.get_or_insert(level)).abs() > ONE_STOREY;
    }

    #[inline]
    pub fn add(&mut self, fighter: FighterId, position: Vec2, radius: f32, team: i32) {
        if radius > self.widest_radius {
            self.widest_radius = radius;
        }
        self.everyone.spots.push(Spot { fighter, position, radius, team });
    }

    pub fn sort(&mut self) {
        self.everyone.sort();
        let spots = &self.everyone.spots;
        self.horde = likely_majority(spots);
        self.others.spots.clear();
        self.others.spots.extend(spots.iter().filter(|spot| Some(spot.team) != self.horde));
        self.horde = self.horde.filter(|_| self.others.spots.len() * 3 <= spots.len());
        if self.horde.is_some() {
            self.others.sort();
        }
    }

    /// What a search must add to its radius, to find every body that reaches into it by now.
    pub fn margin(&self) -> f32 {
        // Nobody moves farther between the count and the end of its slice.
        const DRIFT: f32 = 1.0;
        self.widest_radius + DRIFT
    }

    /// Visits, in a stable order, everyone whose origin is within `radius`, until told `false`.
    pub fn visit(&self, centre: Vec2, radius: f32, visit: impl FnMut(&Spot) -> bool) {
        self.everyone.visit(centre, radius, visit);
    }

    /// The same for those who pass `picks`, which must pass nobody beyond `radius`. It is asked of
    /// many, and is quickest if it has no branch.
    #[inline]
    pub fn visit_picked(
        &self,
        centre: Vec2,
        radius: f32,
        picks: impl Fn(&Spot) -> bool,
        visit: impl FnMut(&Spot) -> bool,
    ) {
        self.everyone.visit_picked(centre, radius, picks, visit);
    }

    /// The nearest of another team within `radius` that passes `accept`.
    pub fn nearest_foe(
        &self,
        team: i32,
        centre: Vec2,
        radius: f32,
        accept: impl Fn(&Spot) -> bool,
    ) -> Option<FighterId> {
        if self.horde == Some(team) {
            self.others.nearest(centre, radius, accept)
        } else {
            self.nearest(centre, radius, |spot| spot.team != team && accept(spot))
        }
    }

    /// The nearest within `radius` that passes `accept`.
    pub fn nearest(
        &self,
        centre: Vec2,
        radius: f32,
        accept: impl Fn(&Spot) -> bool,
    ) -> Option<FighterId> {
        self.everyone.nearest(centre, radius, accept)
    }
}

/// Boyer and Moore's vote, among a sample. A wrong guess only makes searches slower.
fn likely_majority(spots: &[Spot]) -> Option<i32> {
    let (mut leader, mut lead) = (None, 0);
    for spot in spots.iter().step_by((spots.len() / 64) | 1) {
        leader = if lead == 0 { Some(spot.team) } else { leader };
        lead += if leader == Some(spot.team) { 1 } else { -1 };
    }
    leader
}

#[cfg(test)]
mod tests {
    use slotmap::SlotMap;

    use super::*;
    use crate::base::Dice;

    #[test]
    fn searches_find_what_looking_at_everyone_finds() {
        let mut dice = Dice::new(1);
        for (count, across, outsiders) in
            [(5, 10.0, 2), (300, 8.0, 25), (900, 150.0, 2), (3000, 400.0, 9), (400, 1e7, 4)]
        {
            let mut point = || (Vec2::new(dice.share() as f32, dice.share() as f32) - 0.5) * across;
            let (mut crowd, mut ids) = (Crowd::default(), SlotMap::<FighterId, ()>::with_key());
            for n in 0..count {
                crowd.add(ids.insert(()), point(), 0.5, (n % outsiders).min(1));
            }
            crowd.sort();
            let spots = &crowd.everyone.spots;
            for (from, radius) in
                spots.iter().take(240).zip([0.0, 1.7, 5.0, 16.0, 40.0, 1e9].repeat(40))
            {
                let far = |spot: &Spot| spot.position.distance_squared(from.position);
                let near = || spots.iter().filter(|spot| far(spot) <= radius * radius);
                let mut visited = Vec::new();
                crowd.visit(from.position, radius, |spot| {
                    visited.push(spot.fighter);
                    true
                });
                visited.sort();
                assert_eq!(visited, near().map(|spot| spot.fighter).collect::<Vec<_>>());
                let foes = near().filter(|spot| spot.team != from.team);
                assert_eq!(
                    crowd.nearest_foe(from.team, from.position, radius, |_| true),
                    foes.min_by(|a, b| far(a).total_cmp(&far(b))).map(|spot| spot.fighter)
                );
            }
        }
    }
}
