//! What a BattleFighter can be told to do.

use godot::prelude::*;
use riposte_core::{Battle, Error, FighterId, Step};

use super::BattleFighter;
use crate::combo::ComboBook;
use crate::engine::call::CallSite;
use crate::host::Host;
use crate::values::key_from;

#[godot_api(secondary)]
impl BattleFighter {
    /// Presses one of [ComboTracker]'s keys, or one from [method ComboBook.get_key]. The fighter judges the beat, feeds its tracker, and
    /// starts or buffers the move. It returns whether it did. A heavy attack charges, and the guard
    /// stays up, until [method release].
    #[func(gd_self)]
    pub fn press(this: Gd<Self>, key: i64) -> bool {
        let key = CallSite::on(&this, "press").check(key_from(key));
        key.and_then(|key| Self::act(&this, "press", |battle, id| battle.press(id, key)))
            .unwrap_or(false)
    }

    /// Lets a key go.
    #[func(gd_self)]
    pub fn release(this: Gd<Self>, key: i64) {
        let key = CallSite::on(&this, "release").check(key_from(key));
        key.and_then(|key| Self::act(&this, "release", |battle, id| battle.release(id, key)));
    }

    /// Presses a key and lets it go at once.
    #[func(gd_self)]
    fn tap(this: Gd<Self>, key: i64) -> bool {
        let Some(key) = CallSite::on(&this, "tap").check(key_from(key)) else { return false };
        let tapped = Self::act(&this, "tap", |battle, id| {
            let taken = battle.press(id, key)?;
            battle.release(id, key).map(|()| taken)
        });
        tapped.unwrap_or(false)
    }

    /// Taps one step of a pattern, such as `"236L"`, `"up+L"` or `"L+H"`, whatever the stick has
    /// done. It returns whether a move was started or buffered.
    #[func(gd_self)]
    fn press_input(this: Gd<Self>, input: GString) -> bool {
        let tapped = Self::act(&this, "press_input", |battle, id| {
            let step: Step = input.to_string().parse()?;
            let taken = battle.press_step(id, step)?;
            step.keys().try_for_each(|key| battle.release(id, key)).map(|()| taken)
        });
        tapped.unwrap_or(false)
    }

    /// Casts one of [method get_specials], from 0, and returns whether it was started or buffered.
    #[func(gd_self)]
    pub fn use_special(this: Gd<Self>, slot: i64) -> bool {
        let used = Self::act(&this, "use_special", |battle, id| {
            Error::check_range("a special's slot", slot as f64, 0.0..=255.0)?;
            battle.use_special(id, slot as usize)
        });
        used.unwrap_or(false)
    }

    /// Starts any move in its data, such as `bow_shot` or `bomb_throw`, as a key starts an attack.
    /// It returns whether the move was started or buffered. Spend ammunition on
    /// [signal move_activated].
    #[func(gd_self)]
    fn use_move(this: Gd<Self>, move_id: StringName) -> bool {
        Self::act(&this, "use_move", |battle, id| battle.use_move(id, &move_id.to_string()))
            .unwrap_or(false)
    }

    /// Draws the style's next weapon, such as the spear after the axe.
    #[func(gd_self)]
    fn next_weapon(this: Gd<Self>) {
        Self::ready_handle(&this);
        let next = this.bind().with_weapon(|weapon, book| {
            let weapons = &book.rules().style(book.style()).ok()?.weapons;
            let place = weapons.iter().position(|id| *id == weapon.id)?;
            Some(weapons[(place + 1) % weapons.len()].clone())
        });
        if let Some(next) = next {
            Self::draw(this.clone(), &next);
        }
    }

    /// Takes a plain blow, which costs as much poise as health. A dodge avoids it, and a guard
    /// stops it if `attacker`, a [BattleFighter] or null, is in front.
    #[func(gd_self)]
    fn take_hit(this: Gd<Self>, damage: f64, attacker: Variant) {
        let (call, handle) = (CallSite::on(&this, "take_hit"), Self::ready_handle(&this));
        let Some(attacker) = Self::attacker_in(&handle, call, &attacker) else { return };
        handle.shared.call(call, |host| {
            host.read_sides(handle.id, attacker);
            host.battle.take_hit(handle.id, damage, attacker)
        });
    }

    /// Takes one hit of a move from its data, with the move's weight, knockback, element and
    /// effect, and the stats of `attacker`, a [BattleFighter] or null. Use it for a hit that your own
    /// script has found, such as from an [Area3D]. It can be dodged, and guarded if `attacker` is in
    /// front. Like any attack, it spares the attacker and its allies.
    #[func(gd_self)]
    fn take_move(this: Gd<Self>, move_id: StringName, attacker: Variant) {
        let (call, handle) = (CallSite::on(&this, "take_move"), Self::ready_handle(&this));
        let Some(attacker) = Self::attacker_in(&handle, call, &attacker) else { return };
        handle.shared.call(call, |host| {
            host.read_sides(handle.id, attacker);
            host.battle.take_move(handle.id, &move_id.to_string(), attacker)
        });
    }

    /// Restores health, if it is alive.
    #[func(gd_self)]
    fn heal(this: Gd<Self>, amount: f64) {
        Self::act(&this, "heal", |battle, id| battle.heal(id, amount));
    }

    /// Makes it as new, dead or not: full pools, no effects, and its first phase.
    #[func(gd_self)]
    fn revive(this: Gd<Self>) {
        Self::act(&this, "revive", |battle, id| battle.revive(id));
    }
}

impl BattleFighter {
    pub(super) fn act<T>(
        this: &Gd<Self>,
        member: &'static str,
        work: impl FnOnce(&mut Battle, FighterId) -> Result<T, Error>,
    ) -> Option<T> {
        Self::ready_handle(this).call(CallSite::on(this, member), work)
    }

    pub(super) fn set_style_to(this: Gd<Self>, style: &str) {
        if let Some(book) = Self::ready_handle(&this).book().get_as() {
            return ComboBook::set_style_to(book, style);
        }
        let mut book = this.bind().with_book(|book| Some(book.clone())).unwrap_or_default();
        Self::act(&this, "style", |battle, id| {
            book.set_style(style)?;
            battle.set_book(id, &book, false)
        });
    }

    /// Takes up a style, or draws its next weapon if it is in hand and has several.
    pub fn take_up(this: Gd<Self>, style: &str) {
        let weapons = this.bind().with_book(|book| {
            Some(book.rules().style(style).ok().filter(|it| it.id == *book.style())?.weapons.len())
        });
        match weapons {
            None => Self::set_style_to(this, style),
            Some(2..) => Self::next_weapon(this),
            Some(_) => {}
        }
    }

    pub(super) fn draw(this: Gd<Self>, weapon: &str) {
        Self::act(&this, "weapon", |battle, id| battle.set_weapon(id, weapon));
    }
}

impl Host {
    /// Between steps, a script may have moved either side of a hit, or connected to it.
    fn read_sides(&mut self, target: FighterId, attacker: Option<FighterId>) {
        for id in attacker.into_iter().chain([target]) {
            self.read_body(id);
            self.ask_for_stat_listeners(id);
        }
    }
}
