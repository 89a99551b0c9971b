//! A second way to play the same fighters: lock-on, overdrive, elemental armour and rolled
//! reactions. Each part works without the others.

mod armor;
mod build;
mod lock;
mod morale;
mod odds;
mod overdrive;
mod prompts;
mod rolls;

use serde::{Deserialize, Serialize};

pub use armor::{ArmorView, Element, ElementalArmor};
pub use build::Build;
pub use lock::LockSetup;
pub use odds::{AttackFlag, Defence, DefenceKind, Odds, Outcome};
pub use overdrive::{ActionAim, ActionKind, ActionView, OverdriveAction};
pub use prompts::Prompt;
pub use rolls::{Fallback, Roll, RollSetup};

use crate::battle::Fight;
use crate::data::{Entry, Library, Ref};
use crate::fighter::Fighter;
use crate::{FighterId, Id};

/// Few fighters have any of this. It names its data by id, and so follows a reload.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tactics {
    build: Option<Id>,
    armor: Option<armor::Shell>,
    lock: Option<lock::Lock>,
    rolls: Option<rolls::Rolls>,
    overdrive: f64,
    /// Each action that has been used, and the fighter's age when it is ready again.
    cooldowns: Vec<(Id, crate::Micros)>,
    morale: f64,
    /// The last round in which it earned morale.
    cheered_in: Option<u32>,
}

impl Tactics {
    /// Another battle has its own rounds and prompts.
    pub fn forget_surroundings(&mut self) {
        self.rolls.iter_mut().for_each(|rolls| rolls.threats.clear());
        self.cheered_in = None;
    }
}

/// Why a move was started, where that changes what it does.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// A press or a brain chose it.
    Chosen,
    /// A lock repeats it.
    Basic,
    /// It is this overdrive action.
    Action(Ref<OverdriveAction>),
    /// It only shows a rolled reaction.
    Show,
}

impl Fighter {
    fn tactics_mut(&mut self) -> &mut Tactics {
        self.tactics.get_or_insert_default()
    }

    fn entry<'a, T: Entry>(&self, data: &'a Library, id: &str) -> Option<&'a T> {
        T::table(data.rules(self.rules)).find(id)
    }

    /// Whether it is doing nothing that an order or a reaction should wait for.
    fn gives_way(&self) -> bool {
        match self.performance() {
            Some(it) => {
                matches!(it.strike.purpose, Purpose::Basic | Purpose::Show)
                    && it.phase != crate::Phase::Active
            }
            None => matches!(self.action, crate::fighter::Action::Free),
        }
    }
}

impl Fight<'_> {
    /// The work of a fighter's tactics at the start of a slice.
    pub(crate) fn tend_tactics(&mut self, id: FighterId) {
        if self.fighters[id].tactics.is_some() {
            self.close_past_prompts(id);
            self.follow_lock(id);
        }
    }

    /// A fighter that leaves the battle announces the end of its prompts and its lock.
    pub(crate) fn leave_tactics(&mut self, id: FighterId) {
        self.close_prompts(id, |_, _| true);
        self.set_lock(id, None);
        self.halt(id);
    }

    /// A fighter that is made new has its armour back, and has earned nothing.
    pub(crate) fn restart_tactics(&mut self, id: FighterId) {
        let Some(tactics) = &mut self.fighters[id].tactics else { return };
        tactics.armor.iter_mut().for_each(|shell| shell.gauge.now = shell.gauge.most);
        tactics.rolls.iter_mut().for_each(|rolls| rolls.streak = None);
        tactics.cooldowns.clear();
        self.set_overdrive(id, 0.0);
        self.set_morale(id, 0.0);
        self.set_lock(id, None);
        self.halt(id);
    }
}
