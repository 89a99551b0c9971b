//! What an EnemyBrain can be asked.

use godot::prelude::*;
use riposte_core::{Archetype, BrainReason, BrainState, FighterView, Phase};

use super::EnemyBrain;
use crate::engine::call::CallSite;
use crate::fighter::BattleFighter;
use crate::values::{name, names, text, warnings};

#[godot_api(secondary)]
impl EnemyBrain {
    /// Why it is or isn't attacking: `attacking`, `closing`, `waiting_for_turn`, `no_usable_attack`,
    /// `waiting_for_orders`, `too_far`, `no_clear_line`, `obstructed`, `unreachable`, `resting`,
    /// `sent`, `searching`, `no_target`, `staggered`, `paused` or `dead`.
    #[func]
    fn get_reason(&self) -> StringName {
        name(self.look(|it| it.brain_reason()).unwrap_or(BrainReason::NoTarget).id())
    }

    /// One of `idle`, `patrol`, `move`, `chase`, `circle`, `telegraph`, `attack`, `rest`, `stagger`,
    /// `search`, `return` and `dead`.
    #[func]
    fn get_state(&self) -> StringName {
        name(self.look(|it| it.brain_state()).unwrap_or(BrainState::Idle).id())
    }

    /// The fighter beside it, or the one that it keeps once it is in the tree.
    #[func]
    fn get_fighter(&self) -> Option<Gd<BattleFighter>> {
        if !CallSite::of(self, "get_fighter").is_on_right_thread() {
            return None;
        }
        self.handle().and(self.fighter.get()).or_else(|| crate::engine::node::sibling(&self.base()))
    }

    /// The body that it is after now, or null.
    #[func]
    fn get_current_target(&self) -> Option<Gd<Node>> {
        self.handle()?
            .view(|it, host| host.actors.get(it.target()?)?.body.as_ref()?.link().get())?
    }

    /// Whether it holds one of the turns to attack its target.
    #[func]
    fn has_turn(&self) -> bool {
        self.look(|it| it.has_turn())
    }

    /// What the player reads for its archetype.
    #[func]
    fn get_archetype_name(&self) -> GString {
        self.kind().map(|kind| text(&kind.name)).unwrap_or_default()
    }

    /// `common`, `captain` or `boss`.
    #[func]
    fn get_rarity(&self) -> StringName {
        self.kind().map(|kind| name(kind.rarity.id())).unwrap_or_default()
    }

    /// Its phase, from 0.
    #[func]
    fn get_phase(&self) -> i64 {
        self.look(|it| it.boss_phase().map_or(0, |(place, _)| place.into()))
    }

    /// What the player reads for its phase, or empty if it has none.
    #[func]
    fn get_phase_name(&self) -> GString {
        self.look(|it| it.boss_phase().map(|(_, phase)| text(&phase.name)).unwrap_or_default())
    }

    /// The ids of the patterns of its present phase.
    #[func]
    fn get_attacks(&self) -> Array<StringName> {
        self.look(|it| names(it.patterns().into_iter().map(|pattern| &pattern.id)))
    }

    /// The ids of its forms, with any ultimate last.
    #[func]
    fn get_forms(&self) -> Array<StringName> {
        self.look(|it| names(it.forms().into_iter().map(|form| &form.id)))
    }

    /// Empty for a plain move. For a form: `id`, `name`, `lineage`, its `counter`, the `reason` why
    /// that beats it, `color`, `counter_color` and `ultimate`.
    #[func]
    fn get_form(&self, id: StringName) -> VarDictionary {
        let rules = &self.data.rules;
        let form = CallSite::of(self, "get_form").check(rules.find_move(&id.to_string()));
        form.and_then(|it| crate::values::form(rules, it)).unwrap_or_default()
    }

    /// Whether it is alone against its target, so that a card should show its forms. With many foes
    /// a glow should.
    #[func]
    fn shows_card(&self) -> bool {
        self.look(|it| it.is_one_on_one())
    }

    /// While it telegraphs harm: [method BattleFighter.get_attack_area], with the `move` and its
    /// `seconds_left`. Otherwise empty.
    #[func]
    fn get_telegraph(&self) -> VarDictionary {
        let telegraph = self.handle().and_then(|handle| {
            handle.view(|it, host| {
                let threat = it.threat().filter(|threat| threat.phase == Phase::Windup)?;
                let mut area = host.units(Some(it.id())).attack_area(&threat, threat.area?);
                area.set("move", &name(&threat.used.id));
                area.set("seconds_left", threat.strikes_in.seconds());
                Some(area)
            })
        });
        telegraph.flatten().unwrap_or_default()
    }

    /// Why the bestiary could not be read. Empty if it could.
    #[func]
    fn get_errors(&self) -> PackedStringArray {
        warnings(&self.data.fault)
    }
}

impl EnemyBrain {
    pub(super) fn look<T: Default>(&self, look: impl FnOnce(FighterView) -> T) -> T {
        self.handle().and_then(|handle| handle.view(|it, _| look(it))).unwrap_or_default()
    }

    fn kind(&self) -> Option<&Archetype> {
        self.data.rules.enemy(&self.archetype.to_string()).ok()
    }
}

#[godot_api(secondary)]
impl BattleFighter {
    /// The brain that picks its moves, or null.
    #[func]
    fn get_brain(&self) -> Option<Gd<EnemyBrain>> {
        let handle = self.handle();
        handle.shared.read(|host| host.actors.get(handle.id)?.brain.get_as())?
    }
}
