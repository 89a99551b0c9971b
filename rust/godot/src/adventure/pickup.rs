use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{Denial, Id, Reward};

use super::BattleAdventure;
use super::rewards::reward_from;
use crate::arena::BattleArena;
use crate::call::Call;
use crate::node::{Link, in_editor, outermost_scene, unbound};
use crate::signals::Signals;
use crate::space::placement;
use crate::values::{LooseDictionary, name};

thread_local! {
    static IN_TREE: RefCell<BTreeSet<InstanceId>> = const { RefCell::new(BTreeSet::new()) };
}

/// Makes its parent, a `Node2D` or a `Node3D`, something to pick up: a herb, a chest, a page of
/// lore, or a place to reach.
///
/// It gives its reward to a `BattleAdventure`, which remembers that in the save.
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
    /// Whether the player takes it by coming near. If not, connect something to `take`.
    #[export_group(name = "Taking")]
    #[export]
    #[init(val = true)]
    taken_by_touch: bool,
    /// How near the player's origin must come to the parent's.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = 0.8)]
    radius: f32,
    /// Whether the parent is hidden while this is taken.
    #[export]
    #[init(val = true)]
    hides_parent: bool,
    /// Whether it stays taken for good. If not, it is back after `put_back` or a load, and when
    /// its scene is next opened.
    #[export]
    #[init(val = true)]
    once: bool,
    /// What the save knows it by, and what is reported to the objectives when it is taken. Empty,
    /// the save knows it by its path in its scene. One that a script spawns needs an id to be
    /// remembered.
    #[export]
    save_id: StringName,
    /// Who gets the reward. Unset, it is the nearest in the tree.
    #[export]
    #[var(get, set)]
    adventure: PhantomVar<Option<Gd<BattleAdventure>>>,
    pub(super) chosen: Link<BattleAdventure>,
    nearest: Link<BattleAdventure>,
    /// `None` until it has looked.
    is_taken: Option<bool>,
    is_touched: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattlePickup {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::POST_ENTER_TREE if !in_editor() => {
                IN_TREE.with_borrow_mut(|all| all.insert(self.base().instance_id()));

                self.base_mut().set_physics_process_internal(true);
                unbound(self, |this| Self::refresh(this, false));
            }
            NodeNotification::EXIT_TREE => {
                IN_TREE.with_borrow_mut(|all| all.remove(&self.base().instance_id()));
            }
            NodeNotification::INTERNAL_PHYSICS_PROCESS
                if self.taken_by_touch && !self.is_taken() =>
            {
                let is_touched = self.is_player_near().unwrap_or(false);
                if !std::mem::replace(&mut self.is_touched, is_touched) && is_touched {
                    unbound(self, Self::take);
                }
            }
            _ => {}
        }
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
    /// It gave its reward, which is as in `BattleAdventure.rewarded`.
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
        let (call, me) = (Call::on(&this, "take"), Link::to(&this));
        let nobody = "there is no BattleAdventure in the tree to give the reward to";
        let found = this.bind_mut().find_adventure();
        let Some(adventure) = call.check(found.ok_or(nobody)) else { return false };
        let (terms, key, id, was_taken) = {
            let node = this.bind();
            let terms = node.reward().and_then(|it| Ok((it, reward_from(&node.cost, 0)?.items)));
            (terms, node.key(), node.save_id.to_string(), node.is_taken())
        };
        let Some((reward, cost)) = call.check(terms) else { return false };
        let record = adventure.bind().reward_record(&reward);
        let tried = BattleAdventure::attempt(&adventure, call, |it, _| {
            if was_taken {
                return Err(Denial::Done);
            }
            it.give_for(&cost, &reward, key.as_deref())?;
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
        if crate::signals::may_emit(Call::on(&this, "put_back")) {
            Self::refresh(this, true);
        }
    }

    #[func]
    fn get_adventure(&self) -> Option<Gd<BattleAdventure>> {
        self.chosen.get()
    }

    #[func]
    fn set_adventure(&mut self, adventure: Option<Gd<BattleAdventure>>) {
        self.chosen = Link::maybe(adventure.as_ref());
        if self.is_taken.is_some() {
            unbound(self, |this| Self::refresh(this, false));
        }
    }
}

/// After an adventure has entered the tree, or has been loaded.
pub(super) fn refresh_all(is_load: bool) {
    for id in IN_TREE.with_borrow(Clone::clone) {
        Gd::try_from_instance_id(id).into_iter().for_each(|it| BattlePickup::refresh(it, is_load));
    }
}

impl BattlePickup {
    /// With `comes_back`, one that no save remembers is there again.
    fn refresh(mut this: Gd<Self>, comes_back: bool) {
        let mut node = this.bind_mut();
        node.nearest = Link::default();
        let remembered = node.find_adventure().zip(node.key());
        let is_taken = match remembered {
            Some((adventure, key)) => adventure.bind().core.was_given(&key),
            None => node.is_taken() && !comes_back,
        };
        let signals = node.turn(is_taken);
        drop(node);
        signals.emit();
    }

    fn turn(&mut self, is_taken: bool) -> Signals {
        let (before, mut signals) = (self.is_taken.replace(is_taken), Signals::default());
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

    /// What the save knows it by. Copies that a script spawns have nothing to tell them apart, and
    /// remembering one would swallow the rewards of the rest.
    fn key(&self) -> Option<String> {
        if !self.once || !self.save_id.is_empty() {
            return self.once.then(|| self.save_id.to_string());
        }
        let me = self.to_gd().upcast::<Node>();
        let scene = outermost_scene(&me)?;
        let is_main = scene.get_parent().is_some_and(|it| it.is_class("Viewport"));
        let path = match (is_main, me.get_parent()? == scene) {
            (true, _) => scene.get_path_to(&me),
            (false, false) if me.is_inside_tree() => me.get_path(),
            (false, _) => return None,
        };
        Some(format!("{}:{path}", scene.get_scene_file_path()))
    }

    fn is_player_near(&mut self) -> Option<bool> {
        let adventure = self.find_adventure()?;
        let (body, site) = (adventure.bind().body()?, self.base().get_parent()?);
        let scale = BattleArena::stage_above(&body).read(|floor| floor.pixels_per_meter)?;
        let meters = placement(&site, scale)?.0.distance(placement(&body, scale)?.0);
        Some(meters <= self.radius && adventure.bind().hero_health() != Some(0.0))
    }
}
