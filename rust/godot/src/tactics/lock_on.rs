//! BattleLockOn: locking on to a foe, automatic attacks and overdrive actions.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::{Battle, FighterId, FighterState, LockSetup};

use super::{TacticsNode, records};
use crate::enemy::EnemyBrain;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, sibling, unbound};
use crate::fighter::BattleFighter;
use crate::wiring;

/// Leads the fighter beside it by point and click.
///
/// Locked on a foe, the fighter repeats its basic attack whenever it stands in range. Moving stops
/// those attacks and keeps the lock. They earn overdrive points, which pay for the actions of
/// [member BattleFighter.build].
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleLockOn {
    /// Whether it walks into range by itself. After it has been moved, it stands where it is
    /// until it next attacks, locks or uses an action.
    #[export]
    #[var(set)]
    #[init(val = true)]
    pursues: bool,
    /// Whether it locks the nearest foe when its target dies.
    #[export]
    #[var(set)]
    retargets: bool,
    /// The [BattleFighter] that it is locked on, or null.
    #[var(get, set)]
    target: PhantomVar<Variant>,
    /// Its overdrive points.
    #[var(get, set)]
    overdrive: PhantomVar<f64>,
    /// Its morale, which pays for finishing attacks. The first of its attacks to succeed in each
    /// round earns some.
    #[var(get, set)]
    morale: PhantomVar<f64>,
    /// What was set before it had a fighter, or for the target before it was in the tree.
    early_overdrive: Option<f64>,
    early_morale: Option<f64>,
    early_target: Link<BattleFighter>,
    fighter: Link<BattleFighter>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleLockOn {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            if what == NodeNotification::POST_ENTER_TREE {
                let target = std::mem::take(&mut this.early_target).get();
                if let Some(target) = target {
                    this.set_target(target.to_variant());
                }
            } else {
                crate::host::follow_siblings(this, what);
            }
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let rival = "An EnemyBrain leads this fighter too. Remove the brain or this node.";
        self.faults(sibling::<EnemyBrain>(&self.base()).map(|_| rival.to_owned()))
    }
}

#[godot_api]
impl BattleLockOn {
    /// It is locked on another foe, or with null on none.
    #[signal]
    fn lock_changed(target: Option<Gd<BattleFighter>>);
    /// It got to where [method move_to] sent it, or as near as it could.
    #[signal]
    fn arrived();
    /// An action was paid for and began.
    #[signal]
    fn action_started(id: StringName, target: Option<Gd<BattleFighter>>);
    /// An action, or with an empty id a lock, was refused and spent nothing. The reason is
    /// `overdrive`, `morale`, `mana`, `stamina`, `cooldown`, `no_target`, `out_of_range`, `sealed`
    /// or `dead`.
    #[signal]
    fn action_refused(id: StringName, reason: StringName);
    /// Its overdrive points changed.
    #[signal]
    fn overdrive_changed(amount: f64);
    /// Its morale changed.
    #[signal]
    fn morale_changed(amount: f64);

    /// Locks on a [BattleFighter] of another team, and returns whether it did. Null unlocks.
    #[func(gd_self)]
    fn lock(this: Gd<Self>, target: Variant) -> bool {
        let locked = Self::aim(&this, "lock", &target, |battle, id, foe| battle.lock(id, foe));
        locked == Some(None)
    }

    /// Breaks the lock.
    #[func(gd_self)]
    fn unlock(this: Gd<Self>) {
        Self::act(&this, "unlock", |battle, id| battle.lock(id, None));
    }

    /// Walks to a global [Vector2] or [Vector3], by a navigation agent if there is one beside it.
    #[func(gd_self)]
    fn move_to(this: Gd<Self>, position: Variant) {
        let call = CallSite::on(&this, "move_to");
        let Some(handle) = Self::handle(&this, call) else { return };
        let point = handle.shared.read(|host| host.units(Some(handle.id)).point(&position));
        if let Some(point) = point.and_then(|point| call.check(point)) {
            handle.call(call, |battle, id| battle.send_to(id, Some(point)));
        }
    }

    /// Stands where it is, and forgets an action that has yet to start.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        Self::act(&this, "stop", |battle, id| battle.send_to(id, None));
    }

    /// Whether it is on its way somewhere.
    #[func]
    fn is_moving(&self) -> bool {
        self.look(|it, _| it.destination().is_some() || it.state() == FighterState::Run)
    }

    /// Orders an action, and returns whether it was taken. It starts, and is paid for, as soon as
    /// the fighter is free and in range. It is for the locked foe, or for the most hurt ally.
    #[func(gd_self)]
    fn use_action(this: Gd<Self>, id: StringName) -> bool {
        Self::use_action_on(this, id, Variant::nil())
    }

    /// As [method use_action], for a [BattleFighter] of your choice.
    #[func(gd_self)]
    fn use_action_on(this: Gd<Self>, id: StringName, target: Variant) -> bool {
        let action = id.to_string();
        let order = |battle: &mut Battle, id, target| battle.use_action(id, &action, target);
        Self::aim(&this, "use_action", &target, order) == Some(None)
    }

    /// Its build's actions: `id`, `name`, `text`, `kind` (`offensive`, `defensive` or `support`),
    /// `aim` (`foe`, `self`, `ally` or `party`), `cost`, `morale`, `cooldown`, `cooldown_left`,
    /// `element`, `range` in the body's units, and `refusal`, which is empty if it can be used now.
    #[func]
    fn get_actions(&self) -> Array<VarDictionary> {
        self.look(|it, host| {
            let units = host.units(Some(it.id()));
            it.actions().iter().map(|action| records::action(action, units)).collect()
        })
    }

    /// Its build's `id`, `name`, `text`, `element`, `color` and `weapon`. Empty if it has none.
    #[func]
    fn get_build(&self) -> VarDictionary {
        self.look(|it, _| {
            it.build().map(|build| records::build(build, it.rules())).unwrap_or_default()
        })
    }

    /// The most overdrive points that it can have.
    #[func]
    fn get_max_overdrive(&self) -> f64 {
        self.look(|it, _| it.rules().tuning().overdrive)
    }

    /// The most morale that it can have.
    #[func]
    fn get_max_morale(&self) -> f64 {
        self.look(|it, _| it.rules().tuning().morale)
    }

    #[func]
    fn set_pursues(&mut self, value: bool) {
        self.pursues = value;
        wiring::rewire(self);
    }

    #[func]
    fn set_retargets(&mut self, value: bool) {
        self.retargets = value;
        wiring::rewire(self);
    }

    #[func]
    fn get_target(&self) -> Variant {
        match self.early_target.get() {
            Some(target) => target.to_variant(),
            None => self.look(|it, host| host.node_of(it.locked_on())),
        }
    }

    #[func]
    fn set_target(&mut self, target: Variant) {
        if self.base().is_inside_tree() {
            unbound(self, |this| Self::lock(this, target));
        } else if let Some(target) = CallSite::of(self, "target").optional("target", &target) {
            self.early_target = Link::maybe(target.as_ref());
        }
    }

    #[func]
    fn get_overdrive(&self) -> f64 {
        self.early_overdrive.unwrap_or_else(|| self.look(|it, _| it.overdrive()))
    }

    #[func]
    fn set_overdrive(&mut self, amount: f64) {
        self.early_overdrive = self.set_amount("overdrive", amount, Battle::set_overdrive);
    }

    #[func]
    fn get_morale(&self) -> f64 {
        self.early_morale.unwrap_or_else(|| self.look(|it, _| it.morale()))
    }

    #[func]
    fn set_morale(&mut self, amount: f64) {
        self.early_morale = self.set_amount("morale", amount, Battle::set_morale);
    }
}

impl BattleLockOn {
    pub(super) fn serve(
        &mut self,
        fighter: Link<BattleFighter>,
        battle: &mut Battle,
        id: FighterId,
    ) {
        let mut setup = LockSetup::default();
        (setup.pursues, setup.retargets, self.fighter) = (self.pursues, self.retargets, fighter);
        _ = battle.set_lock_on(id, Some(setup));
        if let Some(it) = self.early_overdrive.take() {
            _ = battle.set_overdrive(id, it);
        }
        if let Some(it) = self.early_morale.take() {
            _ = battle.set_morale(id, it);
        }
    }
}

impl TacticsNode for BattleLockOn {
    fn served(&self) -> Link<BattleFighter> {
        self.fighter
    }
}
