//! BattleEncounter: a fight in waves that starts when a player comes near.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{EncounterEvent, EncounterSetup, Error, Id, PlaceEvent, PlaceId, Site, Wanted};

use super::fights::{self, Fight, NewEnemy, fight_methods};
use super::ground::{area_of, shaped, size_fault};
use super::originals::{Original, free_copies_under, waves_under};
use super::scene_waves::{self, SceneWave};
use super::{Place, PlaceHandle, PlaceNotice, place_api, team_from, whole};
use crate::adventure::{check_in_scene, reward_from, suggest_in_scene};
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, children_of_class, in_editor, unbound};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::Host;
use crate::inspector::{parent_fault, save_id_fault};
use crate::values::{LooseDictionary, id_of, name, time_from, warnings};

const A_DAY: f64 = 86_400.0;
/// Metadata that holds the placed enemies, so that a level packed or duplicated in play has them.
const PLACED: &str = "_riposte_waves";

/// A fight in a place, in waves, that is whole again if it is lost.
///
/// Its parent, a [Node2D] or a [Node3D], is the site. Each child of the site that holds enemies is
/// a wave, and enemies directly under the site come first. The game plays copies of the enemies
/// that you place, so reach them through [signal enemy_entered] and not by their paths.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleEncounter {
    /// If not, it neither appears, starts nor returns by itself. A fight in progress goes on.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The size of its circle.
    #[export(range = (0.0, 50.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 8.0)]
    radius: f64,
    /// The sides of a box in metres, which replaces the circle unless both are 0.
    #[export]
    #[var(set)]
    size: Vector2,
    /// The team whose fighters are the characters.
    #[export]
    #[var(set)]
    team: i64,
    /// Keeps it cleared in the save, and is reported to a [BattleAdventure]. Empty is not kept.
    #[export]
    #[var(set)]
    save_id: StringName,
    /// Scenes that are each a wave, after those that you place. One is an enemy, or holds several,
    /// and is added under the site.
    #[export_group(name = "Waves")]
    #[export]
    #[var(set)]
    wave_scenes: Array<Option<Gd<PackedScene>>>,
    /// Whether it starts when a character enters it, or when one of its enemies goes for one.
    #[export]
    #[var(set)]
    #[init(val = true)]
    starts_by_itself: bool,
    /// Whether the first wave stands there before the start. If not, it is an ambush.
    #[export]
    #[var(set)]
    #[init(val = true)]
    first_wave_waits: bool,
    /// The lull before each later wave.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 1.0)]
    wave_delay: f64,
    /// The lull begins when no more than so many enemies stand.
    #[export(range = (0.0, 20.0, 1.0, or_greater))]
    #[var(set)]
    next_wave_at: i64,
    /// The share of their health that its enemies gain for each character after the first. At 0.5,
    /// three players meet enemies with twice the health.
    #[export(range = (0.0, 2.0, 0.05, or_greater))]
    #[var(set)]
    health_for_each_ally: f64,
    /// How long after it is cleared it is whole again, with no second reward. At 0 it never is.
    #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    returns_after: f64,
    /// Whether it holds its members in until it ends, and shuts everyone else and their blows out.
    #[export_group(name = "Seal")]
    #[export]
    #[var(set)]
    seals: bool,
    /// How long after the first character others may still join.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    join_time: f64,
    /// Goes to the book of each who took part, and to the nearest [BattleAdventure].
    #[export_group(name = "Reward", prefix = "reward_")]
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    #[var(set)]
    reward_experience: i64,
    /// Items' ids and counts, for the nearest [BattleAdventure].
    #[export]
    #[var(set)]
    reward_items: LooseDictionary,
    waves: Vec<Vec<Rc<Original>>>,
    scene_waves: Vec<SceneWave>,
    bodies: Vec<Link<Node>>,
    handle: PlaceHandle,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleEncounter {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            match what {
                _ if in_editor() => {}
                // The site announces its entry before its children enter, so the originals never do.
                NodeNotification::PARENTED => {
                    let take = this.base().callable("_take_originals");
                    let site = this.base().get_parent();
                    let site = site.filter(|site| !site.is_connected("tree_entered", &take));
                    if let Some(mut site) = site {
                        _ = site.connect("tree_entered", &take);
                    }
                }
                NodeNotification::ENTER_TREE if !this.handle.is_in_arena => {
                    unbound(this, Self::_take_originals);
                    this.count_scene_waves();
                }
                NodeNotification::PREDELETE => this.waves.iter().flatten().for_each(|it| it.free()),
                _ => {}
            }
            super::follow(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if in_editor() && property.property_name == "reward_items" {
            suggest_in_scene(&self.base(), property);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let Some(site) = self.base().get_parent() else { return PackedStringArray::new() };
        let empty = "It has no enemies. Put them under its parent, with a node for each wave, or set Wave Scenes.";
        let twins = "A site has one encounter. Give this one a parent of its own.";
        let faults = [
            parent_fault(&self.base(), "site"),
            size_fault(self.radius, self.size),
            (waves_under(&site).is_empty() && self.scenes().next().is_none())
                .then(|| empty.to_owned()),
            self.scenes()
                .find_map(|it| SceneWave::of(it).err())
                .map(|it| format!("{it}\nMend Wave Scenes.")),
            (children_of_class::<Self>(&site).count() > 1).then(|| twins.to_owned()),
            reward_from(&self.reward_items, self.reward_experience)
                .and_then(|reward| check_in_scene(&self.base(), &reward))
                .err()
                .map(|fault| format!("{fault}\nMend Reward Items.")),
            save_id_fault(&self.base()),
        ];
        warnings(faults.into_iter().flatten())
    }
}

place_api!(BattleEncounter [
    set_enabled: enabled: bool,
    set_radius: radius: f64,
    set_size: size: Vector2,
    set_team: team: i64,
    set_save_id: save_id: StringName,
    set_starts_by_itself: starts_by_itself: bool,
    set_first_wave_waits: first_wave_waits: bool,
    set_wave_delay: wave_delay: f64,
    set_next_wave_at: next_wave_at: i64,
    set_health_for_each_ally: health_for_each_ally: f64,
    set_returns_after: returns_after: f64,
    set_seals: seals: bool,
    set_join_time: join_time: f64,
    set_reward_experience: reward_experience: i64,
    set_reward_items: reward_items: LooseDictionary,
] {
    /// The fight has begun.
    #[signal]
    fn started();
    /// A wave begins, counted from 0.
    #[signal]
    fn wave_started(index: i64);
    /// One of its enemies is in the tree.
    #[signal]
    fn enemy_entered(fighter: Gd<BattleFighter>);
    /// A character takes part.
    #[signal]
    fn joined(fighter: Gd<BattleFighter>);
    /// With `seals`, nobody else can now join or affect it.
    #[signal]
    fn sealed();
    /// Its last enemy is dead.
    #[signal]
    fn cleared();
    /// It was cleared for the first time, by these [BattleFighter]s, living or fallen.
    #[signal]
    fn rewarded(fighters: Array<Gd<BattleFighter>>);
    /// Every member is dead, or has left it and shaken off its enemies. It is whole again.
    #[signal]
    fn failed();
    /// A save has it as cleared.
    #[signal]
    fn restored();

    /// Starts it if it is waiting, whoever is there, and returns whether it was.
    #[func(gd_self)]
    fn start(this: Gd<Self>) -> bool {
        super::command(&this, "start", |battle, id| battle.start_encounter(id)).unwrap_or(false)
    }

    /// The wave that came last, from 0.
    #[func]
    fn get_wave(&self) -> i64 {
        self.view(|it, _| it.wave().into())
    }

    /// How many waves it has.
    #[func]
    fn get_wave_count(&self) -> i64 {
        (self.waves.len() + self.scene_waves.len()) as i64
    }

    /// Its ground in the site's units: `shape` (`circle` or `box`), `origin`, `direction`,
    /// `radius` and `size`.
    #[func]
    fn get_area(&self) -> VarDictionary {
        area_of(self, self.radius, self.size)
    }

    #[func]
    fn set_wave_scenes(&mut self, scenes: Array<Option<Gd<PackedScene>>>) {
        if CallSite::of(self, "wave_scenes").is_on_right_thread() {
            self.wave_scenes = scenes;
            if self.handle.is_in_arena {
                self.count_scene_waves();
            }
            super::refresh(self, "wave_scenes");
        }
    }

    #[func(gd_self)]
    fn _take_originals(this: Gd<Self>) {
        let site = this.get_parent().filter(|it| it.is_inside_tree() && !in_editor());
        let is_new = this.bind().waves.is_empty() && !this.bind().handle.is_in_arena;
        let Some(site) = site.filter(|_| is_new) else { return };
        free_copies_under(&site);
        if this.has_meta(PLACED) {
            return Self::read_originals(this, &site);
        }
        let me = Link::to(&this);
        let take = |enemy: Gd<Node>| {
            let is_there = site.is_instance_valid() && enemy.is_instance_valid();
            is_there.then(|| Original::take(&site, enemy))?.map(Rc::new)
        };
        let waves =
            waves_under(&site).into_iter().map(|it| it.into_iter().filter_map(take).collect());
        let waves: Vec<Vec<_>> = waves.collect();
        match me.get() {
            Some(_) if waves.is_empty() => {}
            Some(mut this) => {
                let records = |wave: &Vec<Rc<Original>>| VarArray::from_iter(wave.iter().map(|it| it.record().to_variant())).to_variant();
                this.set_meta(PLACED, &VarArray::from_iter(waves.iter().map(records)).to_variant());
                this.bind_mut().waves = waves;
            }
            None => waves.iter().flatten().for_each(|it| it.free()),
        }
    }
});

fight_methods!(BattleEncounter);

impl BattleEncounter {
    fn scenes(&self) -> impl Iterator<Item = Gd<PackedScene>> {
        self.wave_scenes.iter_shared().flatten()
    }

    fn count_scene_waves(&mut self) {
        let call = CallSite::of(self, "wave_scenes");
        self.scene_waves = self.scenes().filter_map(|it| call.check(SceneWave::of(it))).collect();
    }

    fn read_originals(mut this: Gd<Self>, site: &Gd<Node>) {
        let list = |value: Variant| {
            Vec::from_iter(value.try_to::<VarArray>().unwrap_or_default().iter_shared())
        };
        let read = |it: Variant| Original::from_record(site, &it.try_to().ok()?).map(Rc::new);
        let waves = list(this.get_meta(PLACED))
            .into_iter()
            .map(|it| list(it).into_iter().filter_map(read).collect());
        this.bind_mut().waves = waves.collect();
    }

    fn original(&self, wanted: &Wanted) -> Option<Rc<Original>> {
        let &Wanted::Placed(wave, number) = wanted else { return None };
        self.waves.get(usize::from(wave))?.get(usize::from(number)).cloned()
    }

    fn make_from_scene(
        mut this: Gd<Self>,
        wave: u16,
        number: u16,
        site: &Gd<Node>,
    ) -> Option<NewEnemy> {
        let index = usize::from(wave).checked_sub(this.bind().waves.len())?;
        if let Some(arrived) = this.bind_mut().scene_waves.get_mut(index)?.take_arrived(number) {
            return Some(arrived);
        }
        let (scene, identity) =
            (this.bind().scene_waves[index].scene(), format!("{}/{wave}", site.get_path()));
        let wanted = |other| {
            let (id, other) = (this.bind().handle.id, Wanted::Placed(wave, other));
            this.bind()
                .view(|it, host| it.waits_for(&other) || host.places.coming.contains(&(id, other)))
        };
        let (made, others) = scene_waves::instantiate(&scene, number, &identity, wanted)?;
        this.bind_mut().scene_waves.get_mut(index)?.note_arrived(others);
        Some(made)
    }
}

impl Place for BattleEncounter {
    fn save_id(&self) -> Id {
        id_of(&self.save_id)
    }

    fn describe(&self, host: &mut Host, id: PlaceId, site: Site) -> Result<(), Error> {
        let mut site = shaped(site, self.radius, self.size, self.enabled);
        (site.team, site.save_id) = (team_from(self.team)?, self.save_id());
        let mut setup = EncounterSetup::default();
        let placed = self.waves.iter().map(|wave| wave.len() as u16);
        setup.waves = placed.chain(self.scene_waves.iter().map(|wave| wave.size)).collect();
        (setup.ambush, setup.waits_for_call) = (!self.first_wave_waits, !self.starts_by_itself);
        setup.wave_delay = time_from("wave_delay", self.wave_delay, 0.0, A_DAY)?;
        setup.next_wave_at = whole("next_wave_at", self.next_wave_at, 0, u16::MAX.into())?;
        setup.returns_after = time_from("returns_after", self.returns_after, 0.0, A_DAY)?;
        setup.join_time = time_from("join_time", self.join_time, 0.0, A_DAY)?;
        (setup.seals, setup.health_for_each_ally) = (self.seals, self.health_for_each_ally);
        setup.reward.experience = whole("reward_experience", self.reward_experience, 0, 1 << 29)?;
        host.battle.set_encounter(id, site, setup)
    }

    fn clean_up(this: Gd<Self>) {
        fights::clear_away(this);
    }

    fn add_body(this: Gd<Self>, ticket: u32, wanted: &Wanted) -> Link<Node> {
        fights::add_body(this, ticket, wanted).unwrap_or_default()
    }

    fn rewound(this: Gd<Self>) {
        fights::rewound(this);
    }

    fn pay(this: Gd<Self>) -> Signals {
        fights::pay(this)
    }

    fn on_event(this: Gd<Self>, notice: PlaceNotice, out: &mut Signals) {
        let (me, earners) = (Link::to(&this), fights::on_event(&this, &notice, out));
        let PlaceEvent::Encounter(what) = notice.what else { return };
        match what {
            EncounterEvent::WaveStarted(index) => out.add(me, "wave_started", vslice![index]),
            EncounterEvent::Cleared => out.add(me, "cleared", &[]),
            EncounterEvent::Rewarded(_) => out.add(me, "rewarded", vslice![earners]),
            EncounterEvent::Failed => out.add(me, "failed", &[]),
            _ => {}
        }
    }
}

impl Fight for BattleEncounter {
    fn parent_for(this: &Gd<Self>, wanted: &Wanted) -> Option<Gd<Node>> {
        let own = this.bind().original(wanted).and_then(|it| it.parent());
        own.filter(|it| it.is_inside_tree() && !it.is_queued_for_deletion()).or(this.get_parent())
    }

    fn make(this: &Gd<Self>, wanted: &Wanted, parent: &Gd<Node>) -> Option<NewEnemy> {
        let original = this.bind().original(wanted);
        match (original, wanted) {
            (Some(original), _) => {
                let all = this.bind().waves.concat();
                original.copy(&all).map(NewEnemy::alone)
            }
            (None, &Wanted::Placed(wave, number)) => {
                Self::make_from_scene(this.clone(), wave, number, parent)
            }
            _ => None,
        }
    }

    fn bodies(&mut self) -> &mut Vec<Link<Node>> {
        &mut self.bodies
    }

    /// The items are read when they are given, since a script may change the Dictionary in place.
    fn reward(&self) -> Option<riposte_core::Reward> {
        let reward = reward_from(&self.reward_items, self.reward_experience);
        CallSite::of(self, "reward_items").check(reward)
    }
}
