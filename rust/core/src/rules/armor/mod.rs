//! Elemental armour: it soaks up damage, and only elemental hits wear it down.

mod data;

pub(crate) use data::*;
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Gauge, Id};
use crate::control::brain::ElementalArmor;
use crate::data::Library;
use crate::fight::{
    Battle, Counter, Element, Fight, Fighter, FighterView, Matchup, PendingHit, commands, max_of,
};

/// An event about elemental armour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArmorEvent {
    /// The fighter's elemental armour lost so much, at this factor for the element.
    ArmorWorn(f64, f64),
    /// The fighter's elemental armour is gone.
    ArmorBroken,
}

/// A fighter's elemental armour as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmorView<'a> {
    /// What it is made of.
    pub element: &'a Element,
    /// The element that beats it, if it is in a ring.
    pub weak_to: Option<&'a Element>,
    /// How much is left.
    pub amount: f64,
    /// How much it has when whole.
    pub most: f64,
}

/// The pool in the stat table that holds what is left of it.
const ARMOR: &str = "elemental_armor";
pub(crate) const POOL: (&str, f64) = (ARMOR, 0.0);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WornArmor {
    element: Id,

    /// The designer's, which an archetype doesn't replace.
    own: bool,
}

fn worn_armor<'a>(fighter: &Fighter, data: &'a Library) -> Option<(&'a Element, Gauge)> {
    let element = &fighter.attached.armor.as_ref()?.element;
    Some((fighter.entry(data, element)?, gauge_of(fighter, data)))
}

fn gauge_of(fighter: &Fighter, data: &Library) -> Gauge {
    fighter.stats_at(data, fighter.present()).gauge(ARMOR)
}

/// Armour of the same element keeps its wear.
fn wear(fighter: &mut Fighter, data: &Library, armor: Option<&ElementalArmor>, own: bool) {
    let old = fighter.attached.armor.take().map(|it| it.element);
    let Some(armor) = armor else {
        return fighter.stats.forget_bases(|it| it.ends_with(ARMOR));
    };
    let mut gauge = if old.as_ref() == Some(&armor.element) {
        gauge_of(fighter, data)
    } else {
        Gauge::default()
    };
    gauge.resize(armor.amount);
    fighter.set_base(data, &max_of(ARMOR), gauge.most, fighter.present());
    fighter.set_base(data, ARMOR, gauge.now, fighter.present());
    fighter.attached.armor = Some(Box::new(WornArmor { element: armor.element.clone(), own }));
}

/// Puts on its archetype's armour, unless it has its own.
pub(crate) fn wear_native_armor(fighter: &mut Fighter, data: &Library) {
    if !fighter.attached.armor.as_ref().is_some_and(|armor| armor.own) {
        let kind = fighter.attached.brain.as_ref().map(|brain| data.get(brain.archetype));
        wear(fighter, data, kind.and_then(|kind| kind.elemental_armor.as_ref()), false);
    }
}

pub(crate) fn mend_armor(fight: &mut Fight, id: FighterId) {
    if fight.fighters[id].attached.armor.is_some() {
        fight.fighters[id].set_base(fight.data, ARMOR, f64::MAX, fight.now);
    }
}

/// The more is left of the armour, the more of a hit it soaks up.
pub(crate) fn soak_hit(fight: &Fight, pending: &mut PendingHit) {
    let armor = worn_armor(&fight.fighters[pending.target], fight.data);
    if let Some((_, gauge)) = armor.filter(|(_, gauge)| gauge.now > 0.0) {
        let (tuning, hit) = (fight.tuning(pending.target), &mut pending.hit);
        let soak =
            if hit.element.is_some() { tuning.armor_soak_elemental } else { tuning.armor_soak };
        hit.breakdown.armor *= 1.0 - soak * gauge.now / gauge.most;
    }
}

pub(crate) fn wear_down(fight: &mut Fight, pending: &PendingHit) {
    let Some(element) = &pending.hit.element else { return };
    let (fighter, tuning) = (&fight.fighters[pending.target], fight.tuning(pending.target));
    let Some((made_of, _)) = worn_armor(fighter, fight.data) else { return };
    let attacking = fighter.entry::<Element>(fight.data, element);
    let factor = match attacking.map_or(Matchup::Neutral, |it| it.against(made_of)) {
        Matchup::Beats => tuning.wear_by_stronger,
        Matchup::Same => tuning.wear_by_same,
        Matchup::Loses => tuning.wear_by_weaker,
        Matchup::Neutral => 1.0,
    };
    let damage = pending.hit.breakdown.incoming() * pending.let_through;
    change_armor(fight, pending.target, -damage * factor, factor);
}

fn change_armor(fight: &mut Fight, id: FighterId, by: f64, factor: f64) {
    let fighter = &mut fight.fighters[id];
    if fighter.attached.armor.is_none() {
        return;
    }
    let mut gauge = gauge_of(fighter, fight.data);
    let (worn, broken) = (-gauge.add(by), gauge.now <= 0.0);
    fighter.set_base(fight.data, ARMOR, gauge.now, fight.now);
    if worn > 0.0 {
        fight.emit(id, ArmorEvent::ArmorWorn(worn, factor));
        if broken {
            fight.emit(id, ArmorEvent::ArmorBroken);
        }
    }
}

impl Battle {
    /// Gives a fighter elemental armour of its own. With none, it has its archetype's.
    pub fn set_elemental_armor(
        &mut self,
        id: FighterId,
        armor: Option<ElementalArmor>,
    ) -> Result<(), Error> {
        self.record(|| ArmorCommand::SetElementalArmor(id, armor.clone()));
        if let Some(armor) = &armor {
            self.fighter(id)?.rules().element(&armor.element)?;
            Error::check_amount("elemental armour", armor.amount)?;
        }
        self.act(id, |fight| {
            let fighter = &mut fight.fighters[id];
            if let Some(armor) = &mut fighter.attached.armor {
                armor.own = false;
            }
            match armor {
                Some(armor) => wear(fighter, fight.data, Some(&armor), true),
                None => wear_native_armor(fighter, fight.data),
            }
            Ok(())
        })
    }

    /// Wears or mends a fighter's elemental armour until so much is left.
    pub fn set_armor_left(&mut self, id: FighterId, amount: f64) -> Result<(), Error> {
        self.record(|| ArmorCommand::SetArmorLeft(id, amount));
        Error::check_amount("elemental armour", amount)?;
        let now = self.fighter(id)?.elemental_armor().map_or(amount, |armor| armor.amount);
        self.act(id, |fight| {
            change_armor(fight, id, amount - now, 1.0);
            Ok(())
        })
    }
}

impl<'a> FighterView<'a> {
    /// Its elemental armour, broken or not, if it has any.
    pub fn elemental_armor(&self) -> Option<ArmorView<'a>> {
        let (element, gauge) = worn_armor(self.fighter, self.data)?;
        let weak_to = self.rules().counter_to(&element.id);
        Some(ArmorView { element, weak_to, amount: gauge.now, most: gauge.most })
    }
}

commands! {
    /// A command about elemental armour.
    ArmorCommand {
        SetElementalArmor(id: FighterId, armor: Option<ElementalArmor>)
            => set_elemental_armor(id, armor);
        SetArmorLeft(id: FighterId, amount: f64) => set_armor_left(id, amount);
    }
}
