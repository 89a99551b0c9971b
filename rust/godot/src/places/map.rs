//! A stage's places: which node each is, and where its site stands.

use std::collections::BTreeMap;

use godot::prelude::*;
use riposte_adventure::HousingEvent;
use riposte_core::{
    EncounterEvent, FighterId, Id, PlaceEvent, PlaceId, Presence, PropEvent, Site, Vec2, Vec3,
};

use super::respawn::BattleRespawn;
use super::{News, Place, keeping};
use crate::combo::ComboBook;
use crate::fighter::BattleFighter;
use crate::node::Link;
use crate::signals::Signals;
use crate::space::{placement, put};
use crate::stage::{Floor, Stage};
use crate::values::name;

pub(super) struct Pin {
    pub node: Link<Node>,
    site: Link<Node>,
    /// Where the site was last seen, to notice a script moving it.
    seen: Option<(Vec3, Vec2)>,
    presence: Presence,
    world: u32,
    /// Whether its reward has been paid, or its `save_id` reported. A restore takes back neither.
    pub has_paid: bool,
    /// What the last snapshot called it.
    pub name: Id,
    roams: bool,
    hear: fn(Link<Node>, News),
    pay: fn(Link<Node>) -> Signals,
    pub reseat: fn(Link<Node>, PlaceId),
    pub resume: fn(Link<Node>),
}

#[derive(Default)]
pub struct Map {
    pub(super) pins: BTreeMap<PlaceId, Pin>,
    pub(super) households: Vec<Link<BattleRespawn>>,
    /// The books whose saves keep these places.
    pub(super) books: Vec<Link<ComboBook>>,
    pub(super) wants_books: bool,
    /// Whether some place may have yet to hear from a save.
    pub(super) has_newcomers: bool,
    pub(super) is_recall_due: bool,
    /// Whether nothing has changed since the books last took note.
    pub(super) is_kept: bool,
    /// Adding and disabling bodies. A call may come from a physics callback, where that is forbidden.
    chores: Vec<Box<dyn FnOnce()>>,
}

impl Map {
    /// A place has been described anew.
    pub(super) fn note_change(&mut self, is_saved: bool) {
        self.wants_books |= is_saved;
        self.has_newcomers |= is_saved;
        self.is_kept = false;
    }

    pub fn has_active_place(&self) -> bool {
        self.pins.values().any(|pin| pin.presence == Presence::Active)
    }
}

pub(super) fn at_next_step(stage: &Stage, chore: impl FnOnce() + 'static) {
    stage.edit(|floor| floor.map.chores.push(Box::new(chore)));
}

pub(super) fn do_chores(stage: &Stage) {
    let chores = stage.change_quietly(|floor| std::mem::take(&mut floor.map.chores));
    chores.into_iter().flatten().for_each(|chore| chore());
}

/// The work between two slices that needs nothing to be borrowed.
pub fn tend(stage: &Stage) {
    let is_idle = |floor: &Floor| {
        floor.is_replaying() || (floor.map.pins.is_empty() && floor.map.chores.is_empty())
    };
    if stage.read(is_idle) != Some(false) {
        return;
    }
    keeping::recall(stage);
    do_chores(stage);
    let households = stage.read(|floor| floor.map.households.clone()).unwrap_or_default();
    households.into_iter().filter_map(Link::get).for_each(BattleRespawn::keep_up);
}

fn hear<T: Place>(node: Link<Node>, news: News) {
    let Some(node) = node.recast::<T>().get() else { return };
    let is_kept = keeping::changes_progress(&news.what) && !node.bind().save_id().is_empty();
    let (stage, mut signals) = (node.bind().post().stage.clone(), Signals::default());
    T::hear(node, news, &mut signals);
    if is_kept {
        stage.read(|floor| keeping::announce(floor, &mut signals));
    }
    signals.emit();
}

/// Adds a place's node, or takes note of where one that is back now stands.
pub(super) fn pin<T: Place>(floor: &mut Floor, id: PlaceId, node: &Gd<T>, presence: Presence) {
    let node = node.clone().upcast::<Node>();
    let site = node.get_parent();
    let world = site.as_ref().map_or(0, |site| floor.world_of(site));
    let pin = floor.map.pins.entry(id).or_insert_with(|| {
        floor.map.households.extend(node.clone().try_cast().ok().as_ref().map(Link::to));
        Pin {
            node: Link::to(&node),
            site: Link::default(),
            seen: site.as_ref().and_then(|site| placement(site, floor.pixels_per_meter)),
            presence,
            world,
            has_paid: false,
            name: Id::default(),
            roams: T::ROAMS,
            hear: hear::<T>,
            pay: |node| node.get_as().map(T::pay).unwrap_or_default(),
            reseat: super::rewinding::reseat::<T>,
            resume: super::rewinding::resume::<T>,
        }
    });
    (pin.site, pin.presence, pin.world) = (Link::maybe(site.as_ref()), presence, world);
}

/// Says whether it had paid.
pub(super) fn unpin(floor: &mut Floor, id: PlaceId) -> bool {
    floor.housing.remove_place(&mut floor.battle, id);
    let Some(pin) = floor.map.pins.remove(&id) else { return false };
    floor.map.households.retain(|&it| it != pin.node.recast());
    pin.has_paid
}

pub fn drop_lost_places(floor: &mut Floor) {
    let lost = floor.map.pins.iter().filter(|(_, pin)| pin.node.get().is_none());
    for id in lost.map(|(&id, _)| id).collect::<Vec<_>>() {
        unpin(floor, id);
    }
}

/// For a place that had paid in the arena that it has come from.
pub(super) fn mark_done(floor: &mut Floor, id: PlaceId) {
    floor.map.pins.entry(id).and_modify(|pin| pin.has_paid = true);
    floor.battle.mark_done(id);
}

pub(super) fn set_place_presence(floor: &mut Floor, id: PlaceId, presence: Presence) {
    floor.map.pins.entry(id).and_modify(|pin| pin.presence = presence);
    tell_presence_of_place(floor, id);
}

pub(super) fn tell_presence_of_place(floor: &mut Floor, id: PlaceId) {
    if let Some(pin) = floor.map.pins.get(&id) {
        // A node whose properties were refused is no place.
        _ = floor.housing.set_place_presence(&mut floor.battle, id, pin.presence);
    }
}

pub fn tell_presence_of_places(floor: &mut Floor) {
    for id in floor.map.pins.keys().copied().collect::<Vec<_>>() {
        tell_presence_of_place(floor, id);
    }
}

pub(super) fn place_node<T>(floor: &Floor, id: Option<PlaceId>) -> Link<T> {
    id.and_then(|id| floor.map.pins.get(&id)).map(|pin| pin.node.recast()).unwrap_or_default()
}

pub(super) fn site_of(floor: &Floor, id: PlaceId) -> Site {
    let mut site = Site::default();
    let Some(pin) = floor.map.pins.get(&id) else { return site };
    site.world = pin.world;
    if let Some((origin, way)) =
        pin.site.get().and_then(|it| placement(&it, floor.pixels_per_meter))
    {
        (site.origin, site.direction) = (origin, way.normalize_or(Vec2::X));
    }
    site
}

/// Tells the battle of the sites that scripts have moved. A swarm's may spin as it likes.
pub fn read_sites(floor: &mut Floor) {
    floor.map.is_kept = false;
    for (&id, pin) in floor.map.pins.iter_mut().filter(|it| it.1.presence == Presence::Active) {
        let now = pin.site.get().and_then(|site| placement(&site, floor.pixels_per_meter));
        let Some(((origin, way), was)) = now.zip(std::mem::replace(&mut pin.seen, now)) else {
            continue;
        };
        if origin != was.0 || (way != was.1 && !pin.roams) {
            // A site at no real position leaves its place where it was.
            _ = floor.battle.move_place(id, origin, way);
        }
    }
}

pub fn move_sites(floor: &mut Floor) {
    let scale = floor.pixels_per_meter;
    for (&id, pin) in &mut floor.map.pins {
        if !pin.roams || pin.presence == Presence::Absent {
            continue;
        }
        let Some((swarm, site)) = floor.battle.encounter(id).ok().zip(pin.site.get()) else {
            continue;
        };
        if pin.seen.is_some_and(|(seen, _)| seen != swarm.site().origin) {
            put(&site, swarm.site().origin, scale);
            pin.seen = placement(&site, scale);
        }
    }
}

pub fn forward_place(
    floor: &mut Floor,
    fighter: FighterId,
    place: PlaceId,
    what: PlaceEvent,
    out: &mut Signals,
) {
    floor.map.is_kept = false;
    let node = floor.fighter_node::<BattleFighter>(fighter);
    let body = node.get().and_then(|it| crate::wiring::body_of(&it));
    let body = Link::maybe(body.as_ref());
    if what == EncounterEvent::EnemyDismissed.into() {
        return out.then(move || {
            if let Some(stage) = node.get().map(|it| it.bind().seat().stage) {
                super::fights::dismiss(&stage, body);
            }
        });
    }
    let Some(pin) = floor.map.pins.get_mut(&place) else { return };
    let Pin { node: site, hear, pay, has_paid, .. } = *pin;
    let mut earners = Vec::new();
    match &what {
        PlaceEvent::Encounter(EncounterEvent::RewardDue | EncounterEvent::Rewarded(_))
            if has_paid =>
        {
            return;
        }
        PlaceEvent::Encounter(EncounterEvent::RewardDue) => out.progress(move || pay(site)),
        PlaceEvent::Encounter(EncounterEvent::Rewarded(all)) => {
            pin.has_paid = true;
            earners = all.iter().map(|&id| floor.fighter_node(id)).collect();
        }
        &PlaceEvent::Prop(PropEvent::Switched(is_on)) => {
            pin.has_paid = is_on;
            if is_on && !has_paid {
                out.progress(move || pay(site));
            }
        }
        PlaceEvent::Encounter(_)
        | PlaceEvent::Prop(_)
        | PlaceEvent::Hazard(_)
        | PlaceEvent::Respawn(_) => {}
    }
    let pixels_per_meter = floor.pixels_per_meter;
    let news = News { what, fighter: node, body, earners, pixels_per_meter };
    out.then(move || hear(site, news));
}

/// The signals of what has happened to homes and regions.
pub fn tell_housing(floor: &mut Floor) -> Signals {
    let mut out = Signals::default();
    for event in floor.housing.take_events() {
        floor.map.is_kept = false;
        let (group, signal, home) = match event {
            HousingEvent::HomeGained(group, home) => (group, "home_gained", home),
            HousingEvent::RentEnded(group, home) => (group, "rent_ended", home),
            HousingEvent::Refused(group, id, why) => {
                let node = place_node::<Node>(floor, Some(group));
                out.add(node, "refused", vslice![name(&id), name(why.id())]);
                continue;
            }
            HousingEvent::RegionChanged(region, fallen) => {
                let signal = if fallen { "region_fell" } else { "region_freed" };
                for &node in &floor.map.households {
                    out.add(node, signal, vslice![name(&region)]);
                }
                keeping::announce(floor, &mut out);
                continue;
            }
        };
        out.add(place_node::<Node>(floor, Some(group)), signal, vslice![name(&home)]);
        if floor.battle.respawn_group(group).is_ok_and(|it| !it.save_id().is_empty()) {
            keeping::announce(floor, &mut out);
        }
    }
    out
}
