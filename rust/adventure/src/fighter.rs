//! Gives a fighter the passives, weapon, buffs and health that the adventure says it has.

use riposte_core::{Battle, Error, FighterId, FighterView, Id, Micros, Pool};

use crate::{Adventure, AdventureRules, AdventureState, Item, Slot};

/// The name under which a fighter wears an adventure's passives.
const SOURCE: &str = "adventure";

/// What the fighter was last given, so that it is told only of changes.
#[derive(Clone, Debug, Default)]
pub(super) struct Applied {
    /// `None` for a fighter that has been given nothing yet.
    passives: Option<Vec<Id>>,
    weapon: Option<Id>,
    /// What it then had in hand, given or not.
    in_hand: Option<Id>,
    /// Whether it has drawn another weapon in place of the temporary one.
    pub stowed: bool,
    /// Items that came off when it drew another weapon, the latest last.
    put_away: Vec<Id>,
    /// Buffs that are over, though the fighter may still have them.
    spent: Vec<Id>,
    /// Whether a save's health is still to be set.
    resumes: bool,
}

impl Applied {
    pub fn start_over(&mut self, before: AdventureState, now: &mut AdventureState) {
        self.spent.extend(before.buffs.into_iter().map(|buff| buff.effect));
        now.own_weapon = now.own_weapon.take().or(before.own_weapon);
        self.resumes = now.resume.is_some();
        self.forget_fighter();
    }

    fn forget_fighter(&mut self) {
        (self.passives, self.weapon, self.in_hand, self.stowed) = (None, None, None, false);
    }

    /// Whether the fighter has drawn this weapon by itself since it was last updated.
    pub fn is_new_weapon(&self, drawn: &Id) -> bool {
        self.in_hand.as_ref().is_some_and(|it| it != drawn)
    }
}

impl Adventure {
    /// The effects that skills, rewards, keys and equipment make the fighter wear.
    pub fn passives(&self) -> Vec<Id> {
        let wielded = self.temporary_weapon().map(|(item, _)| item);
        let slots = self.rules.slots().iter().map(|it| it.id.as_str());
        let worn = slots.filter(|&slot| slot != Slot::WEAPON || wielded.is_none());
        let carried = self.state.items.keys().filter_map(|id| self.known_item(id));
        let keys = carried.filter(|item| item.kind(&self.rules).works_in_bag);
        let wielded = wielded.filter(|_| !self.applied.stowed);
        let items = keys.chain(worn.flat_map(|slot| self.equipped(slot))).chain(wielded);
        let is_known = |id: &&Id| self.rules.find::<riposte_core::Effect>(id).is_some();
        let lasting = self.learned_skills().flat_map(|skill| &skill.passives);
        let lasting = lasting.chain(self.state.bonuses.iter().filter(is_known));
        lasting.chain(items.flat_map(|item| &item.passives)).cloned().collect()
    }

    /// The weapon that the temporary or the equipped item puts in the fighter's hand.
    pub fn weapon(&self) -> Option<&Id> {
        let wielded = self.temporary_weapon().and_then(|(item, _)| item.weapon.as_ref());
        wielded.or_else(|| self.equipped(Slot::WEAPON).next()?.weapon.as_ref())
    }

    /// Gives a fighter what has changed since the last call: passives and the weapon, and after a
    /// load its buffs and health. Call it after anything else that changes the adventure, or the
    /// fighter's weapon: the equipment follows a weapon that the fighter has drawn by itself.
    pub fn apply_to(&mut self, battle: &mut Battle, id: FighterId) -> Result<(), Error> {
        self.follow_drawn_weapon(in_hand(battle.fighter(id)?));
        let (is_new, passives) = (self.applied.passives.is_none(), self.passives());
        let resumes = std::mem::take(&mut self.applied.resumes);
        if resumes {
            battle.revive(id)?;
        }
        for effect in std::mem::take(&mut self.applied.spent) {
            if has_effect(battle, id, &effect) {
                battle.remove_effect(&effect, id)?;
            }
        }
        if self.applied.passives.as_ref() != Some(&passives) {
            battle.set_passives(id, SOURCE, Some(&self.rules), &passives)?;
            self.applied.passives = Some(passives);
        }
        for (effect, ..) in self.buffs().filter(|_| is_new) {
            if !has_effect(battle, id, &effect.id) {
                battle.apply_effect(Some(&self.rules), &effect.id, Some(id), id, 0.0)?;
            }
        }
        if let Some(health) = self.resume().and_then(|it| it.health).filter(|_| resumes) {
            battle.set_pool(id, Pool::Health, health)?;
        }
        let armed = self.arm(battle, id);
        self.applied.in_hand = Some(in_hand(battle.fighter(id)?).clone());
        armed
    }

    /// Makes the next [`Adventure::apply_to`] give everything again, as another fighter needs.
    pub fn reapply(&mut self) {
        self.applied.forget_fighter();
    }

    /// Takes the passives off a fighter that no longer serves this adventure.
    pub fn remove_from(&mut self, battle: &mut Battle, id: FighterId) -> Result<(), Error> {
        self.reapply();
        self.pending_moves.clear();
        battle.set_passives(id, SOURCE, None, &[])
    }

    /// Equips the carried item whose weapon the fighter has drawn, or takes off the one that it no
    /// longer holds. A weapon that the adventure has yet to give comes first.
    fn follow_drawn_weapon(&mut self, drawn: &Id) {
        if !self.applied.is_new_weapon(drawn) || self.weapon() != self.applied.weapon.as_ref() {
            return;
        }
        if let Some(wielded) = self.temporary_weapon().and_then(|(item, _)| item.weapon.as_ref()) {
            self.applied.stowed = wielded != drawn;
            return;
        }
        let old = self.equipped(Slot::WEAPON).find(|it| it.weapon.is_some());
        let put_away = self.applied.put_away.iter().rev().filter_map(|id| self.known_item(id));
        let fits = |it: &&Item| {
            it.weapon.as_ref() == Some(drawn) && self.can_equip(&it.id) == Ok(Slot::WEAPON.into())
        };
        let new = old.into_iter().chain(put_away).chain(self.rules.items()).find(fits);
        let [old, new] = [old, new].map(|item| item.map(|it| it.id.clone()));
        match &new {
            Some(new) => {
                _ = self.equip(new);
                self.state.own_weapon =
                    self.state.own_weapon.take().or(self.applied.in_hand.take());
            }
            None => self.state.own_weapon = None,
        }
        if let Some(old) = old.filter(|old| Some(old) != new.as_ref()) {
            self.take_off(&old);
            self.applied.put_away.retain(|it| *it != old);
            self.applied.put_away.push(old);
        }
    }

    fn arm(&mut self, battle: &mut Battle, id: FighterId) -> Result<(), Error> {
        let Some(wanted) = self.weapon().cloned() else {
            self.applied.weapon = None;
            return self.state.own_weapon.take().map_or(Ok(()), |it| battle.set_weapon(id, &it));
        };
        if self.applied.weapon.replace(wanted.clone()).as_ref() == Some(&wanted) {
            return Ok(());
        }
        self.state.own_weapon.get_or_insert(in_hand(battle.fighter(id)?).clone());
        battle.set_weapon(id, &wanted)
    }

    /// A buff that a load has given back runs its whole length in the battle, so it is ended here.
    pub(super) fn age_buffs(&mut self, time: Micros) -> bool {
        let before = self.state.buffs.len();
        self.state.buffs.retain_mut(|buff| {
            buff.micros_left =
                buff.micros_left.saturating_sub(super::objectives::saved_micros(time));
            self.applied.spent.extend((buff.micros_left == 0).then(|| buff.effect.clone()));
            buff.micros_left > 0
        });
        self.state.buffs.len() < before
    }
}

fn in_hand(fighter: FighterView<'_>) -> &Id {
    fighter.weapon().map_or(&fighter.rules().styles()[0].weapons[0], |weapon| &weapon.id)
}

fn has_effect(battle: &Battle, id: FighterId, effect: &Id) -> bool {
    battle.fighter(id).is_ok_and(|fighter| fighter.effects().any(|(id, _)| id == effect))
}
