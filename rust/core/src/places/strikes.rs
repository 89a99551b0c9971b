//! How swings, shots, bursts, crashes and hazards reach props.

use glam::Vec3;

use crate::battle::Fight;
use crate::fighter::{Side, Strike};
use crate::space::{ground, raised};
use crate::{Area, Contact, Delivery, FighterId, Id, PlaceEvent, PropMode, Site, Weight};

/// A prop's own collider may stand this far proud of its site, and stop a body or a shot there.
const SKIN: f32 = 0.3;
const WAIST: f32 = 0.8;

/// Something on its way to the props.
struct Knock<'a> {
    contact: Contact,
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
    fn knock_of(
        &self,
        (by, side): (FighterId, Side),
        strike: &Strike,
        contact: Contact,
        from: Vec3,
    ) -> Knock<'a> {
        let with = Some(&self.data.get(strike.used).id);
        // A shot that glances off a prop may still burst beside it.
        let serial = Some(if contact == Contact::Blast { !strike.serial } else { strike.serial });
        Knock {
            contact,
            by: Some(by),
            with,
            serial,
            from,
            world: side.world,
            stopped_by_walls: contact != Contact::Shot,
        }
    }

    pub(crate) fn swing_at_props(&mut self, id: FighterId, strike: &Strike, area: &Area) {
        let rushes = self.data.get(strike.used).rushes;
        let contact = if rushes { Contact::Rush } else { Contact::Swing };
        let knock = self.knock_of(
            (id, self.fighters[id].side()),
            strike,
            contact,
            self.fighters[id].position,
        );
        self.knock_props(&knock, |site| site.meets(area));
    }

    /// Smoke or a patch of fire is too light to be a blast.
    pub(crate) fn blast_props(&mut self, owner: (FighterId, Side), strike: &Strike, area: &Area) {
        let used = self.data.get(strike.used);
        if matches!(used.delivery, Delivery::Zone(_)) && used.weight == Weight::Light {
            return;
        }
        let knock = self.knock_of(owner, strike, Contact::Blast, area.origin);
        self.knock_props(&knock, |site| site.meets(area));
    }

    /// A shot of this radius has flown from one point to the other.
    pub(crate) fn shoot_props(
        &mut self,
        owner: (FighterId, Side),
        strike: &Strike,
        way: [Vec3; 2],
        radius: f32,
    ) {
        let knock = self.knock_of(owner, strike, Contact::Shot, way[1]);
        let [from, to] = way.map(ground);
        self.knock_props(&knock, |site| site.is_crossed(from, to, radius.max(SKIN)));
    }

    /// A charge or a knocked body has met a wall.
    pub(crate) fn crash(&mut self, id: FighterId, rushing: bool) {
        let fighter = &self.fighters[id];
        let (from, reach) = (fighter.position, fighter.radius + SKIN);
        let knock = match fighter.performance().filter(|_| rushing) {
            Some(it) => self.knock_of((id, fighter.side()), &it.strike, Contact::Rush, from),
            None => Knock::plain(Contact::Body, Some(id), None, from, fighter.world),
        };
        self.knock_props(&knock, |site| site.distance(ground(from)) <= reach);
        self.crash_into_obstacles(id);
    }

    pub(super) fn fall_on_props(&mut self, hazard: &Site, kind: &Id) {
        let knock = Knock::plain(Contact::Hazard, None, Some(kind), hazard.origin, hazard.world);
        self.knock_props(&knock, |site| {
            hazard.distance(site.nearest(ground(hazard.origin))) <= 0.0
        });
    }

    fn knock_props(&mut self, knock: &Knock, touches: impl Fn(&Site) -> bool) {
        for index in 0..self.places.props.len() {
            let it = &self.places.props[index];
            if !it.answers(PropMode::Struck)
                || knock.serial.is_some_and(|serial| it.run.strikes.contains(&serial))
                || !it.site.is_level_with(knock.world, knock.from.y)
                || !touches(&it.site)
                || self.is_sheltered(index, knock)
            {
                continue;
            }
            let by = knock.by.filter(|&id| self.fighters.contains_key(id));
            let it = &mut self.places.props[index];
            let counts = it.run.setup.blows.contains(&knock.contact)
                && it.accepts(self.data, by.map(|id| &self.fighters[id]), knock.with);
            if let Some(serial) = knock.serial {
                it.run.strikes.rotate_right(1);
                it.run.strikes[0] = serial;
            }
            it.run.view.hits += u16::from(counts);
            let (id, gives) = (it.id, counts && it.run.view.hits >= it.run.setup.hits_needed);
            self.tell_of(by.unwrap_or_default(), id, PlaceEvent::Struck(counts));
            if gives {
                self.work_prop(index, by);
            }
        }
    }

    fn is_sheltered(&mut self, index: usize, knock: &Knock) -> bool {
        let (distance, away) = self.places.props[index].site.edge(ground(knock.from));
        let Some(by) = knock.by.filter(|_| knock.stopped_by_walls && distance > SKIN) else {
            return false;
        };
        let from = knock.from + Vec3::Y * WAIST;
        self.world.wall_between(by, from, from - raised(away * (distance - SKIN), 0.0)).is_some()
    }
}

impl<'a> Knock<'a> {
    fn plain(
        contact: Contact,
        by: Option<FighterId>,
        with: Option<&'a Id>,
        from: Vec3,
        world: u32,
    ) -> Self {
        Self { contact, by, with, serial: None, from, world, stopped_by_walls: false }
    }
}
