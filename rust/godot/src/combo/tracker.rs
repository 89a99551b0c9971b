//! ComboTracker. The string is always a fighter's: a tracker that none feeds has a hidden one.

use std::cell::OnceCell;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use riposte_core::{Book, ComboString, Explanation, Key, Micros, OpenField, Step};

use super::ComboBook;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor, sibling, unbound};
use crate::engine::signals::{Signals, may_emit};
use crate::host::{FighterHandle, Hooks, Nodes, SharedHost};
use crate::values::{key_from, name, name_or_empty, record, steps, text, warnings};
use crate::wiring::{self, Siblings};

/// Strings keys together and finds the combos that they make.
///
/// Beside a [BattleFighter] it is fed by the fighter, which judges the beat and plays the finisher.
/// With a controller of your own, call [method press] and act on [signal finisher_started]. It
/// needs a [ComboBook].
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ComboTracker {
    /// The book to match against. Unset, it is the sibling [ComboBook].
    #[export]
    #[var(get, set)]
    book: PhantomVar<Option<Gd<ComboBook>>>,
    chosen_book: Link<ComboBook>,
    sibling_book: Link<ComboBook>,
    /// A fighter that feeds it keeps the string, since hit-stop and buffering act on it.
    fighter: Link<Node>,
    /// Alone in a battle of its own, whose time passes only while this node processes.
    hidden_fighter: OnceCell<FighterHandle>,
    shared: Option<SharedHost>,
    base: Base<Node>,
}

#[godot_api]
impl INode for ComboTracker {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            match what {
                NodeNotification::ENTER_TREE if !in_editor() => {
                    this.keep_time_by(Some(SharedHost::of(&this.to_gd())));
                }
                NodeNotification::EXIT_TREE => this.keep_time_by(None),
                NodeNotification::UNPARENTED => this.sibling_book = Link::default(),
                _ => {}
            }
            crate::host::follow_siblings(this, what);
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_book =
            "It can't find combos without a book. Add a ComboBook beside it, or set Book.";
        warnings(self.resolved_book().is_none().then_some(no_book))
    }
}

#[godot_api]
impl ComboTracker {
    /// `L`, a light attack.
    #[constant]
    const LIGHT_KEY: i64 = Key::Light as i64;
    /// `H`, a heavy attack.
    #[constant]
    const HEAVY_KEY: i64 = Key::Heavy as i64;
    /// `D`, a dodge.
    #[constant]
    const DODGE_KEY: i64 = Key::Dodge as i64;
    /// `J`, a jump.
    #[constant]
    const JUMP_KEY: i64 = Key::Jump as i64;
    /// `G`, a tap of the guard.
    #[constant]
    const GUARD_KEY: i64 = Key::Guard as i64;

    /// A key joined the string, or it was cleared or ran out.
    #[signal]
    fn string_changed();
    /// A combo was made, and recorded so in the book.
    #[signal]
    fn finisher_started(id: StringName);
    /// A combo's keys were pressed, but it is held back for the longer `held_for`.
    #[signal]
    fn finisher_held(id: StringName, held_for: StringName);

    /// Adds a key to the string, and returns the combo that it makes, or empty. It starts no move:
    /// to play one, use [method BattleFighter.press].
    #[func(gd_self)]
    fn press(this: Gd<Self>, key: i64, #[opt(default = false)] on_beat: bool) -> StringName {
        let call = CallSite::on(&this, "press");
        Self::add_step(
            &this,
            call,
            call.check(key_from(key)).map(|it| Step::from(it).timed(on_beat)),
        )
    }

    /// As [method press], for one step of a pattern, such as `"236L"` or `"up+L"`.
    #[func(gd_self)]
    fn press_input(
        this: Gd<Self>,
        input: GString,
        #[opt(default = false)] on_beat: bool,
    ) -> StringName {
        let call = CallSite::on(&this, "press_input");
        let step = call.check(input.to_string().parse::<Step>());
        Self::add_step(&this, call, step.map(|it| it.timed(it.on_beat || on_beat)))
    }

    /// Empties the string.
    #[func(gd_self)]
    fn break_string(this: Gd<Self>) {
        let call = CallSite::on(&this, "break_string");
        let handle = may_emit(call).then(|| this.bind().handle()).flatten();
        if let Some(handle) = handle {
            handle.call(call, |battle, id| battle.break_string(id));
        }
    }

    /// The string, such as `"L L*"`. A star marks a key that was on the beat.
    #[func]
    fn get_keys(&self) -> GString {
        text(&self.look(|string, _| string.keys().to_string()))
    }

    /// How many keys the string has.
    #[func]
    fn get_length(&self) -> i64 {
        self.look(|string, _| string.keys().len() as i64)
    }

    /// Up to three combos that the string can still become. Each has `id`, `name`, `keys`, `steps`,
    /// `pressed` (how many keys are done) and `holding` (whether a shorter combo waits for it).
    #[func]
    fn get_hints(&self) -> Array<VarDictionary> {
        self.look(|string, book| {
            let describe = |hint: riposte_core::Hint| {
                record! {
                    "id": name(&hint.combo.id),
                    "name": text(&hint.combo.name),
                    "keys": hint.combo.keys.to_string(),
                    "steps": steps(hint.combo.keys),
                    "pressed": hint.pressed as i64,
                    "holding": hint.holding,
                }
            };
            book.hints(string.keys()).into_iter().map(describe).collect()
        })
    }

    /// Why the latest presses did not make a combo, such as "H was 45 ms late". With no id it
    /// explains the nearest miss, or is empty if there was none.
    #[func]
    fn explain(&self, #[opt(default = "")] id: StringName) -> GString {
        text(&self.explanation("explain", &id).map(|it| it.to_string()).unwrap_or_default())
    }

    /// [method explain] in parts: `combo`, `reason`, `text`, and a `template` to translate and
    /// format with `key`, `input`, `ms`, `other`, `level`, `style` and `resource`. Empty if there was no
    /// miss.
    #[func]
    fn get_explanation(&self, #[opt(default = "")] id: StringName) -> VarDictionary {
        let Some(explanation) = self.explanation("get_explanation", &id) else {
            return VarDictionary::new();
        };
        let (reason, template) = explanation.template();
        let mut parts = record! {
            "combo": name(&explanation.combo), "reason": name(reason),
            "text": explanation.to_string(), "template": template,
            "key": "", "input": "", "ms": 0, "other": "", "level": 0, "style": "", "resource": "",
        };
        for (part, value) in explanation.values() {
            let number = value.parse::<i64>().ok().filter(|_| part == "ms" || part == "level");
            parts.set(part, &number.map_or(value.to_variant(), |number| number.to_variant()));
        }
        parts
    }

    #[func]
    fn get_book(&self) -> Option<Gd<ComboBook>> {
        // The editor would save whatever this returns.
        if in_editor() { self.chosen_book.get() } else { self.resolved_book() }
    }

    #[func(rename = _set_book)]
    fn set_book(&mut self, book: Option<Gd<ComboBook>>) {
        if !CallSite::of(self, "book").is_on_right_thread() {
            return;
        }
        self.chosen_book = Link::maybe(book.as_ref());
        wiring::rewire(self);
        let fighter = self.fighter;
        unbound(self, |_| fighter.get().map(wiring::rewire_now));
    }
}

impl ComboTracker {
    fn add_step(this: &Gd<Self>, call: CallSite, step: Option<Step>) -> StringName {
        let no_book = "there is no ComboBook; add one beside this node, or set `book`";
        let made = step.filter(|_| may_emit(call)).and_then(|step| {
            let handle = call.check(this.bind().handle().ok_or(no_book))?;
            handle.call(call, |battle, id| battle.press_string(id, step))?
        });
        name_or_empty(made.as_ref())
    }

    pub fn resolved_book(&self) -> Option<Gd<ComboBook>> {
        let wired = self.shared.is_some();
        let beside = || if wired { self.sibling_book.get() } else { sibling(&self.base()) };
        self.chosen_book.get().or_else(beside)
    }

    pub fn find_book(&mut self, siblings: &Siblings) {
        self.sibling_book = Link::maybe(siblings.first().as_ref());
    }

    pub fn feed_from(&mut self, fighter: Link<Node>) {
        self.fighter = fighter;
    }

    /// A snapshot of its hidden fighter, unless that has no string.
    pub fn snapshot(&self) -> Option<Vec<u8>> {
        self.hidden_fighter
            .get()?
            .view(|it, host| (!it.string()?.keys().is_empty()).then(|| host.battle.snapshot()))?
    }

    pub fn restore(&self, snapshot: Option<&[u8]>) {
        let handle = snapshot.map_or(self.hidden_fighter.get().cloned(), |_| self.hidden_handle());
        let Some(FighterHandle { shared, id }) = handle else { return };
        shared.change_quietly(|host| {
            if snapshot.is_none_or(|bytes| host.battle.restore(bytes).is_err()) {
                _ = host.battle.break_string(id);
            }
            host.battle.take_events();
        });
    }

    pub fn let_time_pass(this: Gd<Self>, time: Micros) {
        let handle = this.bind().hidden_fighter.get().cloned();
        let Some(handle) = handle.filter(|_| crate::engine::node::is_processing(&this)) else {
            return;
        };
        let signals = handle.shared.change_quietly(|host| {
            let events = host.battle.step(time, &mut OpenField).collect();
            Nodes::forward(host, events)
        });
        signals.unwrap_or_default().emit();
    }

    /// Takes its book, which has changed.
    pub fn read_book(this: Gd<Self>) -> Signals {
        let Some(handle) = this.bind().hidden_fighter.get().cloned() else {
            return Signals::default();
        };
        handle.shared.change(|host| ComboBook::hand_to(host, handle.id)).unwrap_or_default().1
    }

    fn keep_time_by(&mut self, shared: Option<SharedHost>) {
        let me = Link::to(&self.to_gd()).cast();
        if let Some(old) = &self.shared {
            old.edit(|host| host.trackers.retain(|&it| it != me));
        }
        for new in shared.iter() {
            new.edit(|host| host.trackers.push(me));
        }
        self.shared = shared;
    }

    /// The fighter that feeds it, or else the hidden one. With no book there is neither.
    fn handle(&self) -> Option<FighterHandle> {
        self.resolved_book()?;
        let me = Link::to(&self.to_gd()).cast();
        let feeds = |it: &FighterHandle| {
            it.shared.read(|host| host.actors[it.id].parts.tracker == me) == Some(true)
        };
        Nodes::handle_of(self.fighter).filter(feeds).or_else(|| self.hidden_handle())
    }

    fn hidden_handle(&self) -> Option<FighterHandle> {
        let (mut book, me) = (self.resolved_book()?, Link::to(&self.to_gd()).cast());
        let handle = self.hidden_fighter.get_or_init(FighterHandle::alone).clone();
        handle.shared.change_quietly(|host| {
            let (actor, link) = (&mut host.actors[handle.id], Link::to(&book).cast());
            actor.parts.tracker = me;
            if std::mem::replace(&mut actor.parts.book, link) != link {
                book.bind_mut().add_reader(me);
            }
            ComboBook::hand_to(host, handle.id);
        })?;
        Some(handle)
    }

    fn look<T: Default>(&self, look: impl FnOnce(&ComboString, &Book) -> T) -> T {
        let handle =
            CallSite::of(self, "get").is_on_right_thread().then(|| self.handle()).flatten();
        let seen =
            handle.and_then(|handle| handle.view(|it, _| Some(look(it.string()?, it.book()?)))?);
        seen.unwrap_or_default()
    }

    fn explanation(&self, method: &'static str, id: &StringName) -> Option<Explanation> {
        self.look(|string, book| match id.is_empty() {
            true => string.explain_nearest_miss(book),
            false => CallSite::of(self, method).check(string.explain(book, &id.to_string())),
        })
    }
}
