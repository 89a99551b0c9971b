//! BattleEffects: applies effects for scripts, and signals those of its arena.

use godot::classes::ClassDb;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::Error;

use crate::data::DataFile;
use crate::engine::call::CallSite;
use crate::engine::lifetime::{Hold, notified};
use crate::engine::node::{Link, in_editor};
use crate::engine::signals::{Signals, may_emit};
use crate::fighter::BattleFighter;
use crate::host::{FighterHandle, SharedHost};
use crate::values::{name, record, text, warnings};

/// Reports the effects in its arena, and sets them off from a script.
///
/// Finishers set off their effects with or without this node. Add one to an arena to give them
/// lights and sounds, or to apply them from a trap or a spell of your own.
///
/// Its script holds the functions that your data names with `Script`. A part is given the attacker,
/// the target and the hit's damage. A condition is given the wearer and the foe, and returns a bool.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleEffects {
    /// A RON file with more effects for [method apply]. Empty uses the project's data and the
    /// fighters' own.
    #[export(file = "*.ron")]
    #[var(get, set)]
    effects_path: PhantomVar<GString>,
    /// Ids of effects that exist only in your scripts. Applying one just emits
    /// [signal effect_started].
    #[export]
    custom_effects: Array<StringName>,
    data: DataFile,
    shared: SharedHost,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleEffects {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| match what {
            NodeNotification::ENTER_TREE if !in_editor() => {
                this.listen_to(SharedHost::of(&this.to_gd()))
            }
            NodeNotification::EXIT_TREE if !in_editor() => this.listen_to(SharedHost::default()),
            _ => {}
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let rules = match self.data.fresh() {
            Ok(rules) => rules,
            Err(fault) => return warnings([fault]),
        };
        let scene = self.base().get_owner().unwrap_or_else(|| self.to_gd().upcast());
        let mut all = crate::engine::index::of_class(&scene, "BattleEffects");
        all.push(self.to_gd().upcast());
        let lacking = rules.effects().iter().flat_map(|effect| {
            let names =
                effect.scripts().filter(|name| !all.iter().any(|it| has_function(it, name)));
            names.map(|name| {
                format!(
                    "The effect \"{}\" calls `{name}`.\nAdd that function to this node's script.",
                    effect.id
                )
            })
        });
        warnings(lacking)
    }
}

#[godot_api]
impl BattleEffects {
    /// An effect began, or a lasting one was renewed. `attacker` may be null.
    #[signal]
    fn effect_started(
        effect: StringName,
        attacker: Option<Gd<BattleFighter>>,
        target: Gd<BattleFighter>,
    );
    /// A lasting effect took health.
    #[signal]
    fn effect_ticked(effect: StringName, target: Gd<BattleFighter>, amount: f64);
    /// A lasting effect ended: its time ran out, it was removed, or its target died or left.
    #[signal]
    fn effect_ended(effect: StringName, target: Gd<BattleFighter>);
    /// An effect reached from its target to another fighter.
    #[signal]
    fn effect_spread(effect: StringName, from: Gd<BattleFighter>, to: Gd<BattleFighter>);

    /// Sets an effect off as a blow of `blow_damage` would, without the blow. `attacker` and
    /// `target` are [BattleFighter]s, and `attacker` may be null.
    #[func(gd_self)]
    fn apply(
        this: Gd<Self>,
        effect: StringName,
        attacker: Variant,
        target: Variant,
        blow_damage: f64,
    ) {
        let call = CallSite::on(&this, "apply");
        let Some(handle) = Self::reach(&this, call, &target) else { return };
        let Some(by) = BattleFighter::attacker_in(&handle, call, &attacker) else { return };
        if this.bind().custom_effects.contains(&effect) {
            let amount = Error::check_range("the blow's damage", blow_damage, 0.0..=f64::MAX);
            let mut signals = Signals::default();
            let listeners = handle.shared.read(|host| host.effects.clone()).unwrap_or_default();
            listeners.into_iter().for_each(|it| {
                signals.add(it, "effect_started", vslice![effect, attacker, target])
            });
            if call.check(amount).is_some() && may_emit(call) {
                signals.emit();
            }
            return;
        }
        let own =
            Some(this.bind()).filter(|it| !it.data.path.is_empty()).map(|it| it.data.rules.clone());
        handle.shared.call(call, |host| {
            let effect = effect.to_string();
            let owner = host.battle.fighter(by.unwrap_or(handle.id))?.rules();
            // Only an effect that spreads needs to know where everyone else is.
            match own.as_deref().unwrap_or(owner).effect(&effect).is_ok_and(|it| it.radius() == 0.0)
            {
                true => by.into_iter().chain([handle.id]).for_each(|id| host.read_body(id)),
                false => host.read_bodies(),
            }
            host.ask_for_stat_listeners(handle.id);
            host.battle.apply_effect(own.as_ref(), &effect, by, handle.id, blow_damage)
        });
    }

    /// Ends a lasting effect on a [BattleFighter] early.
    #[func(gd_self)]
    fn remove(this: Gd<Self>, effect: StringName, target: Variant) {
        let call = CallSite::on(&this, "remove");
        if let Some(handle) = Self::reach(&this, call, &target) {
            handle.call(call, |battle, id| battle.remove_effect(&effect.to_string(), id));
        }
    }

    /// Whether a lasting effect is on a [BattleFighter].
    #[func]
    fn has_effect(&self, effect: StringName, target: Variant) -> bool {
        self.time_left(CallSite::of(self, "has_effect"), &effect, &target).is_some()
    }

    /// The seconds that an effect has left on a [BattleFighter], or 0.
    #[func]
    fn get_time_left(&self, effect: StringName, target: Variant) -> f64 {
        self.time_left(CallSite::of(self, "get_time_left"), &effect, &target).unwrap_or_default()
    }

    /// How many stacks of a lasting effect a [BattleFighter] has, or 0.
    #[func]
    fn get_stacks(&self, effect: StringName, target: Variant) -> i64 {
        let call = CallSite::of(self, "get_stacks");
        let handle = self
            .time_left(call, &effect, &target)
            .and_then(|_| BattleFighter::handle_of(call, "target", &target));
        handle.and_then(|it| it.view(|it, _| it.stacks(&effect.to_string()))).unwrap_or(0).into()
    }

    /// The lasting effects on a [BattleFighter].
    #[func]
    fn get_effects(&self, target: Variant) -> Array<StringName> {
        let handle = BattleFighter::handle_of(CallSite::of(self, "get_effects"), "target", &target);
        handle
            .and_then(|handle| handle.view(|it, _| it.effects().map(|(id, _)| name(id)).collect()))
            .unwrap_or_default()
    }

    /// An effect's `id`, `name`, `seconds` (0 if instant) and `radius` in metres (0 if it has none).
    #[func]
    fn get_effect(&self, effect: StringName) -> VarDictionary {
        let describe = |label: &str, seconds: f64, radius: f32| {
            record! { "id": effect, "name": text(label), "seconds": seconds, "radius": radius }
        };
        if self.custom_effects.contains(&effect) {
            return describe(&effect.to_string().to_uppercase(), 0.0, 0.0);
        }
        let found = self.shared.read(|host| {
            let id = effect.to_string();
            let found = host.battle.find_effect(&id).or_else(|_| self.data.rules.effect(&id));
            found.map(|it| describe(&it.name, it.lasts.seconds(), it.radius()))
        });
        found.and_then(|found| CallSite::of(self, "get_effect").check(found)).unwrap_or_default()
    }

    #[func]
    fn get_effects_path(&self) -> GString {
        self.data.path.clone()
    }

    #[func]
    fn set_effects_path(&mut self, path: GString) {
        let call = CallSite::of(self, "effects_path");
        if !call.is_on_right_thread() {
            return;
        }
        self.data.load(path, call);
        self.listen_to(self.shared.clone());
        self.base_mut().update_configuration_warnings();
    }
}

impl BattleEffects {
    fn listen_to(&mut self, shared: SharedHost) {
        let me = Link::to(&self.to_gd()).cast();
        self.shared.edit(|host| host.effects.retain(|&it| it != me && it.get().is_some()));
        shared.edit(|host| {
            host.effects.push(me);
            host.faulty_scripts.clear();
            host.battle.learn(&self.data.rules);
        });
        self.shared = shared;
    }

    /// The target's handle. Outside the tree this node follows whichever fighter it is used on.
    fn reach(this: &Gd<Self>, call: CallSite, target: &Variant) -> Option<FighterHandle> {
        call.is_on_right_thread().then_some(())?;
        let handle = BattleFighter::handle_of(call, "target", target)?;
        if !this.is_inside_tree() {
            this.clone().bind_mut().listen_to(handle.shared.clone());
        }
        let near = this.bind().shared == handle.shared;
        call.check(near.then_some(handle).ok_or("the target is not in this node's arena"))
    }

    fn time_left(&self, call: CallSite, effect: &StringName, target: &Variant) -> Option<f64> {
        let (handle, id) = (BattleFighter::handle_of(call, "target", target)?, effect.to_string());
        let left = handle.view(|fighter, host| {
            if !self.custom_effects.contains(effect) {
                host.battle.find_effect(&id).or_else(|_| self.data.rules.effect(&id))?;
            }
            Ok::<_, Error>(
                fighter
                    .effects()
                    .find(|(running, _)| **running == id)
                    .map(|(_, left)| left.seconds()),
            )
        });
        call.check(left?)?
    }
}

fn has_function(node: &Gd<Node>, function: &str) -> bool {
    let mut scripts = std::iter::successors(node.get_script(), |it| it.get_base_script());
    scripts.any(|script| {
        let methods = script.get_script_method_list();
        methods.iter_shared().any(|it| it.get_or_nil("name").to_string() == function)
    })
}

/// Calls a function that the data names, in the first BattleEffects of an arena whose script has it.
/// A fault is logged once, since a condition is asked at every step.
pub fn call_script(shared: &SharedHost, function: &str, arguments: &[Variant]) -> Variant {
    let nodes = shared.read(|host| host.effects.clone()).unwrap_or_default();
    let is_scripted = !ClassDb::singleton().class_has_method("BattleEffects", function);
    let found =
        nodes.into_iter().filter_map(Link::get).find(|it| is_scripted && it.has_method(function));
    let result = match found {
        Some(mut node) => {
            let _held = Hold::on(node.instance_id());
            let called = node.try_call(function, arguments);
            let wanted =
                if arguments.len() == 2 { "wearer, foe" } else { "attacker, target, damage" };
            called.map_err(|_| format!("it must take ({wanted})"))
        }
        None => Err("no BattleEffects in the arena has a script with that function".to_owned()),
    };
    result.unwrap_or_else(|cause| {
        if shared.change_quietly(|host| host.faulty_scripts.insert(function.into())) == Some(true) {
            godot_error!("An effect calls Script(\"{function}\"), but {cause}");
        }
        Variant::nil()
    })
}
