//! The nodes that show a replay's fighters. A recording notes where each body came from, so that one
//! which is no longer there can be made again.

use godot::classes::ResourceLoader;
use godot::prelude::*;
use riposte_core::{FighterId, Id, Playback, Presence, Wanted};
use serde::{Deserialize, Serialize};
use slotmap::Key;

use crate::engine::node::{Link, child_by_class_name};
use crate::engine::signals::Signals;
use crate::host::{ActiveReplay, Host, SharedHost, Wings};
use crate::places;

/// A replay from a stranger makes no more bodies than this.
const MOST_MADE: usize = 2000;

#[derive(Serialize, Deserialize)]
struct Origin {
    path: Id,
    /// The body's scene file, and its parent.
    scene: Option<(Id, Id)>,
    /// The path of the encounter that supplied it, and what for.
    supplied: Option<(Id, u32, Wanted)>,
}

impl Host {
    /// Notes those who have joined the recording.
    pub(super) fn record_cast(&mut self) {
        let mut uncast = std::mem::take(&mut self.uncast);
        uncast.dedup();
        for id in uncast {
            let actor = self.actors.get(id).filter(|it| it.fighter.id().is_some());
            let Some(body) = actor.and_then(|it| it.body.as_ref()?.link().get()) else { continue };
            let parent = self.path_to(Link::maybe(body.get_parent().as_ref()));
            let scene = Some(body.get_scene_file_path().to_string()).filter(|it| !it.is_empty());
            let supplied = self.battle.supplier_of(id).and_then(|(place, ticket, wanted)| {
                Some((self.path_to(self.places.node_of(place)?), ticket, wanted))
            });
            let origin = Origin {
                path: self.path_to(Link::to(&body)),
                scene: scene.map(|it| (it.into(), parent)),
                supplied,
            };
            self.battle.record_cast(id, &origin);
        }
    }

    fn body_at(&self, path: &str) -> Option<Link<Node>> {
        let actor = &self.actors[*self.by_node.get(&self.node_at(path)?.instance_id())?];
        (actor.presence != Presence::Absent).then(|| actor.named_node())
    }

    /// Gives the nodes of those who have left the replay back to the fight that was set aside. It
    /// is done a step late, so that their last signals have come.
    pub(super) fn release_cast(&mut self) {
        self.with_wings(|this, replay, aside| {
            for (id, _) in replay.wings.cast.clone() {
                (!this.takes_part(id)).then(|| this.hand_back(id, replay, aside));
            }
        });
    }

    /// Takes the nodes of those who have come into the replay.
    pub(super) fn call_cast(&mut self) {
        let Some(shared) = self.share() else { return };
        self.with_wings(|this, replay, aside| {
            for (id, body) in replay.wings.cast.clone() {
                let live = body.id().and_then(|it| aside.by_node.get(&it).copied());
                let Some(live) =
                    live.filter(|_| this.takes_part(id) && !this.actors.contains_key(id))
                else {
                    continue;
                };
                // One that has just left may have had its place in the list.
                let slot = |id: FighterId| id.data().as_ffi() as u32;
                if let Some(before) = this.actors.keys().find(|&it| slot(it) == slot(id)) {
                    this.hand_back(before, replay, aside);
                    this.remove_actor(before);
                }
                aside.hand_over(live, this, &shared, id);
                replay.handles.push((id, Some(live)));
            }
            for &(_, body) in &replay.wings.cast {
                let is_shown = body.id().is_some_and(|it| this.by_node.contains_key(&it));
                set_hidden(&mut replay.wings.hidden, body, !is_shown);
            }
        });
    }

    fn takes_part(&self, id: FighterId) -> bool {
        self.battle.fighter(id).is_ok_and(|it| it.presence() != Presence::Absent)
    }

    fn hand_back(&mut self, id: FighterId, replay: &mut ActiveReplay, aside: &mut Self) {
        if let Some((_, Some(live))) = replay.handles.extract_if(.., |it| it.0 == id).next() {
            self.hand_over(id, aside, &replay.aside, live);
        }
    }

    fn with_wings(&mut self, work: impl FnOnce(&mut Self, &mut ActiveReplay, &mut Self)) {
        let Some(mut replay) = self.replay.take() else { return };
        replay.aside.clone().change_quietly(|aside| work(self, &mut replay, aside));
        self.replay = Some(replay);
    }
}

/// Later, since a script may listen for it.
fn set_hidden(hidden: &mut Vec<Link<Node>>, body: Link<Node>, hides: bool) {
    let Some(mut node) = body.get().filter(|_| hidden.contains(&body) != hides) else { return };
    // One that the game has hidden stays so.
    if hides && !node.get("visible").booleanize() {
        return;
    }
    hidden.retain(|&it| it != body);
    hidden.extend(hides.then_some(body));
    node.set_deferred("visible", &(!hides).to_variant());
}

impl SharedHost {
    /// Finds or makes a body for each fighter of a replay.
    pub(super) fn find_cast(&self, playback: &Playback) -> Wings {
        let (mut wings, mut lacking) = (Wings::default(), Vec::new());
        for (id, origin) in std::collections::BTreeMap::<_, Origin>::from_iter(playback.cast()) {
            match self.read(|host| host.body_at(&origin.path)).flatten() {
                Some(body) => wings.cast.push((id, body)),
                None if lacking.len() < MOST_MADE => lacking.push((id, origin)),
                None => {}
            }
        }
        let supplier = |(_, origin): &(FighterId, Origin)| {
            let (path, ticket, wanted) = origin.supplied.clone()?;
            Some((self.read(|host| host.places.id_of(&host.node_at(&path)?))??, ticket, wanted))
        };
        let (supplied, spawned): (Vec<_>, Vec<_>) =
            lacking.into_iter().partition(|it| supplier(it).is_some());
        let bodies =
            places::make_enemies(self, &Vec::from_iter(supplied.iter().filter_map(supplier)));
        let spawned =
            spawned.iter().map(|(id, it)| (*id, self.instantiate(it).unwrap_or_default()));
        for (id, body) in supplied
            .iter()
            .map(|it| it.0)
            .zip(bodies)
            .chain(spawned)
            .filter(|it| it.1.id().is_some())
        {
            wings.cast.push((id, body));
            wings.made.push(body);
        }
        wings
    }

    fn instantiate(&self, origin: &Origin) -> Option<Link<Node>> {
        let (file, parent) = origin.scene.as_ref()?;
        let mut parent =
            self.read(|host| if parent.is_empty() { None } else { host.node_at(parent) })??;
        let is_scene = file.starts_with("res://")
            && !file.contains(['\0'])
            && !file.contains("..")
            && ResourceLoader::singleton().exists(file.as_str());
        let body = is_scene.then(|| try_load::<PackedScene>(file.as_str()).ok())??.instantiate()?;
        if ["BattleFighter", "EnemyBrain"].iter().all(|it| child_by_class_name(&body, it).is_none())
        {
            body.free();
            return None;
        }
        parent.add_child(&body);
        Some(Link::to(&body))
    }
}

pub(super) fn free(bodies: Vec<Link<Node>>) {
    for mut body in bodies.into_iter().filter_map(Link::get) {
        // It must take no part in the step that may come first.
        body.set_process_mode(godot::classes::node::ProcessMode::DISABLED);
        body.queue_free();
    }
}

pub(super) fn dismiss(mut wings: Wings) -> Signals {
    for body in wings.hidden.clone() {
        set_hidden(&mut wings.hidden, body, false);
    }
    let mut signals = Signals::default();
    signals.then(|| free(wings.made));
    signals
}
