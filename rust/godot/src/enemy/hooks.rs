//! Scripts taking a brain's decisions.

use godot::prelude::*;
use riposte_core::{Battle, Error, FighterId, TargetChoice};

use super::{EnemyBrain, check_target};
use crate::engine::call::CallSite;
use crate::engine::node::Link;
use crate::fighter::BattleFighter;
use crate::host::FighterHandle;
use crate::space::placement;
use crate::values::names;

#[godot_api(secondary)]
impl EnemyBrain {
    /// Orders one of its patterns, or any move with a telegraph. It closes in and attacks as soon
    /// as it has rested, without waiting for a turn. If this returns true, [signal attack_finished]
    /// follows. It returns false while it is dead, attacking, or has an order already.
    #[func(gd_self)]
    fn order_attack(this: Gd<Self>, attack: StringName) -> bool {
        let attack = attack.to_string();
        Self::order(&this, "order_attack", |battle, id| battle.order_attack(id, &attack))
            .unwrap_or(false)
    }

    /// Orders a walk to a global [Vector2] or [Vector3], or to where a node is now. It ends any other
    /// order, and the enemy doesn't fight on the way. If this returns true, [signal move_finished]
    /// follows. Where it stops is its new home.
    #[func(gd_self)]
    fn move_to(this: Gd<Self>, point: Variant) -> bool {
        let call = CallSite::on(&this, "move_to");
        let goal = Self::handle_for(&this, call).and_then(|handle| {
            let (units, scale) =
                handle.shared.read(|host| (host.units(Some(handle.id)), host.scale))?;
            if point.get_type() != VariantType::OBJECT {
                return call.check(units.point(&point));
            }
            let place = placement(&call.required("point", &point)?, scale).map(|it| it.0);
            call.check(place.ok_or("the node must be a Node2D or a Node3D in the tree"))
        });
        goal.and_then(|it| Self::order(&this, "move_to", |battle, id| battle.order_move(id, it)))
            .unwrap_or(false)
    }

    /// Drops its target, its search and its orders, and goes home. It notices nothing for a second.
    /// A [member target] that is set is then taken up again.
    #[func(gd_self)]
    fn forget(this: Gd<Self>) {
        Self::order(&this, "forget", Battle::forget);
    }

    /// Whether a [BattleFighter] is within its cone, with no wall between, however far off.
    #[func(gd_self)]
    pub(super) fn has_sight_of(this: Gd<Self>, foe: Variant) -> bool {
        let call = CallSite::on(&this, "has_sight_of");
        let sees = Self::handle_for(&this, call).and_then(|handle| {
            let foe = call.check(
                BattleFighter::other_in(&handle, call, "foe", &foe)?.ok_or("the foe is null"),
            )?;
            handle.shared.change_quietly(|host| {
                [handle.id, foe].into_iter().for_each(|it| host.read_body(it));
                let [from, to] = host
                    .battle
                    .fighter(handle.id)
                    .ok()?
                    .sight_of(&host.battle.fighter(foe).ok()?)?;
                Some(host.in_world(|_, world| world.wall_between(handle.id, from, to)).is_none())
            })?
        });
        sees.unwrap_or(false)
    }
}

impl EnemyBrain {
    fn handle_for(this: &Gd<Self>, call: CallSite) -> Option<FighterHandle> {
        call.is_on_right_thread().then_some(())?;
        call.check(this.bind().handle().ok_or("the brain must be in the tree"))
    }

    fn order<T>(
        this: &Gd<Self>,
        member: &'static str,
        work: impl FnOnce(&mut Battle, FighterId) -> Result<T, Error>,
    ) -> Option<T> {
        let call = CallSite::on(this, member);
        Self::handle_for(this, call)?.call(call, work)
    }

    /// The scripts may do anything, so every node is looked up again after each.
    pub fn ask_for_target(this: Gd<Self>, mut foes: Vec<Link<BattleFighter>>) {
        let (me, call) = (Link::to(&this), CallSite::on(&this, "_pick_target"));
        let [has_eyes, picks] = ["_can_see", "_pick_target"].map(|it| this.bind().overrides(it));
        foes.retain(|foe| {
            me.get().zip(foe.get()).is_some_and(|(me, foe)| !has_eyes || Self::can_see(me, foe))
        });
        let seen = || foes.iter().filter_map(|it| it.get());
        let answer = me
            .get()
            .filter(|_| picks)
            .map(|it| Self::pick_target(it, seen().collect()))
            .unwrap_or_default();
        let is_nobody = answer == false.to_variant();
        let chosen =
            if is_nobody { None } else { call.optional::<Node>("target", &answer).flatten() };
        let chosen = chosen.filter(|target| call.check(check_target(target)).is_some());
        let Some(handle) = me.get().and_then(|this| this.bind().handle()) else { return };
        handle.shared.call(call, |host| {
            let seen: Vec<_> =
                foes.iter().filter_map(|it| host.by_node.get(&it.id()?).copied()).collect();
            let choice = match host.fighter_for(Link::maybe(chosen.as_ref())) {
                Some(target) => TargetChoice::This(target),
                None if is_nobody => TargetChoice::Nobody,
                None => TargetChoice::Own,
            };
            host.battle.choose_target(handle.id, &seen, choice)
        });
    }

    pub fn ask_for_attack(this: Gd<Self>) {
        let (me, call) = (Link::to(&this), CallSite::on(&this, "_pick_attack"));
        let attacks =
            this.bind().look(|it| names(it.patterns().into_iter().map(|pattern| &pattern.id)));
        let answer = Self::pick_attack(this, attacks);
        let chosen =
            Some(answer.stringify().to_string()).filter(|id| !answer.is_nil() && !id.is_empty());
        let Some(handle) = me.get().and_then(|this| this.bind().handle()) else { return };
        handle.call(call, |battle, id| battle.choose_attack(id, chosen.as_deref()));
    }
}
