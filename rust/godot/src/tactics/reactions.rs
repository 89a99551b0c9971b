//! BattleReactions: defences that are chosen at a prompt and rolled with dice.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{Battle, DefenceKind, Error, Fallback, FighterId, Id, Pool, RollSetup};

use super::{TacticsNode, records};
use crate::engine::call::{CallSite, LastError};
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor};
use crate::fighter::BattleFighter;
use crate::inspector::{rules_beside, suggest, suggest_each};
use crate::values::{ids_of, one_of};
use crate::wiring;

const BEST: Id = Id::new_static("best");

/// Lets the fighter beside it answer attacks with a choice that dice settle.
///
/// While an attack on it telegraphs, show [method get_odds] and call [method choose]. A dodge often
/// takes none of the damage and often all, a brace seldom either, and a counter costs mana and can
/// strike back. Repeating a kind of reaction makes it worse. A timed dodge or guard still comes
/// first.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BattleReactions {
    /// Whether the arena's clock stops at each prompt until [method choose] is called.
    #[export]
    #[var(set)]
    stops_clock: bool,
    /// What it does when nothing was chosen: a defence, `best` for the one that takes least on
    /// average, or empty to take the blow.
    #[export]
    #[var(set)]
    fallback: StringName,
    /// Its choices. Empty, they are its build's, or else dodge, brace and counter.
    #[export]
    #[var(set)]
    defences: PackedStringArray,
    fighter: Link<BattleFighter>,
    last_error: LastError,
    base: Base<Node>,
}

#[godot_api]
impl INode for BattleReactions {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            crate::host::follow_siblings(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if in_editor() && property.property_name == "fallback" {
            let (rules, best) = (rules_beside(&self.base()), BEST);
            suggest(property, [&best].into_iter().chain(rules.defences().iter().map(|it| &it.id)));
        } else if in_editor() && property.property_name == "defences" {
            suggest_each(property, rules_beside(&self.base()).defences().iter().map(|it| &it.id));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unknown = self.setup().check(&rules_beside(&self.base())).err();
        self.faults(unknown.map(|fault| format!("{fault}\nMend the Fallback or the Defences.")))
    }
}

#[godot_api]
impl BattleReactions {
    /// An attack on it has begun its telegraph. `prompt` is as in [method get_prompts].
    #[signal]
    fn prompted(prompt: VarDictionary);
    /// A prompt's attack has landed, missed or been interrupted.
    #[signal]
    fn prompt_closed(id: i64);
    /// A choice was refused. The reason is `mana`, `dead`, or `no_target` for no such prompt.
    #[signal]
    fn choice_refused(defence: StringName, reason: StringName);
    /// The dice settled an attack. `result` has `prompt`, `defence`, `kind`, `outcome` (a word for
    /// the player), `share` (of the damage taken), `returned` (the damage dealt back), `penalty`,
    /// `attacker`, `move` and `clash`.
    #[signal]
    fn rolled(result: VarDictionary);
    /// Its beam met the attacker's. It won if it took no damage.
    #[signal]
    fn beams_clashed(attacker: Option<Gd<BattleFighter>>, won: bool);
    /// Its morale changed.
    #[signal]
    fn morale_changed(amount: f64);

    /// The attacks on their way, soonest first: `id`, `attacker`, `move`, `name`, `damage`,
    /// `element`, `flags` (each with `id`, `name` and `text`), `seconds` and `seconds_left` of the
    /// telegraph, and the `choice` so far.
    #[func]
    fn get_prompts(&self) -> Array<VarDictionary> {
        self.look(|it, host| it.prompts().iter().map(|it| records::prompt(it, host)).collect())
    }

    /// Each choice against a prompt: `id`, `name`, `kind`, `mana`, `affordable`, `streak` (its
    /// predictability counter), `penalty`, `edge`, the chances of taking `none` and `all`, and the
    /// shares that it takes (`mean`) and `returns` on average. At 0 the prompt is the soonest that
    /// has no choice yet, and with no prompt the odds are against an attack with no flags. They
    /// allow for its reactions to sooner prompts.
    #[func]
    fn get_odds(&self, #[opt(default = 0)] prompt_id: i64) -> Array<VarDictionary> {
        self.look(|it, _| it.odds_at(serial(prompt_id)).iter().map(records::odds).collect())
    }

    /// Picks a defence against a prompt, and returns whether it was taken. It can be changed until
    /// the blow lands, and is paid for then.
    #[func(gd_self)]
    fn choose(this: Gd<Self>, defence: StringName, #[opt(default = 0)] prompt_id: i64) -> bool {
        let (defence, prompt) = (defence.to_string(), serial(prompt_id));
        Self::act(&this, "choose", |it, id| it.choose_defence(id, &defence, prompt)) == Some(true)
    }

    /// Settles one attack at once, for a game with its own turns. `attacker` is a [BattleFighter]
    /// or null. It returns what `rolled` tells, or nothing if there was no roll.
    #[func(gd_self)]
    fn roll(
        this: Gd<Self>,
        defence: StringName,
        move_id: StringName,
        attacker: Variant,
    ) -> VarDictionary {
        let (defence, attack) = (defence.to_string(), move_id.to_string());
        let settle = |it: &mut Battle, id, by| it.roll_against(id, &defence, &attack, by);
        let roll = Self::aim(&this, "roll", &attacker, settle).flatten();
        let attacker =
            if crate::engine::node::is_freed(&attacker) { Variant::nil() } else { attacker };
        roll.map(|roll| records::roll(&roll, attacker)).unwrap_or_default()
    }

    /// Sets its predictability counters to 0, as at the start of a fight. A long while with no
    /// roll does the same.
    #[func(gd_self)]
    fn forget(this: Gd<Self>) {
        Self::act(&this, "forget", |battle, id| battle.forget_streaks(id));
    }

    /// Whether the clock has stopped for its choice.
    #[func]
    fn is_waiting(&self) -> bool {
        self.look(|it, _| it.is_choosing())
    }

    /// The share of its health that it has lost.
    #[func]
    fn get_fatigue(&self) -> f64 {
        self.look(|it, _| 1.0 - it.amount(Pool::Health) / it.most(Pool::Health))
    }

    /// Its morale.
    #[func]
    fn get_morale(&self) -> f64 {
        self.look(|it, _| it.morale())
    }

    /// The predictability counter of `dodge`, `brace` or `counter`.
    #[func]
    fn get_streak(&self, kind: StringName) -> i64 {
        let kind = one_of("kind", &kind, DefenceKind::ALL, DefenceKind::id);
        let kind = CallSite::of(self, "get_streak").check(kind);
        kind.map_or(0, |kind| self.look(|it, _| it.streak(kind)).into())
    }

    #[func]
    fn set_stops_clock(&mut self, value: bool) {
        self.stops_clock = value;
        wiring::rewire(self);
    }

    #[func]
    fn set_fallback(&mut self, value: StringName) {
        self.fallback = value;
        wiring::rewire(self);
    }

    #[func]
    fn set_defences(&mut self, value: PackedStringArray) {
        self.defences = value;
        wiring::rewire(self);
    }
}

/// An id that no prompt can have stays one that none has.
fn serial(prompt_id: i64) -> Option<u32> {
    (prompt_id != 0).then(|| u32::try_from(prompt_id).unwrap_or(0))
}

impl BattleReactions {
    fn setup(&self) -> RollSetup {
        let mut setup = RollSetup::default();
        setup.stops_clock = self.stops_clock;
        setup.defences = ids_of(&self.defences);
        setup.fallback = match Id::from(self.fallback.to_string()) {
            id if id.is_empty() => Fallback::Nothing,
            id if id == BEST => Fallback::Best,
            id => Fallback::Always(id),
        };
        setup
    }

    pub(super) fn serve(
        &mut self,
        fighter: Link<BattleFighter>,
        battle: &mut Battle,
        id: FighterId,
    ) {
        let served = battle.set_rolls(id, Some(self.setup()));
        let in_fallback =
            matches!(&served, Err(Error::UnknownId { id, .. }) if self.fallback == id.as_str());
        let call = CallSite::of(self, if in_fallback { "fallback" } else { "defences" });
        self.fighter = fighter;
        self.last_error.note(call, served);
    }
}

impl TacticsNode for BattleReactions {
    fn served(&self) -> Link<BattleFighter> {
        self.fighter
    }
}
