//! A mesh for a level that is seen from the side, and has links but no ground drawn: a strip along
//! each platform that a link ends on.

use glam::Vec3;

use super::{NavLink, NavMesh, NavPolygon};

/// A platform is felt out in steps this long, up to so far each way.
const STRIDE: f32 = 0.25;
const LONGEST: u16 = 400;
/// The most that a floor rises or drops in one of those steps.
const KERB: f32 = 0.35;
/// How far above or below its platform the end of a link may be.
const LINK_REACH: f32 = 1.5;
const HALF_DEPTH: f32 = 2.0;

/// What a level's physics can tell.
pub trait Terrain {
    /// The level of the floor within `reach` above or below a point.
    fn floor_near(&self, point: Vec3, reach: f32) -> Option<f32>;
    /// Whether no wall is between two points.
    fn is_clear(&self, from: Vec3, to: Vec3) -> bool;
}

impl NavMesh {
    /// Finds the platforms that these links join.
    pub fn of_platforms(links: &[NavLink], terrain: &impl Terrain) -> Self {
        let mut platforms: Vec<Vec<Vec3>> = Vec::new();
        for end in links.iter().flat_map(|it| it.ends) {
            // Downward first, since an end is drawn at a body's feet or somewhat above.
            let under = terrain
                .floor_near(end - Vec3::Y * (LINK_REACH - KERB) / 2.0, (LINK_REACH + KERB) / 2.0);
            let Some(start) = under.map(|floor| end.with_y(floor)) else { continue };
            let is_here =
                |it: &Vec3| (it.x - start.x).abs() <= STRIDE && (it.y - start.y).abs() <= KERB;
            if !platforms.iter().flatten().any(is_here) {
                let mut points: Vec<_> = walk(start, -STRIDE, terrain).collect();
                points.reverse();
                points.extend(walk(start, STRIDE, terrain).skip(1));
                platforms.push(points);
            }
        }
        let polygons = platforms.iter().zip(0..).flat_map(|(points, region)| strip(points, region));
        Self::new(&polygons.collect::<Vec<_>>(), links, 0.0)
    }
}

/// The floor from `start` to a ledge or a wall.
fn walk(start: Vec3, stride: f32, terrain: &impl Terrain) -> impl Iterator<Item = Vec3> {
    let next = move |at: &Vec3| {
        let ahead = *at + Vec3::X * stride;
        let floor = terrain.floor_near(ahead, KERB)?;
        terrain.is_clear(*at + Vec3::Y * KERB, ahead + Vec3::Y * KERB).then(|| ahead.with_y(floor))
    };
    std::iter::successors(Some(start), next).take(LONGEST.into())
}

/// One polygon for each stretch that has one slope.
fn strip(points: &[Vec3], region: u32) -> Vec<NavPolygon> {
    let bends = points.windows(3).filter(|it| (it[0].y + it[2].y - 2.0 * it[1].y).abs() > 0.02);
    let inner = bends.map(|it| &it[1]);
    let corners: Vec<_> = points.first().into_iter().chain(inner).chain(points.last()).collect();
    let polygon = |ends: &[&Vec3]| {
        let (from, to, depth) = (*ends[0], *ends[1], Vec3::Z * HALF_DEPTH);
        let corners = vec![from - depth, to - depth, to + depth, from + depth];
        NavPolygon { corners, layers: u32::MAX, cost: 1.0, region, touches_walls: false }
    };
    corners.windows(2).map(polygon).collect()
}
