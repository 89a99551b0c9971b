//! What an encounter and a swarm have in common: their enemies, their members and their reward.

use std::collections::HashSet;

use godot::classes::node::ProcessMode;
use godot::prelude::*;
use riposte_core::{EncounterEvent, EncounterView, FighterId, PlaceEvent, Reward, Wanted};

use super::registry::{at_next_step, run_deferred_work};
use super::{Place, PlaceNotice};
use crate::adventure::BattleAdventure;
use crate::enemy::EnemyBrain;
use crate::engine::call::CallSite;
use crate::engine::node::{Link, ancestors, child_of_class, is_processing};
use crate::engine::signals::{Signals, deliver_postponed};
use crate::fighter::BattleFighter;
use crate::host::{Host, SharedHost};

/// An enemy's body, and what is to be put in the tree for it.
pub(super) struct NewEnemy {
    pub body: Gd<Node>,
    /// The body, or a scene that holds it. None if an earlier enemy of its wave brought it along.
    pub root: Option<Gd<Node>>,
}

impl NewEnemy {
    pub fn alone(body: Gd<Node>) -> Self {
        Self { root: Some(body.clone()), body }
    }
}

pub(super) trait Fight: Place {
    /// The node that an enemy belongs under.
    fn parent_for(this: &Gd<Self>, wanted: &Wanted) -> Option<Gd<Node>>;
    fn make(this: &Gd<Self>, wanted: &Wanted, parent: &Gd<Node>) -> Option<NewEnemy>;
    /// What it has added to the tree: bodies, living or dead, and scenes that hold them.
    fn bodies(&mut self) -> &mut Vec<Link<Node>>;
    fn reward(&self) -> Option<Reward>;

    fn view<T: Default>(&self, look: impl FnOnce(EncounterView, &Host) -> T) -> T {
        self.handle().look(|host, id| Ok(look(host.battle.encounter(id)?, host)))
    }

    fn ask<T: Default>(
        &self,
        member: &'static str,
        fighter: &Variant,
        look: impl FnOnce(EncounterView, FighterId) -> T,
    ) -> T {
        let id = self.handle().fighter(CallSite::of(self, member), fighter);
        id.map(|id| self.view(|it, _| look(it, id))).unwrap_or_default()
    }
}

/// The methods that both classes have.
macro_rules! fight_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Makes it whole again, even after it was cleared. It never gives a second reward.
            #[func(gd_self)]
            fn reset(this: Gd<Self>) {
                super::command(&this, "reset", |battle, id| battle.reset_encounter(id));
            }

            /// Adds a [BattleFighter], such as a summoned one, that must fall too. Its body is
            /// freed if the fight is reset. It returns whether the enemy was taken.
            #[func(gd_self)]
            fn add_enemy(this: Gd<Self>, fighter: Variant) -> bool {
                let enemy = this.bind().handle.fighter(CallSite::on(&this, "add_enemy"), &fighter);
                let add =
                    |enemy| super::command(&this, "add_enemy", |it, id| it.add_enemy(id, enemy));
                enemy.and_then(add).unwrap_or(false)
            }

            /// `waiting`, `joining`, `fighting` (if it never seals), `sealed` or `cleared`.
            #[func]
            fn get_state(&self) -> StringName {
                name(self.view(|it, _| it.state()).id())
            }

            /// Its enemies that stand.
            #[func]
            fn get_enemies(&self) -> Array<Gd<BattleFighter>> {
                self.view(|it, host| {
                    it.enemies().filter_map(|id| host.fighter_node(id).get()).collect()
                })
            }

            /// How many enemies must yet fall, standing or to come.
            #[func]
            fn get_enemies_left(&self) -> i64 {
                self.view(|it, _| it.enemies_left().into())
            }

            /// How many enemies it has in all.
            #[func]
            fn get_enemy_total(&self) -> i64 {
                self.view(|it, _| it.enemy_total().into())
            }

            /// The living characters who take part.
            #[func]
            fn get_members(&self) -> Array<Gd<BattleFighter>> {
                self.view(|it, host| {
                    it.members().filter_map(|id| host.fighter_node(id).get()).collect()
                })
            }

            /// Whether a [BattleFighter] is one of [method get_members].
            #[func]
            fn is_member(&self, fighter: Variant) -> bool {
                self.ask("is_member", &fighter, |it, id| it.members().any(|member| member == id))
            }

            /// The seconds in which others may still join, or 0.
            #[func]
            fn get_join_time_left(&self) -> f64 {
                self.view(|it, _| it.join_time_left().seconds())
            }
        }
    };
}
pub(super) use fight_methods;

/// Sees to what both classes do about an event, and returns the earners of a reward.
pub(super) fn on_event<T: Fight>(
    this: &Gd<T>,
    notice: &PlaceNotice,
    out: &mut Signals,
) -> Array<Gd<BattleFighter>> {
    let (me, shared) = (Link::to(this), this.bind().handle().shared.clone());
    let PlaceEvent::Encounter(what) = notice.what.clone() else { return Array::new() };
    match what {
        EncounterEvent::Started => out.add(me, "started", &[]),
        EncounterEvent::EnemyWanted(ticket, wanted) => {
            at_next_step(&shared, move || supply(me, ticket, wanted))
        }
        EncounterEvent::EnemyEntered => out.add(me, "enemy_entered", &[notice.fighter.variant()]),
        EncounterEvent::Joined => out.add(me, "joined", &[notice.fighter.variant()]),
        EncounterEvent::Sealed => out.add(me, "sealed", &[]),
        EncounterEvent::Restored => out.add(me, "restored", &[]),
        EncounterEvent::Failed | EncounterEvent::Reset => clear_away(this.clone()),
        // Each class has its own signals for these.
        EncounterEvent::WaveStarted(_)
        | EncounterEvent::TurnedAway
        | EncounterEvent::EscapeStarted
        | EncounterEvent::EscapeFailed
        | EncounterEvent::Escaped
        | EncounterEvent::Refused(..)
        | EncounterEvent::Cleared
        | EncounterEvent::Rewarded(_) => {}
        // `forward_place` has seen to these.
        EncounterEvent::EnemyDismissed | EncounterEvent::RewardDue => {}
    }
    notice.earners.iter().filter_map(|it| it.get()).collect()
}

pub(super) fn pay<T: Fight>(this: Gd<T>) -> Signals {
    let (reward, id) = (this.bind().reward().unwrap_or_default(), this.bind().save_id());
    let call = CallSite::on(&this, "reward");
    BattleAdventure::reward_for_place(&this.upcast(), call, reward, &id)
}

/// `None` if it can't be added now.
pub(super) fn add_body<T: Fight>(
    mut this: Gd<T>,
    ticket: u32,
    wanted: &Wanted,
) -> Option<Link<Node>> {
    let mut parent = T::parent_for(&this, wanted).filter(|it| it.is_node_ready())?;
    let Some(NewEnemy { mut body, root }) = T::make(&this, wanted, &parent) else {
        return Some(Link::default());
    };
    if let Wanted::Wraith(..) = wanted {
        // A snapshot knows a fighter by its path, which a later wraith must not inherit.
        let name = format!("{}{ticket}", body.get_name());
        body.set_name(&name);
    }
    let link = Link::to(&body);
    this.bind_mut().bodies().retain(|body| body.get().is_some());
    this.bind_mut().bodies().push(link);
    if let Some(mut root) = root {
        this.bind_mut().bodies().extend((root != body).then(|| Link::to(&root)));
        root.set_meta(super::originals::COPY, &true.to_variant());
        parent.add_child_ex(&root).force_readable_name(true).done();
    }
    deliver_postponed();
    Some(link)
}

fn supply<T: Fight>(me: Link<T>, ticket: u32, wanted: Wanted) {
    let is_wanted =
        |this: &Gd<T>| this.bind().view(|it, host| it.wants(ticket) && !host.is_client());
    let Some(this) = me.get().filter(is_wanted) else { return };
    let (call, shared) =
        (CallSite::on(&this, "enemy_entered"), this.bind().handle().shared.clone());
    let is_awake = is_processing(&this.clone().upcast::<Node>());
    let Some(link) = is_awake.then(|| add_body(this, ticket, &wanted)).flatten() else {
        return at_next_step(&shared, move || supply(me, ticket, wanted));
    };
    if link.id().is_none() {
        return;
    }

    // Its own scripts have run by now, and may have done anything.
    let brain = link.get().and_then(|body| child_of_class::<EnemyBrain>(&body));
    let handle =
        brain.and_then(|brain| brain.bind().handle()).filter(|handle| handle.shared == shared);
    let Some((this, handle)) = me.get().filter(is_wanted).zip(handle) else {
        if me.get().is_some_and(|this| is_wanted(&this)) {
            call.fail("an enemy left the arena as it entered, so this fight can't be won");
        }
        return dismiss(&shared, link);
    };
    let id = this.bind().handle().id;
    shared.call(call, |host| {
        host.actors.get_mut(handle.id).into_iter().for_each(|it| it.parts.is_placed = false);
        host.battle.supply_enemy(id, ticket, handle.id)
    });
}

/// Enemies that came after the snapshot go, and those whose bodies have gone since come anew.
pub(super) fn rewound<T: Fight>(mut this: Gd<T>) {
    let (me, shared) = (Link::to(&this), this.bind().handle().shared.clone());
    if shared.read(Host::is_client) != Some(false) {
        return;
    }
    let known: HashSet<InstanceId> = this.bind().handle().look(|host, _| {
        let fighters =
            host.battle.names().iter().filter_map(|&(id, _)| host.fighter_node::<Node>(id).get());
        Ok(fighters.flat_map(|it| ancestors(&it)).map(|it| it.instance_id()).collect())
    });
    let is_late = |it: &mut Link<Node>| it.id().is_none_or(|id| !known.contains(&id));
    let late: Vec<_> = this.bind_mut().bodies().extract_if(.., is_late).collect();
    for body in late {
        dismiss(&shared, body);
    }
    run_deferred_work(&shared);
    if let Some(id) = me.get().map(|this| this.bind().handle().id) {
        // A node whose properties were refused is no place.
        shared.edit(|host| _ = host.battle.ask_for_enemies_again(id));
    }
}

/// Takes away the dead as well as the living.
pub(super) fn clear_away<T: Fight>(mut this: Gd<T>) {
    let shared = this.bind().handle().shared.clone();
    let bodies = std::mem::take(this.bind_mut().bodies());
    for body in bodies {
        dismiss(&shared, body);
    }
}

/// Frees a body at the end of the frame. Until then a step must not find it in the arena.
pub(super) fn dismiss(shared: &SharedHost, body: Link<Node>) {
    let Some(mut node) = body.get() else { return };
    node.queue_free();
    if !shared.is_on_right_thread() {
        return;
    }
    at_next_step(shared, move || {
        if let Some(mut body) = body.get() {
            body.set_process_mode(ProcessMode::DISABLED);
        }
    });
}
