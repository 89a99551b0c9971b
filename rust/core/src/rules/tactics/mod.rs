//! A second way to play the same fighters: lock-on, overdrive, elemental armour and rolled
//! reactions. Each part works without the others.

use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Id, Micros};
use crate::control::lock_on::Lock;
use crate::data::{Entry, Library, Ref};
use crate::fight::{Fight, Fighter, Phase};
use crate::rules::armor::WornArmor;
use crate::rules::overdrive::OverdriveAction;
use crate::rules::rolls::Rolls;

/// Few fighters have any of this. It names its data by id, and so follows a reload.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tactics {
    pub build: Option<Id>,
    pub armor: Option<WornArmor>,
    pub lock: Option<Lock>,
    pub rolls: Option<Rolls>,
    pub overdrive: f64,
    /// Each action that has been used, and the fighter's age when it is ready again.
    pub cooldowns: Vec<(Id, Micros)>,
    pub morale: f64,
    /// The last round in which it earned morale.
    pub earned_in: Option<u32>,
}

impl Tactics {
    /// Another battle has its own rounds and prompts.
    pub fn forget_surroundings(&mut self) {
        self.rolls.iter_mut().for_each(|rolls| rolls.threats.clear());
        self.earned_in = None;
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
    pub(crate) fn tactics_mut(&mut self) -> &mut Tactics {
        self.tactics.get_or_insert_default()
    }

    pub(crate) fn entry<'a, T: Entry>(&self, data: &'a Library, id: &str) -> Option<&'a T> {
        T::table(data.rules(self.rules)).find(id)
    }

    /// Whether it is doing nothing that an order or a reaction should wait for.
    pub(crate) fn gives_way(&self) -> bool {
        match self.active_move() {
            Some(it) => {
                matches!(it.move_use.purpose, Purpose::Basic | Purpose::Show)
                    && it.phase != Phase::Active
            }
            None => matches!(self.action, crate::fight::Action::Free),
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
        tactics
            .armor
            .iter_mut()
            .for_each(|worn_armor| worn_armor.gauge.now = worn_armor.gauge.most);
        tactics.rolls.iter_mut().for_each(|rolls| rolls.streak = None);
        tactics.cooldowns.clear();
        self.set_overdrive(id, 0.0);
        self.set_morale(id, 0.0);
        self.set_lock(id, None);
        self.halt(id);
    }
}
