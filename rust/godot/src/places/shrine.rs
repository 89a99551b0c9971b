//! BattleShrine: a checkpoint at which players respawn.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_adventure::AdventureRules;
use riposte_core::{Error, Id, PlaceId, Rules, ShrineSetup, Site};

use super::ground::{area_of, shaped, size_fault};
use super::{Place, PlaceHandle, PlaceNotice, id_fault, place_api};
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{in_editor, later, outermost_scene, unbound};
use crate::engine::signals::Signals;
use crate::host::Host;
use crate::inspector::{parent_fault, rules_in_scene, save_id_fault, suggest};
use crate::save_key::{self, SaveKey};
use crate::values::{optional_id, warnings};

/// A point that the fallen return to: a home's shrine, a checkpoint, or the default start.
///
/// They appear where its parent is, a [Node2D] or a [Node3D], so keep that spot clear of walls. A
/// [BattleRespawn] brings them back.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleShrine {
    /// The home that must be owned or rented for it to be chosen. Empty makes it a checkpoint.
    #[export]
    #[var(set)]
    home: StringName,
    /// Whether it serves while no shrine is chosen.
    #[export]
    #[var(set)]
    is_start: bool,
    /// Whether stepping on it chooses it.
    #[export]
    #[var(set)]
    chosen_by_touch: bool,
    /// Whether it can be chosen and returned to.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The size of the circle to step on.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.5)]
    radius: f64,
    /// The sides of a box in metres, which replaces the circle unless both are 0.
    #[export]
    #[var(set)]
    size: Vector2,
    /// What the save knows it by. Empty uses its place in its scene.
    #[export]
    #[var(set)]
    save_id: StringName,
    /// With no `save_id`, fixed once a spawned scene has been put where it stands.
    found_key: Option<Id>,
    handle: PlaceHandle,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleShrine {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            use NodeNotification as Note;
            match what {
                Note::ENTER_TREE | Note::EDITOR_PRE_SAVE
                    if in_editor() && this.save_id.is_empty() =>
                {
                    unbound(this, |it| save_key::keep_in_scene(&it.upcast(), what));
                }
                Note::POST_ENTER_TREE if !in_editor() && this.found_key.is_none() => {
                    later(&this.to_gd(), |mut it| {
                        let key = it.bind().key_in_scene();
                        super::change(&mut *it.bind_mut(), "save_id", |it| &mut it.found_key, key);
                    });
                }
                // A branch that is taken out of the tree forgets which scene it was in.
                Note::EXIT_TREE if !in_editor() && this.found_key.is_none() => {
                    this.found_key = this.key_in_scene();
                }
                _ => {}
            }
            super::follow(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "home" && in_editor() {
            let rules =
                rules_in_scene(&self.base(), "BattleRespawn").unwrap_or_else(Rules::built_in);
            suggest(property, rules.homes().iter().map(|it| &it.id));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let rules = rules_in_scene(&self.base(), "BattleRespawn");
        let home = optional_id(&self.home).zip(rules).map(|(id, rules)| rules.home(&id).map(drop));
        let faults = [
            parent_fault(&self.base(), "site"),
            home.and_then(|found| id_fault(found, "Home")),
            size_fault(self.radius, self.size).filter(|_| self.chosen_by_touch),
            save_id_fault(&self.base()),
        ];
        warnings(faults.into_iter().flatten())
    }
}

place_api!(BattleShrine [
    set_home: home: StringName,
    set_is_start: is_start: bool,
    set_chosen_by_touch: chosen_by_touch: bool,
    set_enabled: enabled: bool,
    set_radius: radius: f64,
    set_size: size: Vector2,
    set_save_id: save_id: StringName,
] {
    /// A household has chosen it, or a save has it as chosen.
    #[signal]
    fn chosen();
    /// A household has chosen another, or has lost the home.
    #[signal]
    fn abandoned();

    /// Chooses it for a [BattleFighter]'s household, and returns whether that may.
    #[func(gd_self)]
    fn choose(this: Gd<Self>, fighter: Variant) -> bool {
        let call = CallSite::on(&this, "choose");
        let Some(who) = this.bind().handle.fighter(call, &fighter) else { return false };
        let household = this.bind().handle.look(|host, _| Ok(host.battle.respawn_group_of(who)));
        let household = call.check(household.ok_or("no BattleRespawn serves the fighter"));
        let choose =
            |it| super::command_host(&this, "choose", |host, id| host.housing.choose_shrine(&mut host.battle, it, Some(id)));
        household.and_then(choose).unwrap_or(false)
    }

    /// Whether any household has chosen it.
    #[func]
    fn is_chosen(&self) -> bool {
        self.handle.look(|host, id| Ok(host.battle.is_shrine_chosen(id)))
    }

    /// Its ground, as [method BattleEncounter.get_area] gives it.
    #[func]
    fn get_area(&self) -> VarDictionary {
        area_of(self, self.radius, self.size)
    }
});

impl BattleShrine {
    fn key(&self) -> Id {
        let in_scene = || self.found_key.clone().or_else(|| self.key_in_scene());
        optional_id(&self.save_id).or_else(in_scene).unwrap_or_else(|| self.key_by_name())
    }

    fn key_in_scene(&self) -> Option<Id> {
        let has_file = |it: Gd<Node>| !it.get_scene_file_path().is_empty();
        outermost_scene(&*self.base().get_parent()?).is_some_and(has_file).then_some(())?;
        Some(SaveKey::of(&self.to_gd().upcast())?.key.into())
    }

    /// For a site that a script has made, and what version 0.1.0 called every shrine.
    fn key_by_name(&self) -> Id {
        let Some(site) = self.base().get_parent() else { return Id::default() };
        match outermost_scene(&site) {
            Some(scene) => format!("{}/{}", scene.get_name(), scene.get_path_to(&site)).into(),
            None => site.get_name().to_string().into(),
        }
    }

    pub(super) fn is_called(&self, key: &Id) -> bool {
        self.key() == *key || (self.save_id.is_empty() && self.key_by_name() == *key)
    }
}

impl Place for BattleShrine {
    fn describe(&self, host: &mut Host, id: PlaceId, site: Site) -> Result<(), Error> {
        let mut site = shaped(site, self.radius, self.size, self.enabled);
        site.save_id = self.key();
        let mut setup = ShrineSetup::default();
        (setup.is_start, setup.chosen_by_touch) = (self.is_start, self.chosen_by_touch);
        setup.lock = optional_id(&self.home);
        setup.former_id = self.save_id.is_empty().then(|| self.key_by_name());
        host.battle.set_shrine(id, site, setup)
    }

    /// Its signals come from the households' events.
    fn on_event(_: Gd<Self>, _: PlaceNotice, _: &mut Signals) {}
}
