//! What a BattleArena can be asked.

use godot::prelude::*;
use riposte_core::{Element, FighterView, Lineage, Rules, Vec3};

use super::BattleArena;
use crate::engine::call::CallSite;
use crate::fighter::BattleFighter;
use crate::space::point_from;
use crate::values::{color, name, name_or_empty, record, text};

#[godot_api(secondary)]
impl BattleArena {
    /// The seconds of combat time that have passed.
    #[func]
    fn get_time(&self) -> f64 {
        self.shared.read(|host| host.battle.now().seconds()).unwrap_or_default()
    }

    /// The real seconds that the last step took, with the moving of bodies, their animation and
    /// the handlers of its signals. The debugger's Monitors tab plots it.
    #[func]
    fn get_step_time(&self) -> f64 {
        self.shared.read(|host| host.step_time.as_secs_f64()).unwrap_or_default()
    }

    /// Every fighter in the arena, living or dead.
    #[func]
    fn get_fighters(&self) -> Array<Gd<BattleFighter>> {
        let fighters =
            self.shared.read(|host| host.fighter_nodes().filter_map(|it| it.get_as()).collect());
        fighters.unwrap_or_default()
    }

    /// The living fighters within `radius` of a point, along the ground, nearest first. Both are in
    /// the bodies' units: a [Vector3] and metres, or a [Vector2] and pixels. In a crowd this is far
    /// cheaper than going through [method get_fighters] in a script.
    #[func]
    fn get_fighters_near(&self, point: Variant, radius: f32) -> Array<Gd<BattleFighter>> {
        let call = CallSite::of(self, "get_fighters_near");
        let found = self.shared.read(|host| {
            let is_flat = point.get_type() == VariantType::VECTOR2;
            let (scale, depth) = if is_flat {
                (host.scale.pixels_per_meter, host.scale.depth())
            } else {
                (1.0, Vec3::Y)
            };
            let centre = point_from(&point, host.scale);
            let centre = call.check(centre.ok_or("the point must be a Vector2 or a Vector3"))?;
            let living = host.battle.fighters().filter(FighterView::is_alive);
            let far = living
                .map(|it| ((it.feet() - centre).reject_from_normalized(depth).length(), it.id()));
            let mut near: Vec<_> = far.filter(|(far, _)| far * scale <= radius).collect();
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            Some(near.into_iter().filter_map(|(_, id)| host.fighter_node(id).get()).collect())
        });
        found.flatten().unwrap_or_default()
    }

    /// Makes a noise at a global [Vector2] or [Vector3], such as a footstep or a thrown stone. Idle
    /// enemies that hear it come to look. At a `loudness` of 1 it carries as far as a fight does.
    #[func]
    fn make_noise(&self, point: Variant, #[opt(default = 1.0)] loudness: f32) {
        let call = CallSite::of(self, "make_noise");
        self.shared.call(call, |host| {
            let at = call.check(
                point_from(&point, host.scale).ok_or("the point must be a Vector2 or a Vector3"),
            );
            let is_flat = point.get_type() == VariantType::VECTOR2;
            let world = host
                .actors
                .values()
                .find(|it| it.body.as_ref().is_some_and(|it| it.is_flat() == is_flat));
            let world = if host.is_default { 0 } else { world.map_or(0, |it| it.world) };
            at.map_or(Ok(()), |at| host.battle.make_noise(at, loudness, world))
        });
    }

    /// Each projectile and zone in play: `id`, `look`, `move`, `position`, `velocity`, `radius`,
    /// `team`, and `height` in metres.
    #[func]
    fn get_projectiles(&self) -> Array<VarDictionary> {
        let all = self.shared.read(|host| {
            host.battle.projectiles().map(|it| host.units(None).projectile(&it)).collect()
        });
        all.unwrap_or_default()
    }

    /// The cycle that its enemies' forms use. Each has `id`, `name`, `beats`, `beaten_by`,
    /// `reason` (why it beats that one), `color` and `glyph`.
    #[func]
    fn get_lineages(&self) -> Array<VarDictionary> {
        let of_enemies = self.shared.read(|host| {
            let has_forms = |it: &FighterView| it.archetype().is_some_and(|kind| kind.forms > 0);
            host.battle.fighters().find(has_forms).map(|enemy| lineages(enemy.rules()))
        });
        of_enemies.flatten().unwrap_or_else(|| lineages(&crate::data::project_rules()))
    }

    /// The elements. Each has `id`, `name`, `color`, and if it is in the cycle, `beats` and `reason`.
    #[func]
    fn get_elements(&self) -> Array<VarDictionary> {
        let of_fighters = self.shared.read(|host| {
            let first = host.battle.fighters().min_by_key(|it| it.elemental_armor().is_none());
            first.map(|it| elements(it.rules()))
        });
        of_fighters.flatten().unwrap_or_else(|| elements(&crate::data::project_rules()))
    }

    /// The present round, from 0.
    #[func]
    fn get_round(&self) -> i64 {
        self.shared.read(|host| host.battle.round().into()).unwrap_or_default()
    }

    /// Whether the clock has stopped for the choice of a [BattleReactions].
    #[func]
    fn is_waiting(&self) -> bool {
        self.shared.read(|host| host.battle.is_waiting()).unwrap_or_default()
    }
}

fn lineages(rules: &Rules) -> Array<VarDictionary> {
    let describe = |it: &Lineage| {
        record! {
            "id": name(&it.id),
            "name": text(rules.style(&it.id).map_or("", |style| &style.name)),
            "beats": name(&it.beats),
            "beaten_by": name_or_empty(rules.counter_to::<riposte_core::Lineage>(&it.id).map(|it| &it.id)),
            "reason": text(&it.reason),
            "color": color(it.color),
            "glyph": name(it.glyph.as_ref().unwrap_or(&it.id)),
        }
    };
    rules.lineages().iter().map(describe).collect()
}

fn elements(rules: &Rules) -> Array<VarDictionary> {
    let describe = |it: &Element| {
        record! {
            "id": name(&it.id),
            "name": text(&it.name),
            "color": color(it.color),
            "beats": name_or_empty(it.beats.as_ref()),
            "reason": text(&it.reason),
        }
    };
    rules.elements().iter().map(describe).collect()
}

#[godot_api(secondary)]
impl BattleFighter {
    /// Its arena, the default one included. Null outside the tree or while it is disabled.
    #[func]
    fn get_arena(&self) -> Option<Gd<BattleArena>> {
        self.handle().shared.read(|host| host.arena.get_as().filter(|_| self.is_in_arena()))?
    }
}
