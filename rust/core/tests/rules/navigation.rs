//! Finding a way across a mesh, and keeping to it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use riposte_core::*;

use crate::yard::*;

const SIDE: i32 = 9;

fn square(x: i32, z: i32, size: f32, touches_walls: bool) -> NavPolygon {
    let corner = |[dx, dz]: [i32; 2]| Vec3::new((x + dx) as f32, 0.0, (z + dz) as f32) * size;
    let corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(corner).into();
    NavPolygon { corners, layers: 1, cost: 1.0, region: 0, touches_walls }
}

fn middle((x, z): (i32, i32), size: f32) -> Vec3 {
    Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * size
}

/// Every place on the way, or `None` if the mesh knows of no way.
fn walk(mesh: &mut NavMesh, from: Vec3, goal: Vec3) -> Option<Vec<Vec3>> {
    let (mut walker, mut places) = (Walker::new(1, 0.3), vec![from]);
    while places[places.len() - 1].distance(goal) > 0.1 {
        let at = places[places.len() - 1];
        assert!(places.len() < 5000, "stuck at {at}");
        let way = mesh.way(&mut walker, at, goal).filter(|it| it.length.is_some())?;
        let by = Vec2::new(way.next.x - at.x, way.next.z - at.z).normalize_or_zero() * 0.06;
        places.push(mesh.step(&mut walker, at, by).unwrap().0);
    }
    Some(places)
}

/// How many squares apart two are, by their sides.
fn squares_between(open: &BTreeSet<(i32, i32)>, from: (i32, i32), to: (i32, i32)) -> Option<usize> {
    let mut reached = BTreeSet::from([from]);
    (0..open.len()).find(|_| {
        let is_there = reached.contains(&to);
        let beside = |&(x, z): &(i32, i32)| [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)];
        let next: Vec<_> = reached.iter().flat_map(beside).filter(|it| open.contains(it)).collect();
        reached.extend(next);
        is_there
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_walker_gets_wherever_a_maze_leads_and_never_leaves_it(
        walls in prop::collection::btree_set((0..SIDE, 0..SIDE), 0..36),
        ends in [(0..SIDE, 0..SIDE), (0..SIDE, 0..SIDE)],
        size in 0.8_f32..3.0,
        is_tiles: bool,
    ) {
        let all = (0..SIDE).flat_map(|x| (0..SIDE).map(move |z| (x, z)));
        let open: BTreeSet<_> = all.filter(|it| !walls.contains(it) || ends.contains(it)).collect();
        let squares: Vec<_> = open.iter().map(|it| square(it.0, it.1, size, is_tiles)).collect();
        let mut mesh = NavMesh::new(&squares, &[], 0.0);
        let places = walk(&mut mesh, middle(ends[0], size), middle(ends[1], size));
        let apart = squares_between(&open, ends[0], ends[1]);
        prop_assert_eq!(places.is_some(), apart.is_some());
        let places = places.unwrap_or_default();
        prop_assert!(places.len() as f32 * 0.06 <= (apart.unwrap_or(0) + 1) as f32 * size * 1.25);
        for at in places {
            let is_in = |it: &(i32, i32)| (at - middle(*it, size)).abs().max_element() <= size / 2.0 + 0.01;
            prop_assert!(open.iter().any(is_in), "{at} is in a wall");
        }
    }
}

#[test]
fn a_side_that_is_drawn_as_two_edges_lets_a_walker_through_the_open_one() {
    let corners = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [2.0, 4.0], [0.0, 4.0]];
    let corners = corners.map(|[x, z]| Vec3::new(x, 0.0, z)).into();
    let room = NavPolygon { corners, ..square(0, 0, 2.0, false) };
    let mut mesh = NavMesh::new(&[room, square(1, 1, 2.0, false)], &[], 0.0);
    assert!(walk(&mut mesh, middle((0, 0), 2.0), middle((1, 1), 2.0)).is_some());
}

#[test]
fn dear_ground_is_gone_round_and_a_closed_layer_is_a_wall() {
    let passes_the_middle = |cost, layers| {
        let all = (0..3).flat_map(|x| (0..2).map(move |z| square(x, z, 2.0, false)));
        let mut squares: Vec<_> = all.collect();
        (squares[2].cost, squares[2].layers) = (cost, layers);
        let mut mesh = NavMesh::new(&squares, &[], 0.0);
        let places = walk(&mut mesh, middle((0, 0), 2.0), middle((2, 0), 2.0)).unwrap();
        places.iter().any(|it| it.distance(middle((1, 0), 2.0)) < 0.8)
    };
    assert!(passes_the_middle(1.0, 1));
    assert!(!passes_the_middle(10.0, 1) && !passes_the_middle(1.0, 2));
}

#[test]
fn a_link_leads_only_its_own_way() {
    let ends = [middle((0, 0), 4.0), middle((2, 0), 4.0)];
    let link = NavLink {
        ends: [ends[0] + Vec3::X, ends[1] - Vec3::X],
        both_ways: false,
        layers: 1,
        cost: 1.0,
    };
    let mut mesh =
        NavMesh::new(&[square(0, 0, 4.0, false), square(2, 0, 4.0, false)], &[link], 0.0);
    assert!(walk(&mut mesh, ends[0], ends[1]).is_some());
    assert!(walk(&mut mesh, ends[1], ends[0]).is_none());
}

#[test]
fn polygons_with_no_area_or_no_numbers_are_left_out() {
    let broken = [vec![], vec![Vec3::ZERO; 3], vec![Vec3::ZERO, Vec3::X, Vec3::NAN]];
    let polygons = broken.map(|corners| NavPolygon { corners, ..square(0, 0, 1.0, false) });
    assert!(NavMesh::new(&polygons, &[], 0.25).is_empty());
}

#[test]
fn a_goal_at_a_balconys_rim_is_not_taken_for_the_floor_below() {
    // A baked mesh lies above its floor, and ends short of its rim.
    let at_level = |level: f32, mut polygon: NavPolygon| {
        polygon.corners.iter_mut().for_each(|it| it.y = level + 0.5);
        polygon
    };
    let floors = [at_level(0.0, square(0, 0, 8.0, false)), at_level(2.0, square(0, 0, 3.0, false))];
    let mut mesh = NavMesh::new(&floors, &[], 0.0);
    let mut way_to = |goal| mesh.way(&mut Walker::new(1, 0.3), Vec3::new(7.0, 0.0, 1.0), goal);
    assert_eq!(way_to(Vec3::new(3.3, 2.0, 1.0)).unwrap().length, None);
    assert!(way_to(Vec3::new(3.3, 0.0, 1.0)).unwrap().length.is_some());
}
