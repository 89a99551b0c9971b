//! How swings, shots, bursts, crashes and hazards reach props.

use glam::Vec3;

use super::{PropContact, PropMode};
use crate::base::{FighterId, Id, ground, raised};
use crate::fight::{Area, Delivery, Fight, MoveUse, Side, Site, Weight};
use crate::rules::places::PlaceEvent;

/// A prop's own collider may stand this far proud of its site, and stop a body or a shot there.
const SKIN: f32 = 0.3;
const WAIST: f32 = 0.8;

/// Something on its way to the props.
struct PropHit<'a> {
    contact: PropContact,
    by: Option<FighterId>,
    /// The move or the hazard.
    with: Option<&'a Id>,
    /// A strike reaches each prop once, however long it lasts.
    serial: Option<u32>,
    from: Vec3,
    world: u32,
    stopped_by_walls: bool,
}

impl<'a> Fight<'a> {
    fn prop_hit(
        &self,
        (by, side): (FighterId, Side),
        move_use: &MoveUse,
        contact: PropContact,
        from: Vec3,
    ) -> PropHit<'a> {
        let with = Some(&self.data.get(move_use.used).id);
        // A shot that glances off a prop may still burst beside it.
        let serial =
            Some(if contact == PropContact::Blast { !move_use.serial } else { move_use.serial });
        PropHit {
            contact,
            by: Some(by),
            with,
            serial,
            from,
            world: side.world,
            stopped_by_walls: contact != PropContact::Shot,
        }
    }

    pub(crate) fn swing_at_props(&mut self, id: FighterId, move_use: &MoveUse, area: &Area) {
        let rushes = self.data.get(move_use.used).rushes;
        let contact = if rushes { PropContact::Rush } else { PropContact::Swing };
        let hit = self.prop_hit(
            (id, self.fighters[id].side()),
            move_use,
            contact,
            self.fighters[id].position,
        );
        self.hit_props(&hit, |site| site.meets(area));
    }

    /// Smoke or a patch of fire is too light to be a blast.
    pub(crate) fn blast_props(
        &mut self,
        owner: (FighterId, Side),
        move_use: &MoveUse,
        area: &Area,
    ) {
        let used = self.data.get(move_use.used);
        if matches!(used.delivery, Delivery::Zone(_)) && used.weight == Weight::Light {
            return;
        }
        let hit = self.prop_hit(owner, move_use, PropContact::Blast, area.origin);
        self.hit_props(&hit, |site| site.meets(area));
    }

    /// A shot of this radius has flown from one point to the other.
    pub(crate) fn shoot_props(
        &mut self,
        owner: (FighterId, Side),
        move_use: &MoveUse,
        way: [Vec3; 2],
        radius: f32,
    ) {
        let hit = self.prop_hit(owner, move_use, PropContact::Shot, way[1]);
        let [from, to] = way.map(ground);
        self.hit_props(&hit, |site| site.is_crossed(from, to, radius.max(SKIN)));
    }

    /// A charge or a knocked body has met a wall.
    pub(crate) fn crash(&mut self, id: FighterId, rushing: bool) {
        let fighter = &self.fighters[id];
        let (from, reach) = (fighter.position, fighter.radius + SKIN);
        let hit = match fighter.active_move().filter(|_| rushing) {
            Some(it) => self.prop_hit((id, fighter.side()), &it.move_use, PropContact::Rush, from),
            None => PropHit::plain(PropContact::Body, Some(id), None, from, fighter.world),
        };
        self.hit_props(&hit, |site| site.distance(ground(from)) <= reach);
        self.crash_into_obstacles(id);
    }

    pub(crate) fn fall_on_props(&mut self, hazard: &Site, kind: &Id) {
        let hit =
            PropHit::plain(PropContact::Hazard, None, Some(kind), hazard.origin, hazard.world);
        self.hit_props(&hit, |site| hazard.distance(site.nearest(ground(hazard.origin))) <= 0.0);
    }

    fn hit_props(&mut self, hit: &PropHit, touches: impl Fn(&Site) -> bool) {
        for index in 0..self.places.props.len() {
            let it = &self.places.props[index];
            if !it.answers(PropMode::Struck)
                || hit.serial.is_some_and(|serial| it.run.last_moves.contains(&serial))
                || !it.site.is_level_with(hit.world, hit.from.y)
                || !touches(&it.site)
                || self.is_sheltered(index, hit)
            {
                continue;
            }
            let by = hit.by.filter(|&id| self.fighters.contains_key(id));
            let it = &mut self.places.props[index];
            let counts = it.run.setup.blows.contains(&hit.contact)
                && it.accepts(self.data, by.map(|id| &self.fighters[id]), hit.with);
            if let Some(serial) = hit.serial {
                it.run.last_moves.rotate_right(1);
                it.run.last_moves[0] = serial;
            }
            it.run.view.hits += u16::from(counts);
            let (id, gives) = (it.id, counts && it.run.view.hits >= it.run.setup.hits_needed);
            self.tell_of(by.unwrap_or_default(), id, PlaceEvent::Struck(counts));
            if gives {
                self.work_prop(index, by);
            }
        }
    }

    fn is_sheltered(&mut self, index: usize, hit: &PropHit) -> bool {
        let (distance, away) = self.places.props[index].site.edge(ground(hit.from));
        let Some(by) = hit.by.filter(|_| hit.stopped_by_walls && distance > SKIN) else {
            return false;
        };
        let from = hit.from + Vec3::Y * WAIST;
        self.world.wall_between(by, from, from - raised(away * (distance - SKIN), 0.0)).is_some()
    }
}

impl<'a> PropHit<'a> {
    fn plain(
        contact: PropContact,
        by: Option<FighterId>,
        with: Option<&'a Id>,
        from: Vec3,
        world: u32,
    ) -> Self {
        Self { contact, by, with, serial: None, from, world, stopped_by_walls: false }
    }
}
