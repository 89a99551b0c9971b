//! A fighter that is about to strike waits until all the rest have had their turns. Then the
//! strikers go in the order of their moments, and those of one moment go together. So an earlier
//! hit interrupts a later one, and equal hits trade.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::base::{FighterId, Micros};
use crate::fight::{Fight, Pause};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Strikers {
    waiting: BinaryHeap<Reverse<(Micros, FighterId, Pause)>>,
    together: Vec<FighterId>,
}

impl Strikers {
    fn next_moment(&self) -> Option<Micros> {
        self.waiting.peek().map(|it| it.0.0)
    }

    fn take_at(&mut self, moment: Micros) -> Option<(FighterId, Pause)> {
        self.next_moment().filter(|&next| next == moment)?;
        self.waiting.pop().map(|Reverse((_, id, pause))| (id, pause))
    }
}

impl Fight<'_> {
    /// Runs a fighter to the end of its turn, or until it has to wait to strike.
    pub(crate) fn run_turn(&mut self, id: FighterId) {
        match self.run_timeline(id) {
            Some(pause) => {
                let moment = self.moment(id);
                self.progress.strikers.waiting.push(Reverse((moment, id, pause)));
            }
            None => self.end_turn(id),
        }
    }

    pub(crate) fn run_strikers(&mut self) -> ControlFlow<()> {
        loop {
            self.deal_contacts()?;
            for index in 0..self.progress.strikers.together.len() {
                let id = self.progress.strikers.together[index];
                // The host may have removed anyone while the step was stopped.
                if self.fighters.contains_key(id) {
                    self.run_turn(id);
                }
            }
            self.progress.strikers.together.clear();
            let Some(moment) = self.progress.strikers.next_moment() else {
                return ControlFlow::Continue(());
            };
            while let Some((id, pause)) = self.progress.strikers.take_at(moment) {
                if self.fighters.contains_key(id) {
                    self.strike_at(id, pause, moment);
                    self.progress.strikers.together.push(id);
                }
            }
        }
    }
}
