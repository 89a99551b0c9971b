//! Godot's answers to what the core asks of the world.

use godot::prelude::*;
use riposte_core::net::Client;
use riposte_core::{
    Arrival, Battle, DrawnShape, FighterId, Footing, Trip, Vec2, Vec3, Way, World, prefetch,
};
use slotmap::SecondaryMap;

use super::{Actor, Host, Role, lookahead};
use crate::body::{Body, Surroundings};
use crate::engine::node::Link;
use crate::engine::signals::is_connected;

/// The signals that come before a hit lands, in their order, each with its node.
pub fn hit_signals(
    actors: &SecondaryMap<FighterId, Actor>,
    arena: Link<Node>,
    target: FighterId,
    attacker: Option<FighterId>,
) -> [(Link<Node>, &'static str); 3] {
    let node = |id: Option<FighterId>| {
        id.and_then(|id| actors.get(id)).map(|it| it.fighter).unwrap_or_default()
    };
    // A stand-in has a health system of its own.
    if node(Some(target)).id().is_none() {
        return Default::default();
    }
    [(node(attacker), "hit_outgoing"), (arena, "hit_pending"), (node(Some(target)), "hit_incoming")]
}

impl Host {
    /// As [`Self::in_world`], for a client, which steps the battle in its own way.
    pub fn in_clients_world<T>(
        &mut self,
        run: impl FnOnce(&mut Client, &mut Battle, &mut dyn World) -> T,
    ) -> Option<T> {
        let mut online = self.sync.online.take()?;
        let result = match &mut online.role {
            Role::Client(client) => Some(self.in_world(|battle, world| run(client, battle, world))),
            Role::Server(_) => None,
        };
        self.sync.online = Some(online);
        result
    }

    pub fn in_world<T>(&mut self, run: impl FnOnce(&mut Battle, &mut dyn World) -> T) -> T {
        let Self {
            battle, actors, by_node, scale, wall_mask, has_floors, maps, arena, sync, ..
        } = self;
        let (scale, wall_mask, has_floors) = (*scale, *wall_mask, *has_floors);
        let around = Surroundings {
            fighters: by_node,
            scale,
            wall_mask,
            has_floors,
            rays: Default::default(),
            maps,
        };
        let footings = sync.server().map_or(&[][..], |it| it.footings());
        run(battle, &mut GodotWorld { actors, arena: *arena, around, footings })
    }
}

struct GodotWorld<'a> {
    arena: Link<Node>,
    actors: &'a mut SecondaryMap<FighterId, Actor>,
    around: Surroundings<'a>,
    /// Bodies that other peers move, and what they stand on.
    footings: &'a [(FighterId, Option<Footing>)],
}

impl GodotWorld<'_> {
    /// A projectile's owner may be out of the tree, or gone.
    fn body_near(&self, id: FighterId) -> Option<&Body> {
        let owner = self.actors.get(id);
        let mut near =
            self.actors.values().filter(|it| owner.is_none_or(|own| own.world == it.world));
        owner.and_then(|it| it.body.as_ref()).or_else(|| near.find_map(|it| it.body.as_ref()))
    }

    fn shapes(&self, id: FighterId, move_id: Option<&str>) -> Option<Vec<DrawnShape>> {
        let actor = self.actors.get(id)?;
        Some(actor.body.as_ref()?.drawn_shapes(move_id, actor.directions(), self.around.scale))
    }
}

impl World for GodotWorld<'_> {
    fn wants_a_say(&mut self, target: FighterId, attacker: Option<FighterId>) -> bool {
        let signals = hit_signals(self.actors, self.arena, target, attacker);
        signals.iter().any(|(node, signal)| node.id().is_some_and(|it| is_connected(it, signal)))
    }

    fn travel(&mut self, id: FighterId, mut trip: Trip) -> Arrival {
        if let Some(&(_, footing)) = self.footings.iter().find(|it| it.0 == id) {
            let mut arrival = Arrival::new(trip.from, None);
            arrival.footing = footing;
            return arrival;
        }
        if prefetch::pays_for(self.actors.len()) {
            self.actors.get(id).into_iter().for_each(lookahead::prefetch_after);
        }
        match self.actors.get_mut(id) {
            Some(Actor { body: Some(body), .. }) => body.travel(&mut trip, &self.around),
            _ => Arrival::new(trip.unhindered(), None),
        }
    }

    fn prefetch(&self, queue: &[FighterId]) {
        lookahead::prefetch_turns(self.actors, &self.around, queue);
    }

    fn wall_between(&mut self, id: FighterId, from: Vec3, to: Vec3) -> Option<f32> {
        self.body_near(id)?.first_wall(from, to, &self.around).map(|it| it.0)
    }

    fn floor_near(&mut self, id: FighterId, point: Vec3, reach: f32) -> Option<f32> {
        self.body_near(id)?.floor_near(point, reach, &self.around)
    }

    fn way(&mut self, id: FighterId, from: Vec3, goal: Vec3, radius: f32) -> Option<Way> {
        self.actors.get_mut(id)?.body.as_mut()?.way(from, goal, radius, &self.around)
    }

    fn root_motion(&mut self, id: FighterId) -> Option<Vec2> {
        self.actors.get(id)?.animator.as_ref()?.try_borrow_mut().ok()?.take_root_motion()
    }

    fn hit_shapes(&mut self, id: FighterId, move_id: &str) -> Vec<DrawnShape> {
        self.shapes(id, Some(move_id)).unwrap_or_default()
    }

    fn hurt_shapes(&mut self, id: FighterId) -> Vec<DrawnShape> {
        self.shapes(id, None).unwrap_or_default()
    }
}
