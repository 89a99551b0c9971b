//! A stage's places: which node each is, and where its site stands.

use godot::prelude::*;
use riposte_core::{FighterId, Happening, PlaceEvent, PlaceId, Site, Vec2, Vec3};

use super::respawn::BattleRespawn;
use super::{News, Place, keeping};
use crate::combo::ComboBook;
use crate::node::Link;
use crate::signals::Signals;
use crate::space::{placement, put};
use crate::stage::{Floor, Stage};
use crate::values::name;

pub(super) struct Pin {
    pub id: PlaceId,
    pub node: Link<Node>,
    site: Link<Node>,
    /// Where the site was last seen, to notice a script moving it.
    seen: Option<(Vec3, Vec2)>,
    roams: bool,
    hear: fn(Link<Node>, News),
    pub reseat: fn(Link<Node>, PlaceId),
    pub resume: fn(Link<Node>),
}

#[derive(Default)]
pub struct Map {
    pub(super) pins: Vec<Pin>,
    pub(super) households: Vec<Link<BattleRespawn>>,
    /// The books whose saves keep these places, and how many fighters there were when they were found.
    pub(super) books: Vec<Link<ComboBook>>,
    pub(super) fighters_searched: usize,
    pub(super) wants_books: bool,
    /// Whether some place may have yet to hear from a save.
    pub(super) has_newcomers: bool,
    /// Adding and disabling bodies. A call may come from a physics callback, where that is forbidden.
    chores: Vec<Box<dyn FnOnce()>>,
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

impl Floor {
    pub(super) fn pin<T: Place>(&mut self, id: PlaceId, node: &Gd<T>) {
        let node = node.clone().upcast::<Node>();
        let (site, node_link) = (Link::maybe(node.get_parent().as_ref()), Link::to(&node));
        let seen = site.get().and_then(|site| placement(&site, self.pixels_per_meter));
        self.map.pins.push(Pin {
            id,
            node: node_link,
            site,
            seen,
            roams: T::ROAMS,
            hear: hear::<T>,
            reseat: super::rewinding::reseat::<T>,
            resume: super::rewinding::resume::<T>,
        });
        self.map.households.extend(node.try_cast().ok().as_ref().map(Link::to));
    }

    pub(super) fn unpin(&mut self, id: PlaceId) {
        if let Some(index) = self.map.pins.iter().position(|pin| pin.id == id) {
            let node = self.map.pins.remove(index).node;
            self.map.households.retain(|&it| it != node.recast());
        }
        self.battle.remove_place(id);
    }

    pub(super) fn place_node<T>(&self, id: Option<PlaceId>) -> Link<T> {
        let pin = self.map.pins.iter().find(|pin| Some(pin.id) == id);
        pin.map(|pin| pin.node.recast()).unwrap_or_default()
    }

    pub(super) fn site_of(&self, id: PlaceId) -> Site {
        let node = self.map.pins.iter().find(|pin| pin.id == id).and_then(|pin| pin.site.get());
        let mut site = Site::default();
        if let Some((origin, way)) = node.and_then(|it| placement(&it, self.pixels_per_meter)) {
            (site.origin, site.direction) = (origin, way.normalize_or(Vec2::X));
        }
        site
    }

    /// Tells the battle of the sites that scripts have moved. A swarm's may spin as it likes.
    pub fn read_sites(&mut self) {
        for pin in &mut self.map.pins {
            let now = pin.site.get().and_then(|site| placement(&site, self.pixels_per_meter));
            let Some(((origin, way), was)) = now.zip(std::mem::replace(&mut pin.seen, now)) else {
                continue;
            };
            if origin != was.0 || (way != was.1 && !pin.roams) {
                // A site at no real position leaves its place where it was.
                _ = self.battle.move_place(pin.id, origin, way);
            }
        }
    }

    pub fn move_sites(&mut self) {
        let scale = self.pixels_per_meter;
        for pin in self.map.pins.iter_mut().filter(|pin| pin.roams) {
            let Some((swarm, site)) = self.battle.encounter(pin.id).ok().zip(pin.site.get()) else {
                continue;
            };
            if pin.seen.is_some_and(|(seen, _)| seen != swarm.site().origin) {
                put(&site, swarm.site().origin, scale);
                pin.seen = placement(&site, scale);
            }
        }
    }

    pub fn tell_places(&self, fighter: FighterId, what: &Happening, out: &mut Signals) {
        let body = || self.actors.get(fighter).and_then(|it| it.body.as_ref()).map(|it| it.link());
        match what {
            Happening::Place(_, PlaceEvent::EnemyDismissed) => {
                let (body, fighter) = (body().unwrap_or_default(), self.fighter_node(fighter));
                out.then(move || {
                    let stage = fighter.get().map(|it| it.bind().seat().stage);
                    stage.into_iter().for_each(|stage| super::fights::dismiss(&stage, body));
                });
            }
            Happening::Place(id, what) => {
                let Some(&Pin { node, hear, .. }) = self.map.pins.iter().find(|it| it.id == *id)
                else {
                    return;
                };
                let earners = match what {
                    PlaceEvent::Rewarded(all) => {
                        all.iter().map(|&id| self.fighter_node(id)).collect()
                    }
                    _ => Vec::new(),
                };
                let news = News {
                    what: what.clone(),
                    fighter: self.fighter_node(fighter),
                    body: body().unwrap_or_default(),
                    earners,
                    pixels_per_meter: self.pixels_per_meter,
                };
                out.then(move || hear(node, news));
            }
            Happening::RegionChanged(region, fallen) => {
                let signal = if *fallen { "region_fell" } else { "region_freed" };
                self.map
                    .households
                    .iter()
                    .for_each(|&it| out.add(it, signal, vslice![name(region)]));
                keeping::announce(self, out);
            }
            _ => {}
        }
    }
}
