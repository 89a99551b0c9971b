//! BattlePickup: items that lie in a level until the player touches them.

mod touch;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_adventure::Denial;
use riposte_core::{Id, Reward};
pub use touch::take_touched;

use super::BattleAdventure;
use super::rewards::reward_from;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor, later, outermost_scene, unbound};
use crate::engine::signals::Signals;
use crate::save_key::{self, SaveKey, is_main};
use crate::values::{LooseDictionary, name};

/// Makes its parent, a [Node2D] or a [Node3D], something to pick up: a herb, a chest, a page of
/// lore, or a place to reach.
///
/// It gives its reward to a [BattleAdventure], which remembers that in the save.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattlePickup {
    /// Items' ids, each with a count.
    #[export_group(name = "Reward")]
    #[export]
    items: LooseDictionary,
    /// Experience to spend on skills.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    experience: i64,
    /// The recipes that it teaches.
    #[export]
    recipes: Array<StringName>,
    /// Items that it takes first, such as a key. Without them it is refused.
    #[export]
    pub(super) cost: LooseDictionary,
    /// Whether the player takes it by coming near. If not, connect something to [method take].
    #[export_group(name = "Taking")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    taken_by_touch: bool,
    /// How near the player's origin must come to the parent's.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.8)]
    radius: f32,
    /// Whether the parent is hidden while this is taken.
    #[export]
    #[init(val = true)]
    hides_parent: bool,
    /// Whether it stays taken for good. If not, it is back after [method put_back] or a load, and
    /// when its scene is next opened.
    #[export]
    #[init(val = true)]
    once: bool,
    /// What the save knows it by, and what is reported to the objectives when it is taken. Empty,
    /// the save knows it by its place in its scene, even after you rename or move it. One that a
    /// script spawns by itself needs an id to be remembered.
    #[export]
    #[var(set)]
    save_id: StringName,
    /// Who gets the reward. Unset, it is the nearest in the tree.
    #[export]
    #[var(get, set)]
    adventure: PhantomVar<Option<Gd<BattleAdventure>>>,
    pub(super) chosen: Link<BattleAdventure>,
    nearest: Link<BattleAdventure>,
    /// `None` until it has looked.
    is_taken: Option<bool>,
    /// Fixed once a spawned scene has been put where it stands.
    found_key: Option<SaveKey>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattlePickup {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| match what {
            NodeNotification::ENTER_TREE | NodeNotification::EDITOR_PRE_SAVE
                if in_editor() && this.once && this.save_id.is_empty() =>
            {
                unbound(this, |it| save_key::keep_in_scene(&it.upcast(), what));
            }
            NodeNotification::POST_ENTER_TREE if !in_editor() => {
                touch::add(this.base().instance_id());
                unbound(this, |it| Self::refresh(it, false));
                if this.found_key.is_none() {
                    later(&this.to_gd(), Self::fix_key);
                }
            }
            NodeNotification::EXIT_TREE if !in_editor() => {
                touch::remove(this.base().instance_id());
                // A branch that is taken out of the tree forgets which scene it was in.
                this.found_key = this.key_in_scene();
            }
            _ => {}
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if in_editor() {
            self.suggest(property);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.faults()
    }
}

#[godot_api]
impl BattlePickup {
    /// It gave its reward, which is as in [signal BattleAdventure.rewarded].
    #[signal]
    fn taken(reward: VarDictionary);
    /// It gave nothing: `materials` if the cost can't be paid, `done` if it is taken already.
    #[signal]
    fn refused(reason: StringName);
    /// It is taken, or not. This is also emitted as it enters the tree, and when a load changes
    /// it, so it is the signal to draw a chest open by.
    #[signal]
    fn state_changed(is_taken: bool);

    /// Pays the cost and gives the reward, and returns whether it did.
    #[func(gd_self)]
    fn take(mut this: Gd<Self>) -> bool {
        let (call, me) = (CallSite::on(&this, "take"), Link::to(&this));
        if !crate::engine::signals::may_emit(call) {
            return false;
        }
        let nobody = "there is no BattleAdventure in the tree to give the reward to";
        let found = this.bind_mut().find_adventure();
        let Some(adventure) = call.check(found.ok_or(nobody)) else { return false };
        let (terms, key, id, was_taken) = {
            let node = this.bind();
            let terms = node.reward().and_then(|it| Ok((it, reward_from(&node.cost, 0)?.items)));
            let was_taken = node.is_taken() || node.was_given(&adventure) == Some(true);
            (terms, node.key(), node.save_id.to_string(), was_taken)
        };
        let Some((reward, cost)) = call.check(terms) else { return false };
        let moved_key = this.bind().key_in_scene().and_then(|it| it.current());
        let moved_key = moved_key.filter(|_| key.is_some() && id.is_empty());
        let record = adventure.bind().reward_record(&reward);
        let tried = BattleAdventure::attempt(&adventure, call, |it, _| {
            if was_taken {
                return Err(Denial::Done);
            }
            it.give_for(&cost, &reward, key.as_deref())?;
            it.give(&Reward::default(), moved_key.as_deref())?;
            if !id.is_empty() {
                it.report(&id, 1);
            }
            Ok(())
        });
        let Some((outcome, given)) = tried else { return false };
        let mut signals = match (&outcome, me.get()) {
            (Ok(()) | Err(Denial::Done), Some(mut this)) => this.bind_mut().turn(true),
            _ => Signals::default(),
        };
        signals.append(given);
        match &outcome {
            Ok(()) => signals.add(me, "taken", vslice![record]),
            Err(denial) => signals.add(me, "refused", vslice![name(denial.id())]),
        }
        signals.emit();
        outcome.is_ok()
    }

    /// Whether it has been taken.
    #[func]
    fn is_taken(&self) -> bool {
        self.is_taken == Some(true)
    }

    /// Makes it ready to be taken again, unless the save remembers it.
    #[func(gd_self)]
    fn put_back(this: Gd<Self>) {
        if crate::engine::signals::may_emit(CallSite::on(&this, "put_back")) {
            Self::refresh(this, true);
        }
    }

    #[func]
    fn get_adventure(&self) -> Option<Gd<BattleAdventure>> {
        self.chosen.get()
    }

    #[func(rename = _set_adventure)]
    fn set_adventure(&mut self, adventure: Option<Gd<BattleAdventure>>) {
        self.change("adventure", |it| it.chosen = Link::maybe(adventure.as_ref()));
    }

    #[func]
    fn set_taken_by_touch(&mut self, taken_by_touch: bool) {
        self.change("taken_by_touch", |it| it.taken_by_touch = taken_by_touch);
    }

    #[func]
    fn set_radius(&mut self, radius: f32) {
        self.change("radius", |it| it.radius = radius);
    }

    #[func]
    fn set_save_id(&mut self, save_id: StringName) {
        self.change("save_id", |it| it.save_id = save_id);
    }
}

/// After an adventure has entered the tree, or has been loaded.
pub(super) fn refresh_all(is_load: bool) {
    for id in touch::all() {
        if let Ok(it) = Gd::try_from_instance_id(id) {
            BattlePickup::refresh(it, is_load);
        }
    }
}

impl BattlePickup {
    fn change(&mut self, property: &'static str, change: impl FnOnce(&mut Self)) {
        if !CallSite::of(self, property).is_on_right_thread() {
            return;
        }
        change(self);
        if in_editor() {
            unbound(self, |this| crate::engine::index::index(this.upcast()));
        } else if self.is_taken.is_some() && self.base().is_inside_tree() {
            unbound(self, |this| Self::refresh(this, false));
        }
    }

    /// With `comes_back`, one that no save remembers is there again.
    fn refresh(mut this: Gd<Self>, comes_back: bool) {
        let mut node = this.bind_mut();
        node.nearest = Link::default();
        let remembered = node.find_adventure().and_then(|it| node.was_given(&it));
        let is_taken = remembered.unwrap_or(node.is_taken() && !comes_back);
        let signals = node.turn(is_taken);
        drop(node);
        signals.emit();
    }

    fn turn(&mut self, is_taken: bool) -> Signals {
        let (before, mut signals) = (self.is_taken.replace(is_taken), Signals::default());
        let site = self.base().get_parent().filter(|_| self.taken_by_touch && !is_taken);
        let adventure = Link::maybe(self.find_adventure().as_ref());
        touch::wait(self.base().instance_id(), site, adventure, self.radius);
        if before == Some(is_taken) {
            return signals;
        }
        // A parent that the designer has hidden stays so until this has been taken and put back.
        if self.hides_parent && (is_taken || before.is_some()) {
            let parent = Link::maybe(self.base().get_parent().as_ref());
            let show = move |mut parent: Gd<Node>| parent.set("visible", &(!is_taken).to_variant());
            signals.then(move || parent.get().into_iter().for_each(show));
        }
        signals.add(Link::to(&self.to_gd()), "state_changed", vslice![is_taken]);
        signals
    }

    fn find_adventure(&mut self) -> Option<Gd<BattleAdventure>> {
        let known = self.nearest.get().filter(|it| it.is_inside_tree());
        self.chosen.get().or(known).or_else(|| {
            let nearest = BattleAdventure::serving(&self.to_gd().upcast());
            self.nearest = Link::maybe(nearest.as_ref());
            nearest
        })
    }

    pub(super) fn reward(&self) -> Result<Reward, String> {
        let mut reward = reward_from(&self.items, self.experience)?;
        reward.recipes = self.recipes.iter_shared().map(|id| Id::from(id.to_string())).collect();
        Ok(reward)
    }

    fn fix_key(mut this: Gd<Self>) {
        let key = this.bind().key_in_scene();
        if key.is_some() {
            this.bind_mut().found_key = key;
            Self::refresh(this, false);
        }
    }

    /// Copies that a script spawns by themselves are drops. Remembering one would swallow the
    /// reward of the next that falls on the same spot.
    fn key_in_scene(&self) -> Option<SaveKey> {
        self.found_key.clone().or_else(|| {
            let me = self.to_gd().upcast::<Node>();
            let scene = outermost_scene(&me)?;
            (is_main(&scene) || me.get_parent()? != scene).then(|| SaveKey::of(&me))?
        })
    }

    /// What the save knows it by.
    fn key(&self) -> Option<String> {
        let id = Some(self.save_id.to_string()).filter(|id| !id.is_empty());
        id.or_else(|| Some(self.key_in_scene()?.key)).filter(|_| self.once)
    }

    /// None if no save remembers it.
    fn was_given(&self, adventure: &Gd<BattleAdventure>) -> Option<bool> {
        let core = &adventure.bind().core;
        match self.once && self.save_id.is_empty() {
            true => Some(self.key_in_scene()?.was_given(core)),
            false => Some(core.was_given(&self.key()?)),
        }
    }
}
