//! The host's say in a hit. The step stops before the hit lands and returns, so the host holds no
//! borrow while it decides. It can read the battle and give it commands, and then resumes it.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Answer, Attack, Hit, PendingHit};
use crate::base::{Error, FighterId};
use crate::fight::{Battle, Fight, FightEvent, Fighter};

/// The host's answer to [`FightEvent::HitPending`]. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HitChange {
    /// Replaces the damage to health.
    pub damage: Option<f64>,
    /// Replaces the poise damage.
    pub poise: Option<f64>,
    /// Replaces the knockback.
    pub knockback: Option<f32>,
    /// Makes the hit pass through its target, as [`Answer::Cancelled`].
    pub cancel: bool,
}

impl HitChange {
    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_amount("damage", self.damage.unwrap_or(0.0))?;
        Error::check_amount("poise", self.poise.unwrap_or(0.0))?;
        Error::check_range("knockback", self.knockback.unwrap_or(0.0).into(), -1000.0..=1000.0)?;
        Ok(())
    }
}

/// Where a hit that waits for the host goes on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum HitOrigin {
    /// With the other hits of its moment, as this attack of the [`Contacts`].
    Contact(usize),
    /// By itself, inside so many triggers.
    Deferred { trigger_depth: u8 },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct HostQueue {
    asked: Option<Box<(PendingHit, HitOrigin)>>,
    /// Hits that arose where the step can't stop, such as inside an effect.
    deferred: VecDeque<(FighterId, Attack, HitOrigin)>,
}

impl Battle {
    /// The hit that waits for the host, and its target. No time passes until the battle is resumed.
    pub fn pending_hit(&self) -> Option<(FighterId, &Hit)> {
        let (pending, _) = self.progress.host.asked.as_deref()?;
        Some((pending.target, &pending.hit))
    }
}

impl Fight<'_> {
    pub fn host_wants_a_say(&self, target: FighterId, attacker: Option<FighterId>) -> bool {
        let asks = |id| self.fighters.get(id).is_some_and(|it| it.setup.asks_about_hits);
        self.settings.asks_about_hits || asks(target) || attacker.is_some_and(asks)
    }

    pub fn ask_host(&mut self, pending: PendingHit, origin: HitOrigin) -> ControlFlow<()> {
        self.emit(pending.target, FightEvent::HitPending(pending.hit.clone()));
        self.progress.host.asked = Some(Box::new((pending, origin)));
        ControlFlow::Break(())
    }

    pub fn defer_hit(&mut self, target: FighterId, attack: Attack) {
        let origin = HitOrigin::Deferred { trigger_depth: self.trigger_depth };
        self.progress.host.deferred.push_back((target, attack, origin));
    }

    /// Breaks if a hit waits for the host, which may be the next that was put off.
    pub fn stop_for_host(&mut self) -> ControlFlow<()> {
        if self.progress.host.asked.is_some() {
            return ControlFlow::Break(());
        }
        while let Some((target, attack, origin)) = self.progress.host.deferred.pop_front() {
            if let Some(pending) = self.begin_hit(target, attack) {
                return self.ask_host(pending, origin);
            }
        }
        ControlFlow::Continue(())
    }

    pub fn take_host_answer(&mut self, change: HitChange) {
        let Some((mut pending, origin)) = self.progress.host.asked.take().map(|it| *it) else {
            return;
        };
        if !self.forget_departed(&mut pending) {
            return;
        }
        let hit = &mut pending.hit;
        hit.breakdown.set_to = change.damage;
        hit.poise = change.poise.unwrap_or(hit.poise);
        hit.knockback = change.knockback.unwrap_or(hit.knockback);
        if change.cancel {
            pending.set_answer(Answer::Cancelled, 0.0);
        }
        match origin {
            HitOrigin::Contact(attack) => self.hold_for_landing(attack, pending),
            HitOrigin::Deferred { trigger_depth } => {
                self.trigger_depth = trigger_depth;
                self.complete_hit(pending);
                self.trigger_depth = 0;
            }
        }
    }

    /// The host may have removed either party while the step was stopped, or killed the target.
    /// Says whether the target can still be hit.
    pub fn forget_departed(&self, pending: &mut PendingHit) -> bool {
        let attacker = pending.hit.attacker.filter(|&id| self.fighters.contains_key(id));
        (pending.hit.attacker, pending.attack.attacker) = (attacker, attacker);
        self.fighters.get(pending.target).is_some_and(Fighter::is_alive)
    }
}
