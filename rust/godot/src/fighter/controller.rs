//! Sharing a body with the game's own script.

use godot::prelude::*;
use riposte_core::{Presence, Vec2};

use super::BattleFighter;
use crate::body::SecondMover;
use crate::engine::call::CallSite;
use crate::engine::node::later;

/// How a script has taken the body over.
#[derive(Clone, Copy, PartialEq)]
pub enum ScriptMover {
    /// Through `adjust_velocity`.
    Controller,
    /// By `move_and_slide`, with no word to the fighter.
    Unannounced,
}

const THE_LINE: &str =
    "Put `velocity = fighter.adjust_velocity(velocity)` before the script moves it";

#[godot_api(secondary)]
impl BattleFighter {
    /// For a body that your own script moves: call it in each physics frame, just before
    /// `move_and_slide`, with the body's velocity. It gives that back while the fighter is free, and
    /// otherwise the lunge, roll, knockback, launch or hit-stop. From the first call on the fighter
    /// leaves the moving and the jumping to you, and reads ground, air and walls from the body.
    #[func(gd_self)]
    fn adjust_velocity(mut this: Gd<Self>, velocity: Variant) -> Variant {
        let call = CallSite::on(&this, "adjust_velocity");
        if !call.is_on_right_thread() || !this.is_inside_tree() {
            return velocity;
        }
        let handle = this.bind().handle();
        let wanted = handle.shared.read(|host| host.units(Some(handle.id)).velocity(&velocity));
        let Some(wanted) = wanted.and_then(|it| call.check(it)) else { return velocity };
        if handle.shared.read(|host| host.moves_body_here(handle.id)) == Some(false) {
            return handle
                .shared
                .read(|host| host.units(Some(handle.id)).vector(Default::default()))
                .unwrap_or(velocity);
        }
        if this.bind_mut().tree.script_mover.replace(ScriptMover::Controller)
            != Some(ScriptMover::Controller)
        {
            Self::rewire(this);
        }
        let adjusted = handle.shared.change_quietly(|host| {
            let (units, is_replaying) = (host.units(Some(handle.id)), host.is_replaying());
            let actor =
                host.actors.get_mut(handle.id).filter(|it| it.presence == Presence::Active)?;
            // A replay puts the body in its place.
            let adjusted = match is_replaying {
                true => Default::default(),
                false => actor.body.as_mut()?.adjust(
                    &mut host.battle,
                    handle.id,
                    wanted,
                    host.clock_rate,
                )?,
            };
            (adjusted != wanted).then(|| units.vector(adjusted))
        });
        adjusted.flatten().unwrap_or(velocity)
    }

    /// Whether it takes this peer's keys. That is so unless its arena has a [BattleSync] that is
    /// online, and its multiplayer authority is another peer.
    #[func]
    fn is_local(&self) -> bool {
        self.handle.is_local()
    }

    /// Whether a hit is holding it still.
    #[func]
    fn is_hit_stopped(&self) -> bool {
        self.look(|it| it.is_hit_stopped())
    }

    /// Opens a hit window of the move in hand, in which it hits each foe once. Put it and
    /// [method close_hit] on a clip's method track, as often as the clip strikes.
    #[func(gd_self)]
    fn open_hit(this: Gd<Self>) {
        Self::act(&this, "open_hit", |battle, id| battle.set_hit_open(id, true));
    }

    /// Closes a hit window. In the windup, it keeps the move from hitting until [method open_hit].
    #[func(gd_self)]
    fn close_hit(this: Gd<Self>) {
        Self::act(&this, "close_hit", |battle, id| battle.set_hit_open(id, false));
    }
}

impl BattleFighter {
    pub(super) fn aim(&mut self, direction: Vector2) {
        let (call, id) = (CallSite::of(self, "aim_direction"), self.handle.id);
        if !call.is_on_right_thread() || !self.handle.is_local() {
            return;
        }
        let aimed = self.handle.shared.call(call, |host| {
            host.battle.aim(id, Vec2::new(direction.x, direction.y))?;
            let body = host.actors.get_mut(id).and_then(|it| it.body.as_mut());
            body.into_iter().for_each(|it| it.set_own_aim(direction != Vector2::ZERO));
            Ok(())
        });
        self.aim_direction = aimed.map_or(self.aim_direction, |()| direction);
    }

    /// A script moves the body too. The host is borrowed, so this acts at the end of the frame.
    pub fn share_body(this: &Gd<Self>, mover: SecondMover) {
        let call = CallSite::on(this, "moves_body");
        match mover {
            SecondMover::Slides => later(this, |mut this| {
                let is_news = this.bind().tree.script_mover.is_none() && this.bind().setup.moves_body;
                if is_news {
                    this.bind_mut().tree.script_mover = Some(ScriptMover::Unannounced);
                    CallSite::on(&this, "moves_body").warn(format!(
                        "a script calls move_and_slide on its body, so the fighter has stopped moving \
                         that, and lunges, rolls and knockback are lost. {THE_LINE}"
                    ));
                    Self::rewire(this);
                }
            }),
            SecondMover::Shifts => call.warn(format!(
                "a script moves its body the way that the fighter walks it, so the two speeds add up. \
                 {THE_LINE}, or turn Moves Body off"
            )),
        }
    }
}
