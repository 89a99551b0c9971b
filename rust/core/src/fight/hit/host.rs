//! The host's say in a hit. The step stops before the hit lands and returns, so the host holds no
//! borrow while it decides. It can read the battle and give it commands, and then resumes it.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Answer, Attack, Hit, PendingHit};
use crate::base::{Error, FighterId};
use crate::fight::{Battle, Fight, FightEvent, Fighter, Splash};

/// The host's answer to a [`Request`]. The default changes nothing.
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
    /// Makes the change to a hit, as resuming the battle with it will.
    pub fn apply_to(&self, hit: &mut Hit) {
        hit.breakdown.set_to = self.damage;
        hit.poise = self.poise.unwrap_or(hit.poise);
        hit.knockback = self.knockback.unwrap_or(hit.knockback);
        if self.cancel {
            (hit.answer, hit.breakdown.set_to) = (Answer::Cancelled, Some(0.0));
        }
    }

    /// Checks that every number is in its range.
    pub fn check(&self) -> Result<(), Error> {
        Error::check_amount("damage", self.damage.unwrap_or(0.0))?;
        Error::check_amount("poise", self.poise.unwrap_or(0.0))?;
        Error::check_range("knockback", self.knockback.unwrap_or(0.0).into(), -1000.0..=1000.0)?;
        Ok(())
    }
}

/// What the battle has stopped for. No time passes until it is resumed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request<'a> {
    /// Who is being hit.
    pub target: FighterId,
    /// By whom.
    pub attacker: Option<FighterId>,
    /// The hit, which the host may change. With none, the battle waits for the host to answer these
    /// two fighters' scripted conditions ([`Battle::answer_condition`]), or only for its world.
    pub hit: Option<&'a Hit>,
}

/// Where a hit that waits for the host goes on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum HitOrigin {
    /// With the other hits of its moment, as this attack of the `Contacts`.
    Contact(usize),
    /// By itself, inside so many triggers.
    Deferred { trigger_depth: u8 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Question {
    Conditions(FighterId, Box<Attack>),
    Hit(Box<PendingHit>),
    /// A call has set off a splash around this fighter, and has no world to look for walls in.
    Walls(FighterId, Box<Splash>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct HostQueue {
    asked: Option<(Question, HitOrigin)>,
    /// Hits that arose where the step can't stop, such as inside an effect.
    deferred: VecDeque<(FighterId, Attack, HitOrigin)>,
    splashes: VecDeque<(Question, HitOrigin)>,
}

impl HostQueue {
    /// The attacks of the `Contacts` that wait here.
    pub fn contacts(&self) -> impl Iterator<Item = usize> {
        let asked = self.asked.iter().chain(&self.splashes).map(|it| it.1);
        asked.chain(self.deferred.iter().map(|it| it.2)).filter_map(|origin| match origin {
            HitOrigin::Contact(attack) => Some(attack),
            HitOrigin::Deferred { .. } => None,
        })
    }
}

impl Battle {
    /// What waits for [`Battle::resume`].
    pub fn request(&self) -> Option<Request<'_>> {
        Some(match &self.progress.host.asked.as_ref()?.0 {
            Question::Conditions(target, attack) => {
                Request { target: *target, attacker: attack.attacker, hit: None }
            }
            Question::Walls(target, _) => Request { target: *target, attacker: None, hit: None },
            Question::Hit(pending) => {
                let PendingHit { target, hit, .. } = &**pending;
                Request { target: *target, attacker: hit.attacker, hit: Some(hit) }
            }
        })
    }
}

impl Fight<'_> {
    /// Whether a hit has to stop for the host at all.
    pub fn involves_host(&mut self, target: FighterId, attack: &Attack) -> bool {
        self.needs_conditions(target, attack) || self.host_wants_a_say(target, attack.attacker)
    }

    /// A call between steps has no world to ask, so a host with scripts hears of all its hits.
    fn host_wants_a_say(&mut self, target: FighterId, attacker: Option<FighterId>) -> bool {
        self.settings.runs_scripts
            && (self.since == self.now || self.world.wants_a_say(target, attacker))
    }

    fn needs_conditions(&self, target: FighterId, attack: &Attack) -> bool {
        let has_some = |it: &Fighter| {
            !it.has_no_effects()
                && it.scripted_conditions(self.data, true, attack.at).next().is_some()
        };
        let parties = [Some(target), attack.attacker].into_iter().flatten();
        self.settings.runs_scripts && parties.filter_map(|id| self.fighters.get(id)).any(has_some)
    }

    pub fn defer_hit(&mut self, target: FighterId, attack: Attack) {
        let origin = HitOrigin::Deferred { trigger_depth: self.trigger_depth };
        self.progress.host.deferred.push_back((target, attack, origin));
    }

    pub fn defer_splash(&mut self, target: FighterId, splash: Splash) {
        let origin = HitOrigin::Deferred { trigger_depth: self.trigger_depth };
        self.progress.host.splashes.push_back((Question::Walls(target, Box::new(splash)), origin));
    }

    /// Starts a hit on its way, and breaks if it has to wait for the host.
    pub fn start_hit(
        &mut self,
        target: FighterId,
        attack: Attack,
        origin: HitOrigin,
    ) -> ControlFlow<()> {
        if self.is_living(target) && self.needs_conditions(target, &attack) {
            self.emit(target, FightEvent::HostAsked);
            self.progress.host.asked =
                Some((Question::Conditions(target, Box::new(attack)), origin));
            return ControlFlow::Break(());
        }
        self.work_out_hit(target, attack, origin)
    }

    fn work_out_hit(
        &mut self,
        target: FighterId,
        attack: Attack,
        origin: HitOrigin,
    ) -> ControlFlow<()> {
        let Some(pending) = self.begin_hit(target, attack) else {
            return ControlFlow::Continue(());
        };
        // Damage that a script gave a hit which was dodged would get through.
        if !pending.hit.answer.lands() || !self.host_wants_a_say(target, pending.hit.attacker) {
            self.go_on_with(pending, origin);
            return ControlFlow::Continue(());
        }
        self.emit(target, FightEvent::HostAsked);
        self.progress.host.asked = Some((Question::Hit(Box::new(pending)), origin));
        ControlFlow::Break(())
    }

    /// Breaks if a hit waits for the host, which may be the next that was put off.
    pub fn stop_for_host(&mut self) -> ControlFlow<()> {
        if self.progress.host.asked.is_some() {
            return ControlFlow::Break(());
        }
        while let Some((target, attack, origin)) = self.progress.host.deferred.pop_front() {
            self.start_hit(target, attack, origin)?;
        }
        self.progress.host.asked = self.progress.host.splashes.pop_front();
        let Some((Question::Walls(target, _), _)) = self.progress.host.asked else {
            return ControlFlow::Continue(());
        };
        self.emit(target, FightEvent::HostAsked);
        ControlFlow::Break(())
    }

    pub fn take_host_answer(&mut self, change: HitChange) {
        let Some((question, origin)) = self.progress.host.asked.take() else { return };
        let mut pending = match question {
            Question::Conditions(target, attack) => {
                _ = self.work_out_hit(target, *attack, origin);
                return;
            }
            Question::Walls(target, splash) => {
                if let (HitOrigin::Deferred { trigger_depth }, true) =
                    (origin, self.fighters.contains_key(target))
                {
                    self.trigger_depth = trigger_depth;
                    self.spread_now(target, *splash);
                    self.trigger_depth = 0;
                }
                return;
            }
            Question::Hit(pending) => *pending,
        };
        if !self.forget_departed(&mut pending) {
            return;
        }
        change.apply_to(&mut pending.hit);
        if change.cancel {
            pending.let_through = 0.0;
        }
        self.go_on_with(pending, origin);
    }

    fn go_on_with(&mut self, pending: PendingHit, origin: HitOrigin) {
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
        self.is_living(pending.target)
    }
}
