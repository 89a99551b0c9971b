//! BattleLockOn, BattleReactions and BattleArmor. Each is a fighter's sibling, and works alone.

mod armor;
mod events;
mod lock_on;
mod reactions;
mod records;

pub use armor::BattleArmor;
pub use events::*;
use godot::obj::WithBaseField;
use godot::prelude::*;
pub use lock_on::BattleLockOn;
pub use reactions::BattleReactions;
use riposte_core::{Battle, Error, FighterId, FighterView};

use crate::enemy::EnemyBrain;
use crate::engine::call::CallSite;
use crate::engine::node::{Link, in_editor, sibling, unbound};
use crate::fighter::BattleFighter;
use crate::host::{FighterHandle, Host};
use crate::inspector::twin_fault;
use crate::wiring::Siblings;

/// The most of any amount.
const MOST: f64 = 1e9;

/// A fighter's tactics nodes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TacticsNodes {
    lock_on: Link<BattleLockOn>,
    reactions: Link<BattleReactions>,
    armor: Link<BattleArmor>,
    /// Whether the first two are disabled or paused, while their fighter is not.
    paused: [bool; 2],
}

impl TacticsNodes {
    /// Says whether that changes anything.
    pub fn follow_process_modes(&mut self) -> bool {
        let nodes: [Link<Node>; 2] = [self.lock_on.cast(), self.reactions.cast()];
        let paused =
            nodes.map(|it| it.get().is_some_and(|it| !crate::engine::node::is_processing(&it)));
        std::mem::replace(&mut self.paused, paused) != paused
    }

    /// Tells the battle what the nodes beside a fighter say, and undoes what those that left said.
    pub fn wire(host: &mut Host, id: FighterId, siblings: &Siblings) {
        let (lock_on, reactions, armor) = (siblings.first(), siblings.first(), siblings.first());
        let paused = host.actors[id].parts.tactics.paused;
        let found = Self {
            paused,
            lock_on: Link::maybe(lock_on.as_ref()),
            reactions: Link::maybe(reactions.as_ref()),
            armor: Link::maybe(armor.as_ref()),
        };
        let fighter = host.fighter_node(id);
        let before = std::mem::replace(&mut host.actors[id].parts.tactics, found);
        if found == Self::default() && before == found {
            return;
        }
        let battle = &mut host.battle;
        match lock_on.filter(|_| !paused[0]) {
            Some(mut node) => node.bind_mut().serve(fighter, battle, id),
            None => _ = battle.set_lock_on(id, None),
        }
        match reactions.filter(|_| !paused[1]) {
            Some(mut node) => node.bind_mut().serve(fighter, battle, id),
            None => _ = battle.set_rolls(id, None),
        }
        match armor {
            Some(mut node) => node.bind_mut().serve(fighter, battle, id),
            None => _ = battle.set_elemental_armor(id, None),
        }
    }
}

/// A node that acts through the fighter beside it.
trait TacticsNode: WithBaseField<Base = Node> + Inherits<Node> {
    fn served(&self) -> Link<BattleFighter>;

    fn fighter(&self) -> Option<Gd<BattleFighter>> {
        let body = self.base().get_parent()?;
        let beside = |it: &Gd<BattleFighter>| crate::wiring::body_of(it) == Some(body.clone());
        self.served().get().filter(beside).or_else(|| sibling(&self.base()))
    }

    fn look<T: Default>(&self, look: impl FnOnce(FighterView, &Host) -> T) -> T {
        let handle = self.fighter().filter(|_| !in_editor()).map(|fighter| fighter.bind().handle());
        handle.and_then(|handle| handle.view(look)).unwrap_or_default()
    }

    fn handle(this: &Gd<Self>, call: CallSite) -> Option<FighterHandle> {
        let fighter = this.bind().fighter().filter(|_| !in_editor());
        let fighter = call.check(fighter.ok_or("it needs a BattleFighter beside it"))?;
        Some(BattleFighter::ready_handle(&fighter))
    }

    fn act<T>(
        this: &Gd<Self>,
        member: &'static str,
        work: impl FnOnce(&mut Battle, FighterId) -> Result<T, Error>,
    ) -> Option<T> {
        let call = CallSite::on(this, member);
        Self::handle(this, call)?.call(call, work)
    }

    /// Sets an amount on its fighter. With none yet, it returns the amount for `serve` to set.
    fn set_amount(
        &mut self,
        member: &'static str,
        amount: f64,
        set: fn(&mut Battle, FighterId, f64) -> Result<(), Error>,
    ) -> Option<f64> {
        if self.fighter().is_none() || in_editor() {
            return CallSite::of(self, member).accepts(amount, 0.0..=MOST).then_some(amount);
        }
        unbound(self, |this| Self::act(&this, member, |battle, id| set(battle, id, amount)));
        None
    }

    /// Acts on another fighter that a script passed, which may be null.
    fn aim<T>(
        this: &Gd<Self>,
        member: &'static str,
        other: &Variant,
        work: impl FnOnce(&mut Battle, FighterId, Option<FighterId>) -> Result<T, Error>,
    ) -> Option<T> {
        let call = CallSite::on(this, member);
        let handle = Self::handle(this, call)?;
        let other = BattleFighter::other_in(&handle, call, "other fighter", other)?;
        handle.shared.call(call, |host| {
            other.into_iter().chain([handle.id]).for_each(|id| host.read_body(id));
            work(&mut host.battle, handle.id, other)
        })
    }

    fn faults(&self, own: impl IntoIterator<Item = String>) -> PackedStringArray {
        let Some(body) = self.base().get_parent() else { return PackedStringArray::new() };
        let siblings = Siblings::under(body);
        let alone =
            siblings.first::<BattleFighter>().is_none() && siblings.first::<EnemyBrain>().is_none();
        let faults = [
            alone.then(|| "It needs a fighter. Add a BattleFighter beside it.".to_owned()),
            twin_fault(&self.base(), "A fighter can use only one."),
        ];
        crate::values::warnings(faults.into_iter().flatten().chain(own))
    }
}
