//! Freezing a fighter or a projectile, so that it goes on later where it was.

use serde::{Deserialize, Serialize};

use super::{Battle, FightCommand, FightEvent, Layers, Stages};
use crate::base::{Error, FighterId, Micros};
use crate::fight::{Fighter, ProjectileEnd};

/// Whether a fighter, a projectile or a place takes part in the battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// It does.
    #[default]
    Active,
    /// No time passes for it, and only a call can affect it.
    Frozen,
    /// It is frozen, and left out of the battle's lists and of saves.
    Absent,
}

impl Battle {
    /// Freezes a fighter, or lets it go on. It keeps its move, and its part in an encounter.
    pub fn set_presence(&mut self, id: FighterId, presence: Presence) -> Result<(), Error> {
        if self.fighter(id)?.presence() == presence {
            return Ok(());
        }
        self.record(|| FightCommand::SetPresence(id, presence));
        self.act(id, |fight| {
            let before = std::mem::replace(&mut fight.fighters[id].presence, presence);
            if presence == Presence::Absent {
                fight.announce_effects(id, FightEvent::EffectEnded);
            } else if before == Presence::Absent {
                fight.announce_effects(id, |effect| FightEvent::EffectStarted(effect, None));
            }
            Layers::presence_changed(fight, id, before);
            Ok(())
        })
    }

    /// Puts a fighter in one of several worlds that share the battle's clock. Nothing reaches from
    /// one to another. Everything starts in world 0.
    pub fn set_world(&mut self, id: FighterId, world: u32) -> Result<(), Error> {
        if self.fighter(id)?.world() != world {
            self.record(|| FightCommand::SetWorld(id, world));
            self.fighters[id].world = world;
            self.fighters[id].wake();
        }
        Ok(())
    }

    /// The id, the owner and the presence of every projectile and zone, absent ones too.
    pub fn projectile_owners(&self) -> impl Iterator<Item = (u32, FighterId, Presence)> {
        self.projectiles.iter().map(|it| (it.id, it.owner, it.presence))
    }

    /// Freezes a projectile or a zone, or lets it go on. One that is absent is announced as ended,
    /// and as launched again when it is back.
    pub fn set_projectile_presence(&mut self, id: u32, presence: Presence) {
        self.record(|| FightCommand::SetProjectilePresence(id, presence));
        let Some(it) = self.projectiles.iter_mut().find(|it| it.id == id) else { return };
        let was_absent = std::mem::replace(&mut it.presence, presence) == Presence::Absent;
        let what = match (was_absent, presence == Presence::Absent) {
            (false, true) => FightEvent::ProjectileEnded(it.view(&self.data), ProjectileEnd::Spent),
            (true, false) => FightEvent::ProjectileLaunched(it.view(&self.data)),
            _ => return,
        };
        self.events.push((it.owner, what).into());
    }

    /// Ends a projectile or a zone at once, with no burst.
    pub fn remove_projectile(&mut self, id: u32) {
        self.set_projectile_presence(id, Presence::Absent);
        self.record(|| FightCommand::RemoveProjectile(id));
        let Some(gone) = self.projectiles.iter().position(|it| it.id == id) else { return };
        self.projectiles.remove(gone);
        // The step may have stopped for the host in the middle of the projectiles' hits.
        self.progress.stops.retain_mut(|(place, _)| {
            let stays = *place != gone;
            *place -= usize::from(*place > gone);
            stays
        });
    }
}

impl Fighter {
    pub fn is_active(&self) -> bool {
        self.presence == Presence::Active
    }

    /// Lets battle time go by without the fighter.
    pub(crate) fn skip(&mut self, time: Micros) {
        self.clock.move_over(Micros::ZERO, time);
        if let Some(coasting) = &mut self.coasting {
            coasting.postpone(time);
        }
        if self.presence == Presence::Absent && time > Micros::ZERO {
            Layers::stayed_away(self);
        }
    }
}
