//! A BattleFighter's stats, modifiers, cooldowns and passive effects.

use std::collections::BTreeMap;

use godot::prelude::*;
use riposte_core::{
    Battle, DeclaredStat, Error, FighterId, FighterView, Id, Modifier, Rules, max_of, taken_from,
};

use super::BattleFighter;
use crate::engine::call::CallSite;
use crate::values::{LooseDictionary, color, id_of, ids_of, name, names, record, text};

#[godot_api(secondary)]
impl BattleFighter {
    /// Every effect that it wears: its own `passives`, and those of its equipment and skills.
    #[func(gd_self)]
    fn get_worn_effects(this: Gd<Self>) -> Array<StringName> {
        let handle = Self::ready_handle(&this);
        handle.view(|it, _| names(it.passives().map(|effect| &effect.id))).unwrap_or_default()
    }

    /// The timed effects on it, oldest first: `id`, `name`, `harmful`, `stacks`, `seconds_left`, and
    /// the `seconds` that it lasts in all.
    #[func(gd_self)]
    fn get_active_effects(this: Gd<Self>) -> Array<VarDictionary> {
        let all = Self::ready_handle(&this).view(|it, host| {
            let described = it.effects().filter_map(|(id, left)| {
                let effect = it.rules().find(id).or_else(|| host.battle.find_effect(id).ok())?;
                Some(record! {
                    "id": name(id),
                    "name": text(&effect.name),
                    "harmful": effect.harmful,
                    "stacks": it.stacks(id),
                    "seconds_left": left.seconds(),
                    "seconds": effect.lasts.seconds(),
                })
            });
            described.collect()
        });
        all.unwrap_or_default()
    }

    /// The pools that no move of its style spends or earns, such as `mana` with a sword in hand.
    /// Rolls, blocks and scripts may still spend them.
    #[func]
    fn get_unused_pools(&self) -> Array<StringName> {
        self.with_book(|book| names(&book.unused_pools()))
    }

    /// Any stat as it is now: one of your data's, a pool such as `health`, a maximum such as
    /// `max_rage`, or a factor such as `speed`. Modifiers that depend on a move or a foe are left out.
    #[func(gd_self)]
    fn get_stat(this: Gd<Self>, stat: StringName) -> f64 {
        let found = Self::ready_handle(&this).view(|it, _| it.stat(&id_of(&stat)));
        found.and_then(|it| CallSite::on(&this, "get_stat").check(it)).map_or(1.0, |it| it.value)
    }

    /// A stat before any modifier. Add to this, not to [method get_stat], to raise one for good.
    #[func(gd_self)]
    fn get_stat_base(this: Gd<Self>, stat: StringName) -> f64 {
        let found = Self::ready_handle(&this).view(|it, _| it.stat(&id_of(&stat)));
        let call = CallSite::on(&this, "get_stat_base");
        found.and_then(|it| call.check(it)).map_or(1.0, |it| it.base)
    }

    /// Sets a stat's base, within its limits. Its modifiers stay.
    #[func(gd_self)]
    fn set_stat(this: Gd<Self>, stat: StringName, base: f64) {
        let stat = id_of(&stat);
        let is_set = Self::act(&this, "set_stat", |battle, id| battle.set_stat(id, &stat, base));
        if let (Some(()), Ok(pool), true) = (is_set, stat.parse(), this.is_instance_valid()) {
            this.clone().bind_mut().keep_early_amount(pool, base);
        }
    }

    /// Each stat that its data declares: `id`, `name`, `value`, `base`, `min`, `max` ([constant @GDScript.INF]
    /// if it has none), `color`, and `pool`, which says whether it has a maximum and is spent or regained.
    #[func(gd_self)]
    fn get_declared_stats(this: Gd<Self>) -> Array<VarDictionary> {
        let all = Self::ready_handle(&this).view(|it, _| {
            let pools: Vec<_> = it.rules().own_pools().map(|pool| &pool.id).collect();
            let describe = |stat: &DeclaredStat| {
                let now = it.stat(&stat.id).ok()?;
                let label = if stat.name.is_empty() {
                    text(&stat.id).capitalize()
                } else {
                    text(&stat.name)
                };
                Some(record! {
                    "id": name(&stat.id),
                    "name": label,
                    "value": now.value,
                    "base": now.base,
                    "min": stat.min,
                    "max": it.stat(&max_of(&stat.id)).map_or(f64::INFINITY, |it| it.value),
                    "color": stat.color.map_or(Color::WHITE, color),
                    "pool": pools.contains(&&stat.id),
                })
            };
            it.rules().stats().iter().filter_map(describe).collect()
        });
        all.unwrap_or_default()
    }

    /// Changes a stat until [method remove_modifier] is called with the same `source`, such as
    /// `ring`. A stat is its base plus every `add`, times every `times`. A source can change several
    /// stats, and has one modifier on each.
    #[func(gd_self)]
    fn add_modifier(
        this: Gd<Self>,
        source: StringName,
        stat: StringName,
        #[opt(default = 0.0)] add: f64,
        #[opt(default = 1.0)] times: f64,
    ) {
        let (source, stat) = (id_of(&source), id_of(&stat));
        Self::act(&this, "add_modifier", |battle, id| {
            let mut modifiers = battle.fighter(id)?.modifiers_from(&source);
            modifiers.retain(|it| it.stat != stat);
            modifiers.push(Modifier { stat, add, times });
            battle.set_modifiers(id, &source, &modifiers)
        });
    }

    /// Takes away every modifier from a source, which leaves the stats exactly as they were.
    #[func(gd_self)]
    fn remove_modifier(this: Gd<Self>, source: StringName) {
        Self::act(&this, "remove_modifier", |it, id| it.set_modifiers(id, &id_of(&source), &[]));
    }

    /// The seconds until it can use a move again, or 0.
    #[func(gd_self)]
    fn get_cooldown(this: Gd<Self>, move_id: StringName) -> f64 {
        let left = Self::ready_handle(&this).view(|it, host| {
            let id = id_of(&move_id);
            let used = it.rules().find_move(&id).or_else(|_| host.battle.find_move(&id));
            used.map(|used| it.cooldown_left(used).seconds())
        });
        left.and_then(|it| CallSite::on(&this, "get_cooldown").check(it)).unwrap_or_default()
    }
}

/// A row that was just added in the inspector has no key yet.
fn numbers(dictionary: &LooseDictionary) -> Result<BTreeMap<Id, f64>, String> {
    let rows =
        dictionary.iter_shared().filter(|(key, _)| !key.is_nil() && !key.stringify().is_empty());
    let number = |(key, value): (Variant, Variant)| {
        let number = value.try_to::<f64>().or_else(|_| value.try_to::<i64>().map(|it| it as f64));
        Ok((key.to_string().into(), number.map_err(|_| format!("{key} is {value}, not a number"))?))
    };
    rows.map(number).collect()
}

impl BattleFighter {
    /// Its data may have changed, so this is done at each wiring.
    pub(super) fn wear_passives(&mut self, battle: &mut Battle, id: FighterId) {
        let worn = battle.set_passives(id, "node", None, &ids_of(&self.passives));
        let call = CallSite::of(self, "passives");
        self.tree.passives_error.note(call, worn);
    }

    /// The bases that `stats` and `damage_taken` give.
    pub(super) fn given_stats(&self) -> Result<BTreeMap<Id, f64>, String> {
        let factors = numbers(&self.damage_taken)?.into_iter();
        let mut all = numbers(&self.stats)?;
        all.extend(factors.map(|(element, factor)| (taken_from(&element), factor)));
        Ok(all)
    }

    /// For each property, the first id in it that the data lacks.
    pub(super) fn check_given_stats(
        &self,
        rules: &Rules,
    ) -> [(&'static str, Result<(), Error>); 3] {
        let [stats, factors] =
            [&self.stats, &self.damage_taken].map(|it| numbers(it).unwrap_or_default());
        let mut tags = self.setup.immunities.iter().filter(|it| !it.is_empty());
        [
            ("stats", stats.keys().try_for_each(|it| rules.check_has_base(it))),
            ("damage_taken", factors.keys().try_for_each(|it| rules.element(it).map(drop))),
            ("immunities", tags.try_for_each(|it| rules.check_effect_tag(it))),
        ]
    }

    /// After a restore, the properties must say what is in force again.
    pub(super) fn take_stats_and_passives(&mut self, fighter: FighterView) {
        if self.given_stats().as_ref() != Ok(&self.setup.stats) {
            let (mut stats, mut factors) = (VarDictionary::new(), VarDictionary::new());
            for (stat, &base) in &self.setup.stats {
                match stat.strip_suffix("_taken").filter(|it| fighter.rules().element(it).is_ok()) {
                    Some(element) => factors.set(&name(element), base),
                    None => stats.set(&name(stat), base),
                }
            }
            (self.stats, self.damage_taken) = (stats.into(), factors.into());
        }
        // A list that was refused is not worn, and is still the designer's to correct.
        if self.tree.passives_error.is_clear() {
            self.passives = fighter.passives_from("node").iter().map(|it| text(it)).collect();
        }
    }

    pub(super) fn set_numbers(
        &mut self,
        property: &'static str,
        field: fn(&mut Self) -> &mut LooseDictionary,
        value: LooseDictionary,
    ) {
        let old = std::mem::replace(field(self), value.copy());
        let call = CallSite::of(self, property);
        let stats = call.check(self.given_stats());
        if stats.is_some_and(|stats| self.configure(property, |setup| setup.stats = stats)) {
            crate::wiring::rewire(self);
        } else {
            *field(self) = old;
        }
    }

    /// Once it fights, a change in place would go unnoticed, and so is an error.
    pub(super) fn numbers_of(&self, field: &LooseDictionary) -> LooseDictionary {
        if self.tree.is_wired { field.read_only() } else { field.clone() }
    }
}
