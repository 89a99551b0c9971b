//! What a game tells a fighter to do between steps. Events wait in [`Battle::take_events`].

use super::{Battle, Fight, FightCommand, FightEvent, Layers, MoveStart, Stages};
use crate::base::{Error, FighterId};
use crate::fight::{Action, Attack, Hit, HitKind, Pool, StaggerHistory};

impl Battle {
    /// A plain hit that costs as much poise as health. The dead take none, and one that waits
    /// for the host's say returns nothing yet.
    pub fn take_hit(
        &mut self,
        target: FighterId,
        damage: f64,
        attacker: Option<FighterId>,
    ) -> Result<Option<Hit>, Error> {
        self.record(|| FightCommand::TakeHit(target, damage, attacker));
        Error::check_amount("damage", damage)?;
        let from = attacker.map(|id| self.fighter(id).map(|it| it.fighter.spot())).transpose()?;
        self.check_reach(attacker, target)?;
        self.act(target, |fight| {
            let attack = Attack::plain(HitKind::Direct, damage, attacker, from, fight.now);
            Ok(fight.deal(target, attack))
        })
    }

    /// One hit of a move, with its weight, knockback, element and effect, and the attacker's stats.
    /// The move is looked up in the attacker's data, and then in all that the battle has seen.
    /// Like any attack, it spares the attacker, and its allies unless there is friendly fire.
    pub fn take_move(
        &mut self,
        target: FighterId,
        move_id: &str,
        attacker: Option<FighterId>,
    ) -> Result<Option<Hit>, Error> {
        self.record(|| FightCommand::TakeMove(target, move_id.into(), attacker));
        let owner = self.fighter(attacker.unwrap_or(target))?.fighter;
        let (rules, from) = (owner.rules, attacker.map(|_| owner.spot()));
        self.check_reach(attacker, target)?;
        self.act(target, |fight| {
            let start = MoveStart::of(fight.data.find(Some(rules), move_id)?);
            let is_spared = |by: FighterId| {
                let are_allied =
                    fight.teams.are_allied(&fight.fighters[by], &fight.fighters[target]);
                by == target || (are_allied && !fight.teams.friendly_fire)
            };
            if attacker.is_some_and(is_spared) {
                return Ok(None);
            }
            // Its effect may spread.
            fight.count_crowd();
            let (move_use, at) = (fight.new_move_use(attacker, &start), fight.now);
            let attack = Attack::of(fight.data, HitKind::Direct, move_use, attacker, from, at);
            Ok(fight.deal(target, attack))
        })
    }

    /// A move in any of the data that the battle has seen.
    pub fn find_move(&self, id: &str) -> Result<&super::Move, Error> {
        Ok(self.data.get(self.data.find(None, id)?))
    }

    /// Restores health to the living, and returns how much.
    pub fn heal(&mut self, id: FighterId, amount: f64) -> Result<f64, Error> {
        self.record(|| FightCommand::Heal(id, amount));
        Error::check_amount("healing", amount)?;
        self.act(id, |fight| Ok(fight.heal(id, amount)))
    }

    /// Sets a pool, up to its most. No health kills, and some revives.
    pub fn set_pool(&mut self, id: FighterId, pool: Pool, amount: f64) -> Result<(), Error> {
        self.record(|| FightCommand::SetPool(id, pool, amount));
        Error::check_amount("an amount", amount)?;
        self.act(id, |fight| {
            let was_alive = fight.fighters[id].is_alive();
            if pool == Pool::Health && amount > 0.0 && !was_alive {
                fight.revive(id);
            }
            let gauge = &mut fight.fighters[id].stats[pool];
            gauge.now = amount.min(gauge.most);
            if pool == Pool::Health && amount == 0.0 && was_alive {
                fight.die(id, glam::Vec2::ZERO, fight.now);
            }
            Ok(())
        })
    }

    /// Makes a fighter as new, dead or not: full pools, no effects, and its first phase.
    pub fn revive(&mut self, id: FighterId) -> Result<(), Error> {
        self.record(|| FightCommand::Revive(id));
        self.act(id, |fight| {
            fight.revive(id);
            Ok(())
        })
    }
}

impl Fight<'_> {
    pub(crate) fn revive(&mut self, id: FighterId) {
        let was_alive = self.fighters[id].is_alive();

        self.end_effects(id, |_| true);
        Layers::reviving(self, id);
        self.set_action(id, Action::Free);
        let fighter = &mut self.fighters[id];
        for pool in [Pool::Health, Pool::Stamina, Pool::Mana, Pool::Poise] {
            fighter.stats[pool].add(f64::MAX);
        }
        fighter.reset_own_pools(self.data, self.now);
        fighter.stats.end_cooldowns();
        fighter.stagger_history = StaggerHistory::default();
        fighter.guard_broken_until = fighter.cursor;
        Layers::revived(self, id);
        if !was_alive {
            self.emit(id, FightEvent::Revived);
        }
    }
}
