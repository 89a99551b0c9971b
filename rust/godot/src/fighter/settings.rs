//! A fighter's numbers, such as `max_health`, which the designer, the archetype or the data sets.

use riposte_core::{FighterView, Pool, Setup, Vec2};

use super::BattleFighter;
use crate::engine::call::CallSite;
use crate::engine::node::{in_editor, unbound};

/// A base of 0 would mean that none is set.
const LEAST_BASE: f64 = 0.001;

pub fn unless_zero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

macro_rules! automatic_figures {
    ($($bit:literal: $figure:ident = $in_force:expr),*) => {
        /// A bit for each figure that the designer has left alone.
        pub fn automatic(setup: &Setup) -> i64 {
            0 $(| i64::from(setup.$figure.is_none()) << $bit)*
        }

        pub fn make_automatic(setup: &mut Setup, bits: i64, fighter: FighterView) {
            $(setup.$figure.take_if(|_| bits >> $bit & 1 == 1);)*
            // A scene doesn't store a figure that the designer set to the class's default.
            $(if bits >> $bit & 1 == 0 {
                setup.$figure.get_or_insert($in_force(fighter));
            })*
        }
    };
}

automatic_figures!(
    0: team = |it: FighterView| it.team(),
    1: max_health = |it: FighterView| it.most(Pool::Health),
    2: max_stamina = |it: FighterView| it.most(Pool::Stamina),
    3: max_mana = |it: FighterView| it.most(Pool::Mana),
    4: max_special_points = |it: FighterView| it.most(Pool::SpecialPoints),
    5: max_poise = |it: FighterView| it.most(Pool::Poise),
    6: weight = |it: FighterView| it.weight(),
    7: radius = |it: FighterView| it.radius(),
    8: speed = |it: FighterView| it.speed()
);

/// In the order of [`Pool`].
pub fn maximums(setup: &mut Setup) -> [&mut Option<f64>; 5] {
    let Setup { max_health, max_stamina, max_mana, max_special_points, max_poise, .. } = setup;
    [max_health, max_stamina, max_mana, max_special_points, max_poise]
}

impl BattleFighter {
    /// In play a maximum reads with its modifiers, so `max_health += 10` must not count them twice.
    pub(super) fn set_maximum(&mut self, stat: &'static str, pool: Pool, value: f64) {
        let mut base = Some(value);
        if self.tree.is_wired && !in_editor() && value > 0.0 {
            base = self.handle.view(|it, _| it.base_for(stat, value).max(value.min(LEAST_BASE)));
        }
        if let Some(base) = base {
            self.configure(stat, |setup| *maximums(setup)[pool as usize] = unless_zero(base));
        }
    }

    pub fn look<T: Default>(&self, look: impl FnOnce(FighterView) -> T) -> T {
        self.handle.view(|fighter, _| look(fighter)).unwrap_or_default()
    }

    /// The editor shows and saves what the designer set. A running game sees what is in force.
    pub(super) fn figure<T: Default>(
        &self,
        as_set: T,
        in_force: impl FnOnce(FighterView) -> T,
    ) -> T {
        if in_editor() { as_set } else { self.look(in_force) }
    }

    /// Says whether the battle took the change.
    pub(super) fn configure(
        &mut self,
        property: &'static str,
        change: impl FnOnce(&mut Setup),
    ) -> bool {
        let (call, mut setup) = (CallSite::of(self, property), self.setup.clone());
        change(&mut setup);
        // Only the tree shows which data this fighter uses, and so which reactions there are.
        let mut in_force = setup.clone();
        in_force.plain_reaction.take_if(|_| !self.tree.is_wired);
        let (handle, before) = (self.handle(), std::mem::replace(&mut self.setup, setup));
        // A client sends its player's options from the node, and has the rest from the server.
        if handle.shared.is_on_right_thread()
            && handle.shared.read(|host| host.is_client()) == Some(true)
        {
            let is_taken = call.check(self.setup.check()).is_some();
            self.setup = if is_taken { self.setup.clone() } else { before };
            return is_taken;
        }
        let mut is_taken = false;
        // A handler of `stat_changed` may read this node.
        unbound(self, |_| {
            is_taken = handle.call(call, |battle, id| battle.set_setup(id, in_force)).is_some()
        });
        if !is_taken {
            self.setup = before;
        }
        is_taken
    }

    pub(super) fn fill(&mut self, property: &'static str, pool: Pool, amount: f64) {
        let handle = self.handle();
        let mut filled = None;
        unbound(self, |this| {
            filled =
                handle.call(CallSite::on(&this, property), |it, id| it.set_pool(id, pool, amount));
        });
        if filled.is_some() {
            self.keep_early_amount(pool, amount);
        }
    }

    pub(super) fn keep_early_amount(&mut self, pool: Pool, amount: f64) {
        if !self.tree.is_wired {
            self.tree.early_amounts.retain(|(earlier, _)| *earlier != pool);
            self.tree.early_amounts.push((pool, amount));
        }
    }

    pub(super) fn turn(&mut self, facing: Vec2) {
        let turned =
            self.handle.call(CallSite::of(self, "facing"), |battle, id| battle.face(id, facing));
        if turned.is_some() && !self.tree.is_wired {
            self.tree.early_facing = Some(facing);
        }
    }
}
