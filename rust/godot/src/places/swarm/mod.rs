//! BattleSwarm: a roaming encounter that seals players in.

mod methods;
mod parts;

use std::sync::Arc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_adventure::AdventureRules;
use riposte_core::{
    EncounterEvent, Error, Id, PlaceEvent, PlaceId, Reward, Rules, Site, SwarmSetup, Wanted,
};

use self::parts::{route_points, wraith_body};
use super::fights::{self, Fight, NewEnemy, fight_methods};
use super::{Place, PlaceHandle, PlaceNotice, id_fault, place_api, team_from};
use crate::data::DataFile;
use crate::enemy::EnemyBrain;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, child_of_class};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::Host;
use crate::inspector::{parent_fault, save_id_fault, suggest};
use crate::values::{LooseDictionary, id_of, name, optional_id, record, warnings};

/// A roaming region that holds a fight, and seals those who enter it in.
///
/// It moves its parent, a [Node2D] or a [Node3D], so put its looks under that. Its nexuses make a
/// finite number of wraiths, which are added beside the parent. When no character is left inside,
/// it is whole again.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleSwarm {
    /// A RON file with your own swarms and regions. Empty uses the project's data.
    #[export(file = "*.ron")]
    #[var(get, set)]
    data_path: PhantomVar<GString>,
    /// Its kind, which decides its size, its wraiths and its reward.
    #[export]
    #[var(set)]
    #[init(val = Rules::built_in().swarms().first().map(|it| name(&it.id)).unwrap_or_default())]
    swarm: StringName,
    /// If not, it neither roams, starts nor besieges. A fight in progress goes on.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// The team whose fighters are the characters.
    #[export]
    #[var(set)]
    team: i64,
    /// The region that falls if it roams for too long. Empty is none.
    #[export]
    #[var(set)]
    region: StringName,
    /// Keeps it destroyed in the save, and is reported to a [BattleAdventure]. Empty is not kept.
    #[export]
    #[var(set)]
    save_id: StringName,
    /// How far its centre wanders from where it was put.
    #[export_group(name = "Roaming")]
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 10.0)]
    roam_range: f64,
    /// A [Path2D] or [Path3D] that it follows round and round, instead of wandering.
    #[export]
    #[var(set)]
    route: NodePath,
    /// The scene for any wraith. Its root needs an [EnemyBrain], whose archetype is set for you.
    #[export_group(name = "Wraiths")]
    #[export]
    #[var(set)]
    enemy_scene: Option<Gd<PackedScene>>,
    /// Archetypes and their own scenes, which are preferred to [member enemy_scene].
    #[export]
    #[var(set)]
    enemy_scenes: LooseDictionary,
    data: DataFile,
    bodies: Vec<Link<Node>>,
    handle: PlaceHandle,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleSwarm {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            super::follow(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "swarm" {
            suggest(property, self.data.rules.swarms().iter().map(|it| &it.id));
        } else if property.property_name == "region" {
            suggest(property, self.data.rules.regions().iter().map(|it| &it.id));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let data = self.data.fresh().map_or_else(|fault| vec![fault], |it| self.data_faults(&it));
        let lost =
            "Route must lead to a Path2D or a Path3D that has points. Pick one, or clear it.";
        let route = (!self.route.is_empty()
            && route_points(&self.base(), &self.route, Default::default()).is_empty())
        .then(|| lost.to_owned());
        let in_scene = [parent_fault(&self.base(), "site"), route, save_id_fault(&self.base())];
        warnings(data.into_iter().chain(in_scene.into_iter().flatten()))
    }
}

place_api!(BattleSwarm reads data [
    set_swarm: swarm: StringName,
    set_enabled: enabled: bool,
    set_team: team: i64,
    set_region: region: StringName,
    set_save_id: save_id: StringName,
    set_roam_range: roam_range: f64,
    set_route: route: NodePath,
    set_enemy_scene: enemy_scene: Option<Gd<PackedScene>>,
    set_enemy_scenes: enemy_scenes: LooseDictionary,
] {
    /// A character has crossed its boundary. Others have [method get_join_time_left] to follow.
    #[signal]
    fn started();
    /// A character is inside, and can leave only by [method attempt_escape].
    #[signal]
    fn joined(fighter: Gd<BattleFighter>);
    /// Nobody else can now join or affect it.
    #[signal]
    fn sealed();
    /// A nexus has made a wraith.
    #[signal]
    fn enemy_entered(fighter: Gd<BattleFighter>);
    /// A character that may not enter has walked into its wall.
    #[signal]
    fn turned_away(fighter: Gd<BattleFighter>);
    /// An attempt to escape has begun.
    #[signal]
    fn escape_started(fighter: Gd<BattleFighter>);
    /// An attempt has failed. The next has better odds.
    #[signal]
    fn escape_failed(fighter: Gd<BattleFighter>);
    /// A character has left, and is being thrown clear.
    #[signal]
    fn escaped(fighter: Gd<BattleFighter>);
    /// [method attempt_escape] did nothing. The reason is `not_inside` or `already_trying`.
    #[signal]
    fn escape_refused(fighter: Gd<BattleFighter>, reason: StringName);
    /// Its last wraith is dead.
    #[signal]
    fn destroyed();
    /// Those inside and those who fell there have their reward: `experience`, and `items` as a
    /// Dictionary of ids and counts.
    #[signal]
    fn rewarded(fighters: Array<Gd<BattleFighter>>, reward: VarDictionary);
    /// It is whole again, since no character is left inside or by [method reset].
    #[signal]
    fn reformed();
    /// A save has it as destroyed.
    #[signal]
    fn restored();
});

fight_methods!(BattleSwarm);

fn items(reward: &Reward) -> VarDictionary {
    let mut items = VarDictionary::new();
    for (id, count) in &reward.items {
        items.set(&name(id), *count);
    }
    items
}

impl BattleSwarm {
    fn scene_for(&self, archetype: &str) -> Option<Gd<PackedScene>> {
        let own = self.enemy_scenes.get(archetype).and_then(|scene| scene.try_to().ok());
        own.or_else(|| self.enemy_scene.clone())
    }

    fn data_faults(&self, rules: &Arc<Rules>) -> Vec<String> {
        let kind = rules.swarm(&id_of(&self.swarm));
        let mut wraiths = kind.iter().flat_map(|it| &it.nexuses).flat_map(|it| &it.wraiths);
        let unseen = wraiths.find(|(id, _)| self.scene_for(id).is_none()).map(|(id, _)| {
            format!("Its \"{id}\" will be invisible. Set Enemy Scene, or add it to Enemy Scenes.")
        });
        let region = optional_id(&self.region).map_or(Ok(()), |id| rules.region(&id).map(drop));
        let faults = [id_fault(kind.map(drop), "Swarm"), id_fault(region, "Region"), unseen];
        faults.into_iter().flatten().collect()
    }
}

impl Place for BattleSwarm {
    const ROAMS: bool = true;

    fn save_id(&self) -> Id {
        id_of(&self.save_id)
    }

    fn describe(&self, host: &mut Host, id: PlaceId, mut site: Site) -> Result<(), Error> {
        (site.enabled, site.team, site.save_id) =
            (self.enabled, team_from(self.team)?, self.save_id());
        let mut setup = SwarmSetup::default();
        setup.swarm = id_of(&self.swarm);
        let region = optional_id(&self.region).map(|id| self.data.rules.region(&id)).transpose()?;
        (setup.roam_range, setup.route) =
            (self.roam_range as f32, route_points(&self.base(), &self.route, host.scale));
        host.battle.set_swarm(id, site, &self.data.rules, setup)?;
        host.housing.set_swarm_region(id, region);
        Ok(())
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
        let fighter = notice.fighter.variant();
        let PlaceEvent::Encounter(what) = notice.what else { return };
        match what {
            EncounterEvent::TurnedAway => out.add(me, "turned_away", &[fighter]),
            EncounterEvent::EscapeStarted => out.add(me, "escape_started", &[fighter]),
            EncounterEvent::EscapeFailed => out.add(me, "escape_failed", &[fighter]),
            EncounterEvent::Escaped => out.add(me, "escaped", &[fighter]),
            EncounterEvent::Refused(_, why) => {
                out.add(me, "escape_refused", vslice![fighter, name(why.id())])
            }
            EncounterEvent::Cleared => out.add(me, "destroyed", &[]),
            EncounterEvent::Rewarded(_) => {
                let reward = this.bind().reward().unwrap_or_default();
                let reward = record! { "experience": reward.experience, "items": items(&reward) };
                out.add(me, "rewarded", vslice![earners, reward]);
            }
            EncounterEvent::Failed | EncounterEvent::Reset => out.add(me, "reformed", &[]),
            _ => {}
        }
    }
}

impl Fight for BattleSwarm {
    /// Beside an arena would be outside it.
    fn parent_for(this: &Gd<Self>, _: &Wanted) -> Option<Gd<Node>> {
        let site = this.get_parent()?;
        Some(site.get_parent().filter(|_| !site.is_class("BattleArena")).unwrap_or(site))
    }

    fn make(this: &Gd<Self>, wanted: &Wanted, parent: &Gd<Node>) -> Option<NewEnemy> {
        let Wanted::Wraith(archetype, at) = wanted else { return None };
        let (site, node) = (this.get_parent()?, this.bind());
        let (scene, data_path) = (node.scene_for(archetype), node.data.path.clone());
        let scale = node.handle.look(|host, _| Ok(host.scale));
        drop(node);
        let body = wraith_body(CallSite::on(this, "enemy_scene"), scene, site.is_class("Node2D"));
        let mut brain = child_of_class::<EnemyBrain>(&body)?;
        if brain.get("bestiary_path").stringify().is_empty() {
            brain.set("bestiary_path", &data_path.to_variant());
        }
        brain.set("archetype", &name(archetype).to_variant());
        crate::space::put_under(&body, parent, *at, scale);
        Some(NewEnemy::alone(body))
    }

    fn bodies(&mut self) -> &mut Vec<Link<Node>> {
        &mut self.bodies
    }

    fn reward(&self) -> Option<Reward> {
        Some(self.view(|it, _| it.reward().clone()))
    }
}
