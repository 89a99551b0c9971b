//! One fighter's turn in a battle that a server runs. It moves and swings, and its swings stop it
//! as they will there, but they harm nobody.

use super::StepProgress;
use crate::base::FighterId;
use crate::fight::{Battle, Fight, Layers, Stages};

impl Fight<'_> {
    pub(crate) fn run_alone(&mut self, id: FighterId) {
        while let Some(pause) = self.run_timeline(id) {
            self.strike_at(id, pause, self.moment(id));
            self.feel_contacts(id);
        }
        Layers::before_travel(self, id);
        self.travel(id);
    }

    fn feel_contacts(&mut self, id: FighterId) {
        let contacts = std::mem::take(&mut self.progress.contacts);
        let is_open =
            |victim| self.fighters.get(victim).is_some_and(|it| !it.is_invulnerable(self.data));
        let Some((attack, _)) = contacts.all().find(|&(_, victim)| is_open(victim)) else { return };
        self.fighters[id].clock.hold(attack.at, attack.hit_stop);
        self.fighters[id].active_move_mut().into_iter().for_each(|it| it.has_hit = true);
        attack.move_use.iter().for_each(|it| self.bounce(id, it));
    }
}

impl Battle {
    /// Drops any hit that waits for the host, which is the server's to deal.
    pub(crate) fn forget_progress(&mut self) {
        self.progress = StepProgress::default();
    }
}
