//! Scripts' say in a fight: changing a hit before it lands, and answering scripted conditions. The
//! battle stops with a request, and nothing is borrowed while the scripts run.

use godot::prelude::*;
use riposte_core::{Event, FighterId, HitChange, HitKind, Id, Request};

use crate::effects::call_script;
use crate::engine::call::CallSite;
use crate::engine::node::Link;
use crate::engine::signals::{Signals, is_connected};
use crate::fighter::BattleHit;
use crate::host::{Host, SharedHost, hit_signals};

/// Of the hits that calls and effects deal in one go. Two handlers that answer each hit with another
/// would never end.
const MOST_CHAINED_HITS: usize = 4096;

/// A scripted condition: its name, its wearer and the foe.
type Condition = (Id, FighterId, Option<FighterId>);

enum Question {
    Conditions(Vec<Condition>),
    Hit(Gd<BattleHit>, [(Link<Node>, &'static str); 3]),
}

impl SharedHost {
    /// Runs the battle on until it has no request, and returns its events for the caller to forward.
    pub(super) fn answer_requests(&self) -> Vec<Event> {
        let began = self.change_quietly(|host| {
            let begins = !host.is_asking && !host.is_replaying() && host.battle.request().is_some();
            host.is_asking |= begins;
            begins
        });
        let (mut events, mut chained) = (Vec::new(), 0);
        if began != Some(true) {
            return events;
        }
        while let Some(question) = self.change_quietly(Host::next_question).flatten() {
            let mut change = HitChange::default();
            match question {
                Question::Conditions(conditions) => self.ask_conditions(conditions),
                Question::Hit(hit, signals) => {
                    let is_chained =
                        matches!(hit.bind().core().kind, HitKind::Direct | HitKind::Splash);
                    chained += usize::from(is_chained);
                    if !is_chained || chained < MOST_CHAINED_HITS {
                        change = ask_handlers(hit, signals);
                    } else if let (MOST_CHAINED_HITS, Some(node)) = (chained, signals[2].0.id()) {
                        CallSite { node, member: "hit_incoming" }.fail(format!(
                            "handlers have heard of {MOST_CHAINED_HITS} hits in a row, so the rest \
                             land unchanged; do two fighters strike back at every hit?"
                        ));
                    }
                }
            }
            events.extend(self.change_quietly(|host| host.resume(change)).unwrap_or_default());
        }
        self.change_quietly(|host| host.is_asking = false);
        events
    }

    /// For a hit that a call has dealt.
    pub(super) fn answer_between_steps(&self) {
        let events = self.answer_requests();
        if let Some(signals) = self.change_quietly(|host| host.forward(events)) {
            signals.emit();
        }
    }

    /// Before a step, asks the conditions that are about no hit.
    pub(super) fn ask_standing_conditions(&self) {
        let conditions = self.read(|host| {
            let mut all = Vec::new();
            if !host.is_replaying() && host.battle.has_scripted_conditions() {
                for fighter in host.battle.fighters() {
                    let names = fighter.scripted_conditions(false).into_iter();
                    all.extend(names.map(|name| (name, fighter.id(), None)));
                }
            }
            all
        });
        self.ask_conditions(conditions.unwrap_or_default());
    }

    fn ask_conditions(&self, conditions: Vec<Condition>) {
        for (name, wearer, foe) in conditions {
            let nodes = self.read(|host| [host.node_of(Some(wearer)), host.node_of(foe)]);
            // An earlier script may have freed it.
            if let Some(nodes) = nodes.filter(|it| !it[0].is_nil()) {
                let holds = call_script(self, &name, &nodes).booleanize();
                self.change_quietly(|host| host.battle.answer_condition(wearer, &name, holds));
            }
        }
    }
}

fn ask_handlers(mut hit: Gd<BattleHit>, signals: [(Link<Node>, &'static str); 3]) -> HitChange {
    hit.bind_mut().open();
    for (node, signal) in signals {
        if !hit.bind().is_cancelled() && hit.bind().get_target().is_some() {
            let mut signals = Signals::default();
            signals.add(node, signal, vslice![hit]);
            signals.emit();
        }
    }
    hit.bind_mut().close()
}

impl Host {
    fn signals_about(&self, request: &Request) -> [(Link<Node>, &'static str); 3] {
        hit_signals(&self.actors, self.arena, request.target, request.attacker)
    }

    fn next_question(&mut self) -> Option<Question> {
        let Request { target, attacker, .. } = self.battle.request()?;
        // Scripts must find these two where the step has brought them.
        for id in attacker.into_iter().chain([target]) {
            self.read_body(id);
        }
        let request = self.battle.request()?;
        let Some(hit) = request.hit else {
            let mut all = Vec::new();
            for (wearer, foe) in [(Some(target), attacker), (attacker, Some(target))] {
                if let Some(fighter) = wearer.and_then(|id| self.battle.fighter(id).ok()) {
                    let names = fighter.scripted_conditions(true).into_iter();
                    all.extend(names.map(|name| (name, fighter.id(), foe)));
                }
            }
            return Some(Question::Conditions(all));
        };
        let parties = [attacker, Some(target)].map(|id| self.fighter_node(id.unwrap_or_default()));
        let hit = BattleHit::landed(
            hit.clone(),
            parties,
            self.hurt_shape(target, hit),
            self.units(Some(target)),
        );
        Some(Question::Hit(hit, self.signals_about(&request)))
    }

    fn resume(&mut self, change: HitChange) -> Vec<Event> {
        // A handler may have moved either of them.
        if let Some(Request { target, attacker, .. }) =
            self.battle.request().filter(|_| self.is_asking)
        {
            for id in attacker.into_iter().chain([target]) {
                self.read_body(id);
            }
        }
        self.in_world(|battle, world| battle.resume(change, world).into_iter().flatten().collect())
    }

    /// Lets the hits of a call land at once, up to the first that some script wants a say in.
    pub(super) fn skip_unheard_requests(&mut self, events: &mut Vec<Event>) {
        let is_unheard = |host: &Self| {
            host.battle.request().is_some_and(|request| {
                let mut signals = host.signals_about(&request).into_iter();
                request.hit.is_some()
                    && !signals
                        .any(|(node, name)| node.id().is_some_and(|it| is_connected(it, name)))
            })
        };
        while !self.is_asking && !self.is_replaying() && is_unheard(self) {
            events.extend(self.resume(HitChange::default()));
        }
    }
}
