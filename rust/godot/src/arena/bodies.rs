//! The bodies' part in a step: reading them before it, and showing their poses around it.

use godot::classes::Engine;
use godot::prelude::*;
use riposte_core::{FighterState, Micros, Phase, Presence, prefetch};

use crate::body::Animator;
use crate::engine::node::{Link, ancestors, later};
use crate::engine::signals::Signals;
use crate::fighter::BattleFighter;
use crate::host::{Host, SharedHost, each_in_turn};

impl SharedHost {
    /// Plays clips ahead to the end of the coming step, so that it finds their shapes and their root
    /// motion in place.
    pub(super) fn pose_early(&self, step: Micros) {
        for stage in 0..2 {
            let Some(cues) = self.change_quietly(|host| host.early_cues(step, stage)).flatten()
            else {
                return;
            };
            cues.emit();
            if stage == 0 {
                self.change_quietly(|host| host.mark_first_poses(step));
            }
        }
    }

    /// A model or a collider that is added to a body in play is found when the frame ends.
    pub(super) fn notice_node(&self, node: &Gd<Node>) {
        let is_collider = || {
            ["CollisionShape3D", "CollisionShape2D", "NavigationAgent3D", "NavigationAgent2D"]
                .iter()
                .any(|&it| node.is_class(it))
        };
        if !node.get_parent().is_some_and(|it| it.is_inside_tree())
            || !(Animator::is_rig(node) || is_collider())
        {
            return;
        }
        let owner = self.try_read(|host| {
            let (body, &id) = ancestors(node)
                .find_map(|it| host.by_node.get(&it.instance_id()).map(|id| (it, id)))?;
            let actor =
                host.actors.get(id).filter(|_| body.is_node_ready() || Animator::is_rig(node))?;
            actor
                .animator
                .iter()
                .filter_map(|it| it.try_borrow().ok())
                .for_each(|it| it.look_again());
            actor.fighter.get_as::<BattleFighter>().filter(|_| body.is_node_ready())
        });
        owner.flatten().inspect(|it| later(it, BattleFighter::rewire));
    }
}

impl Host {
    fn early_cues(&mut self, step: Micros, stage: usize) -> Option<Signals> {
        (self.has_early_poses && !self.is_replaying()).then_some(())?;
        let mut signals = Signals::default();
        self.has_early_poses = false;
        for (id, actor) in &self.actors {
            let Ok(fighter) = self.battle.fighter(id) else { continue };
            if !fighter.setup().uses_root_motion
                && !actor.body.as_ref().is_some_and(|it| it.has_hit_shapes())
            {
                continue;
            }
            self.has_early_poses = true;
            let pose =
                fighter.coming_poses(step)[stage].filter(|_| actor.presence == Presence::Active);
            if let Some((pose, animator)) = pose.zip(actor.animator.clone())
                && let Some(cue) =
                    animator.try_borrow_mut().ok().map(|mut it| it.cue_for(&fighter, &pose))
            {
                signals.then(move || {
                    animator.try_borrow_mut().into_iter().for_each(|mut it| it.show(cue))
                });
            }
        }
        Some(signals)
    }

    /// A sweep starts where the active part does, and takes in none of the windup.
    fn mark_first_poses(&mut self, step: Micros) {
        for (id, actor) in &mut self.actors {
            if self.battle.fighter(id).is_ok_and(|it| it.coming_poses(step)[0].is_some()) {
                let directions = actor.directions();
                actor.body.iter_mut().for_each(|it| it.mark_shapes(true, directions, self.scale));
            }
        }
    }

    pub(super) fn prepare_bodies(&mut self) {
        let frame = Engine::singleton().get_physics_frames();
        let is_same_frame = std::mem::replace(&mut self.frame, frame) == frame;
        self.maps.get_mut().expire();
        self.has_floors = false;
        let prefetches = prefetch::pays_for(self.actors.len());
        each_in_turn(
            &mut self.actors,
            #[inline(always)]
            |id, actor| {
                if prefetches {
                    self.battle.prefetch_after(id);
                }
                let Some(body) = &mut actor.body else { return };
                body.report_to(&mut self.battle, id, self.scale);
                body.commit(is_same_frame && actor.presence == Presence::Active);
                self.has_floors |= body.has_met_floor();
                if let Some(mover) = body.second_mover() {
                    actor.fighter.get_as().inspect(|it| BattleFighter::share_body(it, mover));
                }
            },
        );
    }

    /// Turns the bodies, and has their animators follow.
    pub(super) fn show_poses(&mut self) -> Signals {
        let mut signals = Signals::default();
        let mut poses = Vec::new();
        let prefetches = prefetch::pays_for(self.actors.len());
        each_in_turn(
            &mut self.actors,
            #[inline(always)]
            |id, actor| {
                if prefetches {
                    self.battle.prefetch_after(id);
                }
                let Ok(fighter) = self.battle.fighter(id) else { return };
                if actor.presence == Presence::Absent {
                    return;
                }
                if let Some(body) = &mut actor.body {
                    body.show_facing(fighter.facing(), fighter.heading(), actor.turns_body);
                    if let Some(ask) = body.tell_agent(self.scale) {
                        signals.then(ask);
                    }
                }
                if self.has_early_poses {
                    let is_swinging = fighter.state() == FighterState::Attack
                        && fighter.timeline().is_some_and(|it| it.phase != Phase::Recovery);
                    let directions = actor.directions();
                    actor
                        .body
                        .iter_mut()
                        .for_each(|it| it.mark_shapes(is_swinging, directions, self.scale));
                }
                if let Some(animator) = &actor.animator {
                    if let Ok(mut it) = animator.try_borrow_mut() {
                        // Another rig times the moves anew.
                        if it.is_stale() {
                            it.look_again();
                            let fighter: Link<BattleFighter> = actor.fighter.cast();
                            signals.then(move || _ = fighter.get().map(BattleFighter::rewire));
                        }
                        it.take_pose(&fighter);
                    }
                    poses.push(animator.clone());
                }
            },
        );
        // A clip can call scripts, so it too waits until nothing is borrowed.
        signals.then(move || {
            poses.iter().filter_map(|it| it.try_borrow_mut().ok()).for_each(|mut it| it.play());
        });
        signals
    }
}
