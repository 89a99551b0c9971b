//! What a BattleAdventure can be told to do.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use riposte_adventure::{Adventure, AdventureRules, Denial, Slot};
use riposte_core::{Battle, Error, FighterId, Reward};

use super::BattleAdventure;
use super::rewards::{count_from, read_reward};
use crate::engine::call::CallSite;
use crate::engine::node::Link;
use crate::engine::signals::{Signals, may_emit};
use crate::host::{Hooks, Nodes};
use crate::values::name;

type Outcome = Result<(), Denial>;

#[godot_api(secondary)]
impl BattleAdventure {
    /// Gives a reward, with any of the keys `items` (ids, each with a count), `experience`,
    /// `recipes`, `passives` and `flags`. Items that don't fit wait for room. With a name for
    /// `once`, a second reward of that name is not given, even after a save and a load.
    #[func(gd_self)]
    fn give(this: Gd<Self>, reward: AnyDictionary, #[opt(default = "")] once: StringName) -> bool {
        let (call, once) = (CallSite::on(&this, "give"), once.to_string());
        let once = Some(once.as_str()).filter(|once| !once.is_empty());
        call.check(read_reward(&reward)).is_some_and(|it| Self::grant(this, call, &it, once))
    }

    /// Adds items. Those that don't fit wait for room.
    #[func(gd_self)]
    fn add_item(this: Gd<Self>, id: StringName, #[opt(default = 1)] count: i64) -> bool {
        Self::act(this, "add_item", &id, |it, id| Ok(it.add_item(id, count_from(count)?)?))
    }

    /// Takes items away: all that are asked for, or none.
    #[func(gd_self)]
    fn remove_item(this: Gd<Self>, id: StringName, #[opt(default = 1)] count: i64) -> bool {
        Self::act(this, "remove_item", &id, |it, id| it.remove_item(id, count_from(count)?))
    }

    /// As [method remove_item], for the player, who can't part with keys, artifacts or cosmetics.
    #[func(gd_self)]
    fn discard(this: Gd<Self>, id: StringName, #[opt(default = 1)] count: i64) -> bool {
        Self::act(this, "discard", &id, |it, id| it.discard(id, count_from(count)?))
    }

    /// Equips an item, in place of the one that is there if its slot holds only one.
    #[func(gd_self)]
    fn equip(this: Gd<Self>, id: StringName) -> bool {
        Self::act(this, "equip", &id, Adventure::equip)
    }

    /// Takes an item out of its slot. It stays in the bag.
    #[func(gd_self)]
    fn unequip(this: Gd<Self>, id: StringName) -> bool {
        Self::act(this, "unequip", &id, Adventure::unequip)
    }

    /// Equips the next item that is carried for a slot: `weapon`, `armor`, `secondary`,
    /// `artifact` or `cosmetic`.
    #[func(gd_self)]
    fn cycle(this: Gd<Self>, slot: StringName) -> bool {
        Self::act(this, "cycle", &slot, |it, _| it.cycle(&slot.to_string()))
    }

    /// Uses a consumable, a secondary weapon or a tool, equipped or not. Ammunition is spent when
    /// the move lets go, so one that is interrupted costs none.
    #[func(gd_self)]
    fn use_item(this: Gd<Self>, id: StringName) -> bool {
        Self::act_on_player(this, "use_item", &id, |it, id, user| it.use_item(id, user))
    }

    /// Uses what is in the `secondary` slot.
    #[func(gd_self)]
    fn use_secondary(this: Gd<Self>) -> bool {
        let held = this.bind().core.equipped(Slot::SECONDARY).next().map(|item| name(&item.id));
        Self::act_on_player(this, "use_secondary", &held.unwrap_or_default(), |it, id, user| {
            match id {
                "" => Err(Denial::NotEquipped),
                _ => it.use_item(id, user),
            }
        })
    }

    /// Starts one of [method get_techniques].
    #[func(gd_self)]
    fn use_technique(this: Gd<Self>, move_id: StringName) -> bool {
        Self::act_on_player(this, "use_technique", &move_id, |it, id, user| {
            let (battle, user) = user.ok_or(Denial::NoFighter)?;
            it.use_technique(id, battle, user)
        })
    }

    /// Makes, upgrades or buys something, whole or not at all.
    #[func(gd_self)]
    fn craft(this: Gd<Self>, recipe: StringName) -> bool {
        Self::act(this, "craft", &recipe, Adventure::craft)
    }

    /// Spends experience on a skill.
    #[func(gd_self)]
    fn learn(this: Gd<Self>, skill: StringName) -> bool {
        Self::act(this, "learn", &skill, Adventure::learn)
    }

    /// Starts an objective, or tries a failed one again, without waiting for what starts it.
    #[func(gd_self)]
    fn start_objective(this: Gd<Self>, id: StringName) -> bool {
        Self::act(this, "start_objective", &id, Adventure::start_objective)
    }

    /// Fails an objective that is under way.
    #[func(gd_self)]
    fn abandon_objective(this: Gd<Self>, id: StringName) -> bool {
        Self::act(this, "abandon_objective", &id, Adventure::abandon_objective)
    }

    /// Tells the objectives that something has happened, such as a talk or a place reached, and
    /// adds the count to the flag of the same name.
    #[func(gd_self)]
    fn report(this: Gd<Self>, name: StringName, #[opt(default = 1)] count: i64) -> bool {
        is_named(CallSite::on(&this, "report"), &name)
            && Self::act(this, "report", &name, |it, name| {
                count_from(count).map(|count| it.report(name, count)).map_err(Denial::from)
            })
    }

    /// Counts the kill of an archetype, with its experience and drops, for a game that has its own
    /// fights. A [BattleFighter]'s kills are counted without this.
    #[func(gd_self)]
    fn report_kill(this: Gd<Self>, enemy: StringName) -> bool {
        Self::act(this, "report_kill", &enemy, |it, enemy| Ok(it.report_kill(enemy)?))
    }

    /// Sets a number that the save keeps under a name of your choice. 0 clears it.
    #[func(gd_self)]
    fn set_flag(this: Gd<Self>, name: StringName, #[opt(default = 1)] value: i64) -> bool {
        is_named(CallSite::on(&this, "set_flag"), &name)
            && Self::act(this, "set_flag", &name, |it, name| {
                it.set_flag(name, value);
                Ok(())
            })
    }

    /// Forgets the adventure, its cleared places and its homes, and gives the starting items
    /// again. The book keeps its own progress.
    #[func(gd_self)]
    fn start_anew(mut this: Gd<Self>) {
        if may_emit(CallSite::on(&this, "start_anew")) {
            Self::find_links(&this);
            this.bind_mut().core.start_anew();
            this.bind_mut().note_load();
            this.bind_mut().note_new_game();
            let mut signals =
                Nodes::reset_places(&this.clone().upcast(), this.bind().tree.book.cast());
            signals.append(Self::follow_up(&this));
            signals.add(this.bind().tree.book, "progress_changed", &[]);
            signals.emit();
        }
    }
}

impl BattleAdventure {
    fn grant(this: Gd<Self>, call: CallSite, reward: &Reward, once: Option<&str>) -> bool {
        let given = Self::attempt(&this, call, |it, _| match it.give(reward, once)? {
            true => Ok(()),
            false => Err(Denial::Done),
        });
        given.is_some_and(|(outcome, signals)| {
            signals.emit();
            outcome.is_ok()
        })
    }

    /// Gives a place's reward, once if it has a `save_id`, and reports that id. An unknown item is
    /// an error of `call`, and the rest is still given, since the fight can't be won again.
    pub fn reward_for_place(
        node: &Gd<Node>,
        call: CallSite,
        mut reward: Reward,
        id: &str,
    ) -> Signals {
        let Some(this) = Self::serving(node) else { return Signals::default() };
        let rules = this.bind().core.rules().clone();
        reward.items.retain(|item, _| call.check(rules.item(item)).is_some());
        let given = Self::attempt(&this, call, |it, _| {
            if !reward.is_empty() {
                it.give(&reward, (!id.is_empty()).then(|| format!("place {id}")).as_deref())?;
            }
            if !id.is_empty() {
                it.report(id, 1);
            }
            Ok(())
        });
        given.map(|(_, signals)| signals).unwrap_or_default()
    }

    fn act(
        this: Gd<Self>,
        action: &'static str,
        id: &StringName,
        work: impl FnOnce(&mut Adventure, &str) -> Outcome,
    ) -> bool {
        Self::act_on_player(this, action, id, |it, id, _| work(it, id))
    }

    fn act_on_player(
        this: Gd<Self>,
        action: &'static str,
        id: &StringName,
        work: impl FnOnce(&mut Adventure, &str, Option<(&mut Battle, FighterId)>) -> Outcome,
    ) -> bool {
        let (call, me) = (CallSite::on(&this, action), Link::to(&this));
        let tried = Self::attempt(&this, call, |it, user| work(it, &id.to_string(), user));
        let Some((outcome, mut signals)) = tried else { return false };
        if let Err(denial) = &outcome {
            signals.add(me, "refused", vslice![name(action), id.clone(), name(denial.id())]);
        }
        signals.emit();
        outcome.is_ok()
    }

    /// A mistake is logged, and gives nothing back.
    pub(super) fn attempt(
        this: &Gd<Self>,
        call: CallSite,
        work: impl FnOnce(&mut Adventure, Option<(&mut Battle, FighterId)>) -> Outcome,
    ) -> Option<(Outcome, Signals)> {
        if !may_emit(call) {
            return None;
        }
        // Finding the fighter and the book can emit, and a handler may free this node.
        let me = Link::to(this);
        Self::find_links(this);
        let handle = Self::player_handle(&me.get()?);
        let mut this = me.get()?;
        let (outcome, later) = match handle {
            Some(handle) => handle.shared.change(|host| {
                host.read_body(handle.id);
                work(&mut this.bind_mut().core, Some((&mut host.battle, handle.id)))
            })?,
            None => (work(&mut this.bind_mut().core, None), Signals::default()),
        };
        let mut signals = match &outcome {
            Ok(()) => Self::follow_up(&this),
            Err(Denial::Mistake(error)) => return call.check(Err::<_, &Error>(error)),
            Err(_) => Signals::default(),
        };
        signals.append(later);
        Some((outcome, signals))
    }
}

fn is_named(call: CallSite, name: &StringName) -> bool {
    call.check((!name.is_empty()).then_some(()).ok_or("the name is empty")).is_some()
}
