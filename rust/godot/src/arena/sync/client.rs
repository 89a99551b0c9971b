//! A client's nodes: finding one for each of the server's things, and stepping them.

use godot::classes::Engine;
use godot::prelude::*;
use riposte_adventure::Housing;
use riposte_core::net::{Mover, Name, Notice, Options, SERVER, Subject};
use riposte_core::{FighterId, Id};

use super::session::frame_time;
use crate::combo::ComboBook;
use crate::engine::call::CallSite;
use crate::engine::signals::{Signals, deliver_postponed};
use crate::fighter::BattleFighter;
use crate::host::{Host, SharedHost};
use crate::places;

/// So many looks for a node in vain take about three seconds.
const PATIENCE: u8 = 25;
/// A server makes a client add no more bodies than this in a frame, nor have more than that.
const MOST_MADE: (usize, usize) = (256, 20_000);

impl SharedHost {
    /// A client's step, once in each physics frame.
    pub(in crate::arena) fn advance_client(&self) {
        let (frame, began) = (Engine::singleton().get_physics_frames(), std::time::Instant::now());
        if self.read(|host| host.frame == frame || host.stepping) != Some(false) {
            return;
        }
        deliver_postponed();
        self.run_deferred();
        let has_found_places = self.find_wanted();
        self.pose_early(frame_time());
        let stepped = self.change_quietly(|host| {
            host.stepping = true;
            host.step_client(has_found_places)
        });
        let (signals, seconds) = stepped.flatten().unwrap_or_default();
        signals.emit();
        let mut signals = Signals::default();
        self.change_quietly(|host| {
            (host.stepping, host.frame, host.step_time) = (false, frame, began.elapsed());
            signals.add(host.arena, "stepped", vslice![seconds]);
        });
        signals.emit();
    }

    /// Says whether it has found a place.
    fn find_wanted(&self) -> bool {
        let wanted = || {
            let wanted = self.change_quietly(|host| {
                Some(host.sync.client()?.wanted(&host.battle, frame_time()))
            });
            wanted.flatten().unwrap_or_default()
        };
        let (mut supplied, named): (Vec<_>, Vec<_>) =
            wanted().into_iter().partition(|it| it.1.supplied.is_some());
        let mut has_found_places = false;
        self.change_quietly(|host| {
            for (subject, name) in &named {
                let is_found =
                    host.node_at(&name.path).and_then(|node| host.bind(*subject, &node)).is_some();
                has_found_places |= is_found && matches!(subject, Subject::Place(_));
                (!is_found).then(|| host.note_lacking(*subject, name));
            }
            supplied.truncate(MOST_MADE.0.min(MOST_MADE.1.saturating_sub(host.actors.len())));
        });
        let bodies = places::make_enemies(
            self,
            &Vec::from_iter(supplied.iter().filter_map(|it| it.1.supplied.clone())),
        );
        for ((subject, name), mut body) in
            supplied.iter().zip(bodies).filter_map(|(it, body)| Some((it, body.get()?)))
        {
            // So that the game's own RPCs find it.
            let own_name =
                name.path.rsplit('/').next().filter(|it| !it.is_empty() && !it.contains('\0'));
            own_name.into_iter().for_each(|it| body.set_name(it));
            self.change_quietly(|host| host.bind(*subject, &body));
        }
        has_found_places
    }
}

impl Host {
    fn bind(&mut self, subject: Subject, node: &Gd<Node>) -> Option<()> {
        match subject {
            Subject::Fighter(theirs) => {
                let id = *self.by_node.get(&node.instance_id())?;
                self.actors.get(id)?.fighter.id()?;
                self.sync.client()?.bind_fighter(theirs, id);
            }
            Subject::Place(theirs) => {
                self.sync.client()?.bind_place(theirs, self.places.id_of(node)?)
            }
            Subject::World | Subject::Projectile(_) => {}
        }
        Some(())
    }

    fn note_lacking(&mut self, subject: Subject, name: &Name) -> Option<()> {
        let looks = self.sync.online.as_mut()?.lacking.entry(subject).or_default();
        *looks = looks.saturating_add(1);
        let call = CallSite {
            node: self.sync.node.id().filter(|_| *looks == PATIENCE)?,
            member: "joined",
        };
        call.warn(format!(
            "the server has a node at {:?}, and this peer has none. Add it with a MultiplayerSpawner, and give it a name",
            name.path
        ));
        Some(())
    }

    /// Returns the signals, and the seconds that have passed.
    fn step_client(&mut self, has_found_places: bool) -> Option<(Signals, f64)> {
        let own: Vec<_> = self.sync.client()?.own_fighters().collect();
        for (id, actor) in &mut self.actors {
            actor.body.iter_mut().for_each(|it| it.is_unread = !own.contains(&id));
        }
        self.clock_rate = 1.0;
        self.ask_some_for_stat_listeners();
        self.prepare_bodies();
        own.into_iter().for_each(|id| _ = self.send_choices(id));
        let before = self.battle.now();
        let (events, put) = self
            .in_clients_world(|client, battle, world| client.step(battle, world, frame_time()))?;
        let time = (self.battle.now() - before)
            .clamp(Default::default(), riposte_core::Micros::from_millis(250));
        let (own, bound): (Vec<_>, Vec<_>) = self
            .sync
            .client()
            .map(|it| (it.own_fighters().collect(), it.bound_fighters().collect()))?;
        for id in bound.into_iter().filter(|id| !own.contains(id)) {
            self.follow_body(id, true);
        }
        put.into_iter().for_each(|id| self.put_body(id, true));
        // A fighter's new owner, or a home's, is known before any signal that speaks of it.
        let mut signals = self.forward_notices();
        signals.append(self.show_step(time, events));
        if has_found_places {
            signals.append(places::show_places_anew(self));
        }
        Some((signals, time.seconds()))
    }

    /// Sends a player's options and book.
    fn send_choices(&mut self, id: FighterId) -> Option<()> {
        let sender = self.replicated(id).position;
        let mover = sender.map(|it| if it == SERVER { Mover::Server } else { Mover::Client });
        let options = Options::of(
            self.actors.get(id)?.fighter.get_as::<BattleFighter>()?.bind().own_setup(),
            mover,
        );
        let client = self.sync.client()?;
        client.set_options(&mut self.battle, id, options);
        client.book(id).is_none().then(|| _ = ComboBook::hand_to(self, id))
    }

    pub(super) fn follow_notice(&mut self, notice: Notice, out: &mut Signals) -> Option<()> {
        match notice {
            Notice::Controlled(id, peer) => {
                let peer = peer.unwrap_or(self.sync.online.as_ref()?.me);
                let actor = self.actors.get(id).filter(|it| it.brain.id().is_none())?;
                actor.fighter.get()?.set_multiplayer_authority_ex(peer).recursive(false).done();
                self.note_owner(id, peer, out);
            }
            Notice::BookTaken(id) => out.append(ComboBook::hand_back(self, id, Vec::new())?),
            Notice::Dismissed(id) => places::dismiss_enemy(self, id, out),
            Notice::Told(bytes) => {
                let event = self.sync.client()?.read(&bytes)?;
                out.append(places::forward_housing_events(self, vec![event]));
            }
            Notice::Extra(bytes) => {
                let (housing, freed): (Housing, Vec<Id>) = self.sync.client()?.read(&bytes)?;
                self.housing = housing;
                let bodies = Vec::from_iter(freed.iter().filter_map(|path| self.node_at(path)));
                for mut body in bodies {
                    let id = self.by_node.get(&body.instance_id()).copied();
                    if id.is_some_and(|id| self.sync.client().is_some_and(|it| !it.is_bound(id))) {
                        body.queue_free();
                    }
                }
            }
            _ => {}
        }
        Some(())
    }
}
