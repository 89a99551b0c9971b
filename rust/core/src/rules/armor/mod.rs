//! Armour that only the elements wear down.

mod data;

pub(crate) use data::ArmorData;
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Gauge, Id};
use crate::battle::Command;
use crate::data::Library;
use crate::data::schema::Describe;
use crate::fight::{
    Attack, Battle, Counter, EventKind, Fight, Fighter, FighterView, Matchup, Part,
};

/// A link in the cycle of elements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Element {
    /// The name that files and scripts know it by.
    pub id: Id,
    /// What the player reads.
    #[edit(start = "New Element")]
    pub name: String,
    /// The element whose armour it wears down fastest.
    #[edit(id = "elements")]
    pub beats: Id,
    /// Why it does, in one line.
    pub reason: String,
    /// Red, green and blue, in sRGB.
    pub color: (u8, u8, u8),
}

impl Counter for Element {
    fn beats(&self) -> &Id {
        &self.beats
    }

    fn reason(&self) -> &str {
        &self.reason
    }
}

/// A suit of elemental armour, when whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ElementalArmor {
    /// What it is made of.
    #[edit(id = "elements")]
    pub element: Id,
    /// How much wear it takes.
    #[edit(start = 200)]
    pub amount: f64,
}

impl ElementalArmor {
    /// So much armour of an element.
    pub fn new(element: &str, amount: f64) -> Self {
        Self { element: element.into(), amount }
    }
}

/// A fighter's elemental armour as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmorView<'a> {
    /// What it is made of.
    pub element: &'a Element,
    /// The element that beats it.
    pub weak_to: &'a Element,
    /// How much is left.
    pub amount: f64,
    /// How much it has when whole.
    pub most: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WornArmor {
    element: Id,
    pub gauge: Gauge,
    /// The designer's, which an archetype doesn't replace.
    own: bool,
}

impl Fighter {
    fn worn_armor<'a>(&self, data: &'a Library) -> Option<(&'a Element, Gauge)> {
        let worn_armor = self.tactics.as_ref()?.armor.as_ref()?;
        Some((self.entry(data, &worn_armor.element)?, worn_armor.gauge))
    }

    fn worn_armor_mut(&mut self) -> Option<&mut WornArmor> {
        self.tactics.as_mut()?.armor.as_mut()
    }

    /// Armour of the same element keeps its wear.
    fn wear(&mut self, armor: Option<&ElementalArmor>, own: bool) {
        let old = self.tactics.as_mut().and_then(|tactics| tactics.armor.take());
        let Some(ElementalArmor { element, amount }) = armor.cloned() else { return };
        let mut gauge =
            old.filter(|it| it.element == element).map(|it| it.gauge).unwrap_or_default();
        gauge.resize(amount);
        self.tactics_mut().armor = Some(WornArmor { element, gauge, own });
    }

    /// Puts on its archetype's armour, unless it has its own.
    pub fn wear_native_armor(&mut self, data: &Library) {
        if !self.worn_armor_mut().is_some_and(|worn_armor| worn_armor.own) {
            let kind = self.brain.as_ref().map(|brain| data.get(brain.archetype));
            self.wear(kind.and_then(|kind| kind.elemental_armor.as_ref()), false);
        }
    }

    /// The share of a blow that its elemental armour lets through.
    pub fn through_armor(&self, data: &Library, elemental: bool) -> f64 {
        let Some((_, gauge)) = self.worn_armor(data).filter(|(_, it)| it.now > 0.0) else {
            return 1.0;
        };
        let tuning = self.tuning(data);
        let soak = if elemental { tuning.armor_soak_elemental } else { tuning.armor_soak };
        1.0 - soak * gauge.now / gauge.most
    }
}

impl<'a> Fight<'a> {
    /// The move's own element, or else one that an effect lends the attacker's moves.
    pub(crate) fn element_of(&self, attack: &Attack) -> Option<&'a Id> {
        let (data, move_use) = (self.data, attack.move_use?);
        data.get(move_use.used).element.as_ref().or_else(|| {
            self.fighters[attack.attacker?].parts(data, attack.at).find_map(|part| match part {
                Part::Imbue(element) => Some(element),
                _ => None,
            })
        })
    }

    pub(crate) fn wear_down(&mut self, id: FighterId, element: &Id, damage: f64) {
        let (fighter, tuning) = (&self.fighters[id], self.tuning(id));
        let Some((made_of, _)) = fighter.worn_armor(self.data) else { return };
        let attacking = fighter.entry::<Element>(self.data, element);
        let factor = match attacking.map_or(Matchup::Neutral, |it| it.against(made_of)) {
            Matchup::Beats => tuning.wear_by_stronger,
            Matchup::Same => tuning.wear_by_same,
            Matchup::Loses => tuning.wear_by_weaker,
            Matchup::Neutral => 1.0,
        };
        self.change_armor(id, -damage * factor, factor);
    }

    fn change_armor(&mut self, id: FighterId, by: f64, factor: f64) {
        let Some(worn_armor) = self.fighters[id].worn_armor_mut() else { return };
        let (worn, broken) = (-worn_armor.gauge.add(by), worn_armor.gauge.now <= 0.0);
        if worn > 0.0 {
            self.emit(id, EventKind::ArmorWorn(worn, factor));
            broken.then(|| self.emit(id, EventKind::ArmorBroken));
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
        self.record(|| Command::SetElementalArmor(id, armor.clone()));
        if let Some(armor) = &armor {
            self.fighter(id)?.rules().element(&armor.element)?;
            Error::check_amount("elemental armour", armor.amount)?;
        }
        self.act(id, |fight| {
            let fighter = &mut fight.fighters[id];
            fighter.worn_armor_mut().into_iter().for_each(|worn_armor| worn_armor.own = false);
            match armor {
                Some(armor) => fighter.wear(Some(&armor), true),
                None => fighter.wear_native_armor(fight.data),
            }
            Ok(())
        })
    }

    /// Wears or mends a fighter's elemental armour until so much is left.
    pub fn set_armor_left(&mut self, id: FighterId, amount: f64) -> Result<(), Error> {
        self.record(|| Command::SetArmorLeft(id, amount));
        Error::check_amount("elemental armour", amount)?;
        let now = self.fighter(id)?.elemental_armor().map_or(amount, |armor| armor.amount);
        self.act(id, |fight| {
            fight.change_armor(id, amount - now, 1.0);
            Ok(())
        })
    }
}

impl<'a> FighterView<'a> {
    /// Its elemental armour, broken or not, if it has any.
    pub fn elemental_armor(&self) -> Option<ArmorView<'a>> {
        let (element, gauge) = self.fighter.worn_armor(self.data)?;
        let weak_to = self.rules().counter_to(&element.id)?;
        Some(ArmorView { element, weak_to, amount: gauge.now, most: gauge.most })
    }
}
