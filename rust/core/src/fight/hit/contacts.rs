//! Blows that land together. They are gathered first and dealt side by side, so that none is
//! stopped or changed by another of the same moment, and the order of the fighters decides nothing.

use glam::Vec2;

use super::{Attack, PendingHit};
use crate::base::{FighterId, Micros};
use crate::data::Library;
use crate::fight::{Answer, Fight, HitKind, MoveUse};

/// One swing, touch or burst, however many it reaches.
#[derive(Clone, Debug)]
pub(crate) struct QueuedAttack {
    pub kind: HitKind,
    pub move_use: MoveUse,
    pub attacker: Option<FighterId>,
    pub from: Option<Vec2>,
    pub at: Micros,
}

impl QueuedAttack {
    fn incoming(&self, data: &Library) -> Attack<'_> {
        Attack::of(data, self.kind, &self.move_use, self.attacker, self.from, self.at)
    }
}

/// What has come of an attack.
#[derive(Clone, Copy, Debug, Default)]
struct AttackResult {
    answer: Option<Answer>,
    /// A swing that one victim has stopped doesn't reach those behind.
    stopped: bool,
}

#[derive(Clone, Copy, Debug)]
struct Contact {
    attack: usize,
    victim: FighterId,
    /// The victim's place among the attack's, then the attack's place among the victim's. So in
    /// one round no attack deals two blows, and nobody takes two.
    round: (usize, usize),
}

/// Finds an attack's answer once it has been dealt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket(usize);

#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    attacks: Vec<QueuedAttack>,
    waiting: Vec<Contact>,
    judged: Vec<(Contact, PendingHit)>,
    outcomes: Vec<AttackResult>,
}

impl Contacts {
    /// The victims come nearest first.
    pub fn add(&mut self, attack: QueuedAttack, victims: &[FighterId]) -> Ticket {
        let index = self.attacks.len();
        let contact = |(place, &victim)| Contact { attack: index, victim, round: (place, 0) };
        self.waiting.extend(victims.iter().enumerate().map(contact));
        self.attacks.push(attack);
        Ticket(index)
    }

    pub fn is_empty(&self) -> bool {
        self.attacks.is_empty()
    }

    /// How its last victim met an attack of the last deal. The dead give no answer.
    pub fn answer(&self, ticket: Ticket) -> Option<Answer> {
        self.outcomes[ticket.0].answer
    }

    /// Of several blows on one victim the earliest comes first, and then the hardest.
    fn sort_into_rounds(&mut self) {
        let Self { attacks, waiting, .. } = self;
        waiting.sort_unstable_by(|a, b| {
            let (first, second) = (&attacks[a.attack], &attacks[b.attack]);
            let damage = |it: &QueuedAttack| it.move_use.breakdown.total();
            ((a.round, a.victim, first.at).cmp(&(b.round, b.victim, second.at)))
                .then_with(|| damage(second).total_cmp(&damage(first)))
                .then(a.attack.cmp(&b.attack))
        });
        for shared in waiting.chunk_by_mut(|a, b| (a.round, a.victim) == (b.round, b.victim)) {
            shared.iter_mut().enumerate().for_each(|(place, it)| it.round.1 = place);
        }
        waiting.sort_unstable_by_key(|it| (it.round, it.attack));
    }
}

impl Fight<'_> {
    /// In each round every blow is judged before any lands, and all land before any is followed up.
    pub(crate) fn deal_contacts(&mut self) {
        if self.scratch.contacts.is_empty() {
            return;
        }
        let mut contacts = std::mem::take(&mut self.scratch.contacts);
        contacts.sort_into_rounds();
        let Contacts { attacks, waiting, judged, outcomes } = &mut contacts;
        outcomes.clear();
        outcomes.resize(attacks.len(), AttackResult::default());
        for round in waiting.chunk_by(|a, b| a.round == b.round) {
            for &it in round.iter().filter(|it| !outcomes[it.attack].stopped) {
                let pending = self.judge(it.victim, &attacks[it.attack].incoming(self.data));
                judged.extend(pending.map(|pending| (it, pending)));
            }
            for (it, pending) in judged.iter() {
                self.land_hit(it.victim, &attacks[it.attack].incoming(self.data), pending);
            }
            for (it, pending) in judged.drain(..) {
                let incoming = attacks[it.attack].incoming(self.data);
                outcomes[it.attack] = self.finish_contact(it.victim, &incoming, pending);
            }
        }
        attacks.clear();
        waiting.clear();
        self.scratch.contacts = contacts;
    }

    fn finish_contact(
        &mut self,
        victim: FighterId,
        incoming: &Attack,
        pending: PendingHit,
    ) -> AttackResult {
        let action = |fight: &Self| incoming.swinger().map(|it| fight.fighters[it].action_count);
        let before = action(self);
        let hit = self.follow_hit(victim, incoming, pending);
        self.reward(victim, incoming, &hit);
        let turned = matches!(hit.answer, Answer::Parried | Answer::RightLineage);
        let struck_back = action(self) != before;
        AttackResult {
            answer: Some(hit.answer),
            stopped: before.is_some() && (turned || struck_back),
        }
    }
}
