//! An arena's encounters, hazards, props and shrines: each one's node, position and events.

use std::collections::BTreeMap;

use godot::prelude::*;
use riposte_adventure::HousingEvent;
use riposte_core::{
    EncounterEvent, FighterId, Id, PlaceEvent, PlaceId, Presence, PropEvent, Site, Vec2, Vec3,
    Wanted,
};

use super::respawn::BattleRespawn;
use super::{Place, PlaceNotice, saving};
use crate::combo::ComboBook;
use crate::engine::node::Link;
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::{Host, SharedHost};
use crate::space::{placement, put};
use crate::values::name;

pub(super) struct PlaceEntry {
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
    on_event: fn(Link<Node>, PlaceNotice),
    pay: fn(Link<Node>) -> Signals,
    pub set_id: fn(Link<Node>, PlaceId),
    pub resume: fn(Link<Node>),
    pub add_body: fn(Link<Node>, u32, &Wanted) -> Link<Node>,
    pub clean_up: fn(Link<Node>),
    pub rewound: fn(Link<Node>),
}

#[derive(Default)]
pub struct Registry {
    pub(super) entries: BTreeMap<PlaceId, PlaceEntry>,
    pub(super) respawn_nodes: Vec<Link<BattleRespawn>>,
    /// The books whose saves keep these places.
    pub(super) books: Vec<Link<ComboBook>>,
    pub(super) wants_books: bool,
    /// Whether some place may have yet to hear from a save.
    pub(super) has_newcomers: bool,
    pub(super) is_load_due: bool,
    /// Whether nothing has changed since the books last took note.
    pub(super) is_stored: bool,
    /// The enemies that are being made together for a server's or a replay's battle.
    pub(super) coming: Vec<(PlaceId, Wanted)>,
    /// Adding and disabling bodies. A call may come from a physics callback, where that is forbidden.
    deferred: Vec<Box<dyn FnOnce()>>,
}

impl Registry {
    /// A place has been described anew.
    pub(super) fn note_change(&mut self, is_saved: bool) {
        self.wants_books |= is_saved;
        self.has_newcomers |= is_saved;
        self.is_stored = false;
    }

    /// The node of a place that is in the tree.
    pub fn node_of(&self, id: PlaceId) -> Option<Link<Node>> {
        self.entries.get(&id).filter(|it| it.presence != Presence::Absent).map(|it| it.node)
    }

    pub fn id_of(&self, node: &Gd<Node>) -> Option<PlaceId> {
        self.entries.iter().find(|it| it.1.node == Link::to(node)).map(|it| *it.0)
    }

    pub fn has_active_place(&self) -> bool {
        self.entries.values().any(|entry| entry.presence == Presence::Active)
    }
}

pub(super) fn at_next_step(shared: &SharedHost, chore: impl FnOnce() + 'static) {
    shared.edit(|host| host.places.deferred.push(Box::new(chore)));
}

pub(super) fn run_deferred_work(shared: &SharedHost) {
    let deferred = shared.change_quietly(|host| std::mem::take(&mut host.places.deferred));
    deferred.into_iter().flatten().for_each(|chore| chore());
}

/// The work between two slices that needs nothing to be borrowed.
pub fn run_deferred(shared: &SharedHost) {
    let is_idle = |host: &Host| {
        host.is_replaying() || (host.places.entries.is_empty() && host.places.deferred.is_empty())
    };
    if shared.read(is_idle) != Some(false) {
        return;
    }
    saving::load_new_places(shared);
    run_deferred_work(shared);
    let respawn_nodes = shared.read(|host| host.places.respawn_nodes.clone()).unwrap_or_default();
    respawn_nodes.into_iter().filter_map(Link::get).for_each(BattleRespawn::keep_up);
}

fn on_event<T: Place>(node: Link<Node>, notice: PlaceNotice) {
    let Some(node) = node.cast::<T>().get() else { return };
    let is_stored = saving::changes_progress(&notice.what) && !node.bind().save_id().is_empty();
    let (shared, mut signals) = (node.bind().handle().shared.clone(), Signals::default());
    T::on_event(node, notice, &mut signals);
    if is_stored {
        shared.read(|host| saving::announce(host, &mut signals));
    }
    signals.emit();
}

/// Adds a place's node, or takes note of where one that is back now stands.
pub(super) fn register<T: Place>(host: &mut Host, id: PlaceId, node: &Gd<T>, presence: Presence) {
    let node = node.clone().upcast::<Node>();
    let site = node.get_parent();
    let world = site.as_ref().map_or(0, |site| host.world_of(site));
    let entry = host.places.entries.entry(id).or_insert_with(|| {
        host.places.respawn_nodes.extend(node.clone().try_cast().ok().as_ref().map(Link::to));
        PlaceEntry {
            node: Link::to(&node),
            site: Link::default(),
            seen: site.as_ref().and_then(|site| placement(site, host.scale)),
            presence,
            world,
            has_paid: false,
            name: Id::default(),
            roams: T::ROAMS,
            on_event: on_event::<T>,
            pay: |node| node.get_as().map(T::pay).unwrap_or_default(),
            set_id: super::rewinding::set_id::<T>,
            resume: super::rewinding::resume::<T>,
            add_body: |node, ticket, wanted| {
                node.get_as().map(|it| T::add_body(it, ticket, wanted)).unwrap_or_default()
            },
            rewound: |node| _ = node.get_as().map(T::rewound),
            clean_up: |node| _ = node.get_as().map(T::clean_up),
        }
    });
    (entry.site, entry.presence, entry.world) = (Link::maybe(site.as_ref()), presence, world);
}

/// Says whether it had paid.
pub(super) fn unregister(host: &mut Host, id: PlaceId) -> bool {
    host.housing.remove_place(&mut host.battle, id);
    let Some(entry) = host.places.entries.remove(&id) else { return false };
    host.places.respawn_nodes.retain(|&it| it != entry.node.cast());
    entry.has_paid
}

pub fn drop_lost_places(host: &mut Host) {
    let lost = host.places.entries.iter().filter(|(_, entry)| entry.node.get().is_none());
    for id in lost.map(|(&id, _)| id).collect::<Vec<_>>() {
        unregister(host, id);
    }
}

/// For a place that had paid in the arena that it has come from.
pub(super) fn mark_done(host: &mut Host, id: PlaceId) {
    host.places.entries.entry(id).and_modify(|entry| entry.has_paid = true);
    host.battle.mark_done(id);
}

pub(super) fn set_place_presence(host: &mut Host, id: PlaceId, presence: Presence) {
    host.places.entries.entry(id).and_modify(|entry| entry.presence = presence);
    sync_place_presence(host, id);
}

pub(super) fn sync_place_presence(host: &mut Host, id: PlaceId) {
    if let Some(entry) = host.places.entries.get(&id) {
        // A node whose properties were refused is no place.
        _ = host.housing.set_place_presence(&mut host.battle, id, entry.presence);
    }
}

pub fn sync_places_presence(host: &mut Host) {
    for id in host.places.entries.keys().copied().collect::<Vec<_>>() {
        sync_place_presence(host, id);
    }
}

pub(super) fn place_node<T>(host: &Host, id: Option<PlaceId>) -> Link<T> {
    id.and_then(|id| host.places.entries.get(&id))
        .map(|entry| entry.node.cast())
        .unwrap_or_default()
}

pub(super) fn site_of(host: &Host, id: PlaceId) -> Site {
    let mut site = Site::default();
    let Some(entry) = host.places.entries.get(&id) else { return site };
    (site.world, site.is_upright) = (entry.world, host.scale.side_on);
    if let Some((origin, way)) = entry.site.get().and_then(|it| placement(&it, host.scale)) {
        (site.origin, site.direction) = (origin, way.normalize_or(Vec2::X));
    }
    site
}

/// Tells the battle of the sites that scripts have moved. A swarm's may spin as it likes.
pub fn read_sites(host: &mut Host) {
    host.places.is_stored = false;
    for (&id, entry) in
        host.places.entries.iter_mut().filter(|it| it.1.presence == Presence::Active)
    {
        let now = entry.site.get().and_then(|site| placement(&site, host.scale));
        let Some(((origin, way), was)) = now.zip(std::mem::replace(&mut entry.seen, now)) else {
            continue;
        };
        if origin != was.0 || (way != was.1 && !entry.roams) {
            // A site at no real position leaves its place where it was.
            _ = host.battle.move_place(id, origin, way);
        }
    }
}

pub fn move_sites(host: &mut Host) {
    let scale = host.scale;
    for (&id, entry) in &mut host.places.entries {
        if !entry.roams || entry.presence == Presence::Absent {
            continue;
        }
        let Some((swarm, site)) = host.battle.encounter(id).ok().zip(entry.site.get()) else {
            continue;
        };
        if entry.seen.is_some_and(|(seen, _)| seen != swarm.site().origin) {
            put(&site, swarm.site().origin, scale);
            entry.seen = placement(&site, scale);
        }
    }
}

pub fn forward_place(
    host: &mut Host,
    fighter: FighterId,
    place: PlaceId,
    what: PlaceEvent,
    out: &mut Signals,
) {
    host.places.is_stored = false;
    let node = host.fighter_node::<BattleFighter>(fighter);
    let body = node.get().and_then(|it| crate::wiring::body_of(&it));
    let body = Link::maybe(body.as_ref());
    if what == EncounterEvent::EnemyDismissed.into() {
        return out.then(move || {
            if let Some(shared) = node.get().map(|it| it.bind().handle().shared) {
                super::fights::dismiss(&shared, body);
            }
        });
    }
    let Some(entry) = host.places.entries.get_mut(&place) else { return };
    let PlaceEntry { node: site, on_event, pay, has_paid, .. } = *entry;
    let mut earners = Vec::new();
    match &what {
        PlaceEvent::Encounter(EncounterEvent::RewardDue | EncounterEvent::Rewarded(_))
            if has_paid =>
        {
            return;
        }
        PlaceEvent::Encounter(EncounterEvent::RewardDue) => out.progress(move || pay(site)),
        PlaceEvent::Encounter(EncounterEvent::Rewarded(all)) => {
            entry.has_paid = true;
            earners = all.iter().map(|&id| host.fighter_node(id)).collect();
        }
        &PlaceEvent::Prop(PropEvent::Switched(is_on)) => {
            entry.has_paid = is_on;
            if is_on && !has_paid {
                out.progress(move || pay(site));
            }
        }
        PlaceEvent::Encounter(_)
        | PlaceEvent::Prop(_)
        | PlaceEvent::Hazard(_)
        | PlaceEvent::Respawn(_) => {}
    }
    let scale = host.scale;
    let notice = PlaceNotice { what, fighter: node, body, earners, scale };
    out.then(move || on_event(site, notice));
}

/// The signals of what has happened to homes and regions.
pub fn forward_housing(host: &mut Host) -> Signals {
    let events = host.housing.take_events();
    host.sync.server().into_iter().for_each(|server| events.iter().for_each(|it| server.tell(it)));
    forward_housing_events(host, events)
}

pub fn forward_housing_events(host: &mut Host, events: Vec<HousingEvent>) -> Signals {
    let mut out = Signals::default();
    for event in events {
        host.places.is_stored = false;
        let (group, signal, home) = match event {
            HousingEvent::HomeGained(group, home) => (group, "home_gained", home),
            HousingEvent::RentEnded(group, home) => (group, "rent_ended", home),
            HousingEvent::Refused(group, id, why) => {
                let node = place_node::<Node>(host, Some(group));
                out.add(node, "refused", vslice![name(&id), name(why.id())]);
                continue;
            }
            HousingEvent::RegionChanged(region, fallen) => {
                let signal = if fallen { "region_fell" } else { "region_freed" };
                for &node in &host.places.respawn_nodes {
                    out.add(node, signal, vslice![name(&region)]);
                }
                saving::announce(host, &mut out);
                continue;
            }
        };
        out.add(place_node::<Node>(host, Some(group)), signal, vslice![name(&home)]);
        if host.battle.respawn_group(group).is_ok_and(|it| !it.save_id().is_empty()) {
            saving::announce(host, &mut out);
        }
    }
    out
}
