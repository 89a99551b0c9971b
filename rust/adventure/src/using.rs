//! Using items and techniques on a fighter.

use std::sync::Arc;

use riposte_core::{Battle, Effect, FighterId, FighterView, Id, Micros, Phase, Pool};

use crate::activity::Activity;
use crate::state::Buff;
use crate::{Adventure, AdventureEvent, AdventureRules, Denial, Item, Slot};

impl Adventure {
    /// Whether an item can be used now, short of whether the fighter is free to start its move.
    pub fn can_use(&self, item: &str, user: Option<FighterView>) -> Result<(), Denial> {
        let item = self.rules.item(item)?;
        Denial::NotUsable.unless(item.kind(&self.rules).usable)?;
        Denial::NotCarried.unless(self.count(&item.id) > 0)?;
        if let Some(ammo) = &item.ammo {
            let nocked = self.winding_up(user).and_then(|(_, used)| self.known_item(used));
            let promised = nocked.is_some_and(|used| used.ammo == item.ammo);
            Denial::NoAmmo.unless(self.count(ammo) > promised.into())?;
        }
        Denial::Wielding.unless(item.wears_out.is_none() || self.temporary_weapon().is_none())?;
        let Some(user) = user else { return Denial::NoFighter.unless(!item.needs_fighter()) };
        Denial::Dead.unless(user.is_alive())?;
        let only_heals = item.heals > 0.0 && item.effects.is_empty() && item.wears_out.is_none();
        Denial::FullHealth
            .unless(!only_heals || user.amount(Pool::Health) < user.most(Pool::Health))
    }

    /// Uses an item. A consumable is gone at once. An action's ammunition is spent when
    /// [`Adventure::observe`] hears the move become active, so one that is interrupted costs nothing.
    pub fn use_item(
        &mut self,
        item: &str,
        mut user: Option<(&mut Battle, FighterId)>,
    ) -> Result<(), Denial> {
        let view = user.as_ref().map(|(battle, id)| battle.fighter(*id)).transpose()?;
        self.can_use(item, view)?;
        let winding_up = self.winding_up(view).cloned();
        let rules = Arc::clone(&self.rules);
        let item = rules.item(item)?;
        if let Some((battle, id)) = &mut user {
            item.action.iter().try_for_each(|action| self.start_move(action, battle, *id))?;
            self.apply_item(item, battle, *id)?;
        }
        match &item.action {
            Some(action) if !item.kind(&self.rules).consumed => {
                // A fighter buffers one move, so anything else that was asked for is forgotten.
                self.pending_moves = winding_up.into_iter().collect();
                self.pending_moves.push((action.clone(), item.id.clone()));
            }
            _ => self.use_up(item),
        }
        self.update();
        Ok(())
    }

    /// Starts a move that a skill has unlocked.
    pub fn use_technique(
        &mut self,
        technique: &str,
        battle: &mut Battle,
        user: FighterId,
    ) -> Result<(), Denial> {
        self.rules.find_move(technique)?;
        Denial::Locked.unless(self.techniques().any(|id| id == technique))?;
        Denial::Dead.unless(battle.fighter(user)?.is_alive())?;
        self.start_move(technique, battle, user)
    }

    /// The temporary weapon in hand, and the blows that it has left.
    pub fn temporary_weapon(&self) -> Option<(&Item, u32)> {
        let (id, left) = self.state.wielding.as_ref()?;
        Some((self.known_item(id)?, *left))
    }

    /// The lasting effects that items have given, each with its item and the time that it has left.
    pub fn buffs(&self) -> impl Iterator<Item = (&Effect, &Item, Micros)> {
        self.state.buffs.iter().filter_map(|buff| {
            let effect = self.rules.find::<riposte_core::Effect>(&buff.effect)?;
            Some((effect, self.known_item(&buff.item)?, Micros(buff.micros_left.into())))
        })
    }

    fn start_move(&self, id: &str, battle: &mut Battle, user: FighterId) -> Result<(), Denial> {
        battle.learn(&self.rules);
        Denial::Busy.unless(battle.use_move(user, id)?)
    }

    fn winding_up(&self, user: Option<FighterView>) -> Option<&(Id, Id)> {
        let timeline = user?.timeline().filter(|it| it.phase == Phase::Windup)?;
        self.pending_moves.iter().find(|(action, _)| action == timeline.move_id)
    }

    fn apply_item(
        &mut self,
        item: &Item,
        battle: &mut Battle,
        user: FighterId,
    ) -> Result<(), Denial> {
        if item.heals > 0.0 {
            battle.heal(user, item.heals)?;
        }
        for effect in &item.effects {
            battle.apply_effect(Some(&self.rules), effect, Some(user), user, 0.0)?;
            let running = battle.fighter(user)?.effects().find(|(id, _)| *id == effect);
            self.state.buffs.retain(|buff| buff.effect != *effect);
            self.state.buffs.extend(running.map(|(_, left)| Buff {
                item: item.id.clone(),
                effect: effect.clone(),
                micros_left: left.0.try_into().unwrap_or(u32::MAX),
            }));
        }
        Ok(())
    }

    fn use_up(&mut self, item: &Item) {
        self.events.push(AdventureEvent::Used(item.id.clone()));
        let consumed = item.kind(&self.rules).consumed.then_some(&item.id);
        for id in consumed.into_iter().chain(&item.ammo) {
            self.lose(id, 1);
        }
        if let Some(blows) = item.wears_out {
            self.state.wielding = Some((item.id.clone(), blows));
            self.events.push(AdventureEvent::EquipmentChanged(Slot::WEAPON.into()));
        }
        self.count_activity(&Activity::Use(item.id.clone()), 1);
    }

    pub(super) fn on_move_activated(&mut self, action: &Id) {
        let Some(place) = self.pending_moves.iter().position(|(id, _)| id == action) else {
            return;
        };
        let (_, item) = self.pending_moves.remove(place);
        let rules = Arc::clone(&self.rules);
        if let Some(item) = rules.find::<Item>(&item) {
            self.use_up(item);
        }
    }

    pub(super) fn wear_weapon(&mut self) {
        let Some((item, left)) = self.temporary_weapon() else { return };
        let id = item.id.clone();
        self.state.wielding = (left > 1).then(|| (id.clone(), left - 1));
        if self.state.wielding.is_none() {
            self.events.extend([
                AdventureEvent::WoreOut(id),
                AdventureEvent::EquipmentChanged(Slot::WEAPON.into()),
            ]);
        }
    }
}
