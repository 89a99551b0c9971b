//! Hits that land at the same moment. They are gathered first and dealt side by side, so that none
//! is stopped or changed by another, and the order of the fighters decides nothing.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Answer, Attack, HitOrigin, PendingHit, Touch};
use crate::base::FighterId;
use crate::fight::Fight;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct AttackResult {
    answer: Option<Answer>,
    /// A swing that one victim has stopped doesn't reach those behind.
    stopped: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Contact {
    attack: usize,
    victim: FighterId,
    touch: Touch,
    /// The victim's place among the attack's, then the attack's place among the victim's. So in
    /// one round no attack deals two hits, and nobody takes two.
    round: (usize, usize),
}

/// Finds an attack's answer once it has been dealt.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ticket(usize);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Contacts {
    attacks: Vec<Attack>,
    contacts: Vec<Contact>,
    /// How many contacts have begun as hits. The step goes on from here after a stop for the host.
    begun: usize,
    /// The hits of the present round that wait to land, each with its attack's place.
    landing: Vec<(usize, PendingHit)>,
    results: Vec<AttackResult>,
}

impl Contacts {
    /// The victims come nearest first.
    pub fn add(&mut self, attack: Attack, victims: &[(FighterId, Touch)]) -> Ticket {
        let index = self.attacks.len();
        let contact =
            |(place, &(victim, touch))| Contact { attack: index, victim, touch, round: (place, 0) };
        self.contacts.extend(victims.iter().enumerate().map(contact));
        self.attacks.push(attack);
        Ticket(index)
    }

    /// Each attack that has yet to be dealt, with each of its victims.
    pub fn all(&self) -> impl Iterator<Item = (&Attack, FighterId)> {
        self.contacts.iter().map(|it| (&self.attacks[it.attack], it.victim))
    }

    pub fn is_empty(&self) -> bool {
        self.attacks.is_empty()
    }

    /// Whether its places, and those that are kept elsewhere, are all in its lists.
    pub fn is_sound(&self, elsewhere: impl Iterator<Item = usize>) -> bool {
        let mut dealt = self.landing.iter().map(|it| it.0).chain(elsewhere);
        self.contacts.iter().all(|it| it.attack < self.attacks.len())
            && (self.begun == 0 || self.results.len() == self.attacks.len())
            && dealt.all(|it| self.begun > 0 && it < self.attacks.len())
    }

    /// How its last victim met an attack of the last deal. The dead give no answer.
    pub fn answer(&self, ticket: Ticket) -> Option<Answer> {
        self.results.get(ticket.0)?.answer
    }

    /// Of several hits on one victim the earliest comes first, and then the hardest.
    fn sort_into_rounds(&mut self) {
        let Self { attacks, contacts, results, .. } = self;
        contacts.sort_unstable_by(|a, b| {
            let (first, second) = (&attacks[a.attack], &attacks[b.attack]);
            ((a.round, a.victim, first.at).cmp(&(b.round, b.victim, second.at)))
                .then_with(|| second.breakdown.total().total_cmp(&first.breakdown.total()))
                .then(a.attack.cmp(&b.attack))
        });
        for shared in contacts.chunk_by_mut(|a, b| (a.round, a.victim) == (b.round, b.victim)) {
            for (place, contact) in shared.iter_mut().enumerate() {
                contact.round.1 = place;
            }
        }
        contacts.sort_unstable_by_key(|it| (it.round, it.attack));
        results.clear();
        results.resize(attacks.len(), AttackResult::default());
    }

    fn is_between_rounds(&self) -> bool {
        let round = |place: usize| self.contacts.get(place).map(|it| it.round);
        self.begun.checked_sub(1).and_then(round) != round(self.begun)
    }
}

impl Fight<'_> {
    /// In each round every hit is worked out before any lands, and all land before any finishes.
    pub fn deal_contacts(&mut self) -> ControlFlow<()> {
        if self.progress.contacts.is_empty() {
            return ControlFlow::Continue(());
        }
        if self.progress.contacts.begun == 0 {
            self.progress.contacts.sort_into_rounds();
        }
        loop {
            if self.progress.contacts.is_between_rounds() {
                self.land_round();
                self.stop_for_host()?;
            }
            let Contacts { attacks, contacts, begun, results, .. } = &mut self.progress.contacts;
            let Some(&Contact { attack: place, victim, touch, .. }) = contacts.get(*begun) else {
                attacks.clear();
                contacts.clear();
                *begun = 0;
                return ControlFlow::Continue(());
            };
            *begun += 1;
            if results[place].stopped {
                continue;
            }
            let attack = Attack { touch: Some(touch), ..attacks[place].clone() };
            self.start_hit(victim, attack, HitOrigin::Contact(place))?;
        }
    }

    pub fn hold_for_landing(&mut self, attack: usize, mut pending: PendingHit) {
        self.collect_hit_triggers(&mut pending);
        self.progress.contacts.landing.push((attack, pending));
    }

    fn land_round(&mut self) {
        let mut landing = std::mem::take(&mut self.progress.contacts.landing);
        landing.retain_mut(|(_, pending)| self.land_hit(pending));
        for (attack, pending) in landing.drain(..) {
            let swinger = pending.swinger();
            let action = |fight: &Self| swinger.map(|it| fight.fighters[it].action_count);
            let before = action(self);
            let answer = self.finish_hit(pending).answer;
            let stopped = swinger.is_some() && (answer.repels() || action(self) != before);
            self.progress.contacts.results[attack] = AttackResult { answer: Some(answer), stopped };
        }
        self.progress.contacts.landing = landing;
    }
}
