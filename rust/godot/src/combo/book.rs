//! ComboBook's properties and signals, and handing the book to those who use it.

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use riposte_core::{Book, Error, FighterId, HoldPolicy, Milestone};

use crate::data::DataFile;
use crate::engine::call::CallSite;
use crate::engine::lifetime::notified;
use crate::engine::node::{Link, in_editor, unbound};
use crate::engine::signals::{Signals, may_emit};
use crate::host::{Hooks, Host, Nodes, Role};
use crate::inspector::suggest;
use crate::values::{name, name_or_empty, optional_id, warnings};

/// A player's combos, levels and mastery.
///
/// It holds the catalog, knows which combos the levels allow, and saves the progress. A
/// [ComboTracker] matches keys against it, and a [BattleFighter] takes its style from it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ComboBook {
    /// A RON file with your own combos, moves, styles or tuning. Empty uses the project's data. If
    /// the file has a fault, the data before it stays in use and [method get_errors] has the cause.
    #[export(file = "*.ron")]
    #[var(get, set)]
    catalog_path: PhantomVar<GString>,
    /// The style in use. Changing it clears the string.
    #[export]
    #[var(get, set)]
    style: PhantomVar<StringName>,
    /// The one style whose master combos can be learned. Empty means none.
    #[export]
    #[var(get, set)]
    specialty: PhantomVar<StringName>,
    /// What becomes of a finished combo whose keys also begin a longer one.
    #[export(enum = (Hold_Back = 0, Fire_And_Continue = 1))]
    #[var(get, set)]
    hold_policy: PhantomVar<i64>,
    #[init(val = Book::new(crate::data::project_rules()))]
    pub(super) book: Book,
    data: DataFile,
    pub(super) errors: Vec<String>,
    /// A style and a specialty as typed in the editor, which keeps them even while they are wrong.
    typed: [Option<StringName>; 2],
    /// The fighters and trackers that use it.
    pub(super) readers: Vec<Link<Node>>,
    /// The frame in which it was made, or last entered the tree.
    #[init(val = Engine::singleton().get_process_frames())]
    pub(super) first_frame: u64,
    pub(super) save_hooks: Vec<super::SaveHook>,
    /// The frame in which an adventure left the tree with it, unless a load has come since.
    pub adventure_left_in: Option<u64>,
    /// Its own progress, while it shows that of another peer's player.
    pub(super) set_aside: Option<Book>,
    base: Base<Node>,
}

#[godot_api]
impl INode for ComboBook {
    fn on_notification(&mut self, what: NodeNotification) {
        notified(self, what, |this| {
            if what == NodeNotification::ENTER_TREE {
                this.first_frame = Engine::singleton().get_process_frames();
            }
            crate::host::follow_siblings(this, what);
        });
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "style" || property.property_name == "specialty" {
            suggest(property, self.book.rules().styles().iter().map(|style| &style.id));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let rules = match self.data.fresh() {
            Ok(rules) => rules,
            Err(fault) => return warnings([fault]),
        };
        let chosen =
            [self.get_style(), self.get_specialty()].into_iter().filter(|it| !it.is_empty());
        let mend = "Pick a style from the list, or set Catalog Path to a file that has it.";
        let faults = chosen.filter_map(|style| rules.style(&style.to_string()).err());
        warnings(faults.map(|fault| format!("{fault}\n{mend}")))
    }
}

#[godot_api]
impl ComboBook {
    /// It doesn't fire, so that the longer combo can be made.
    #[constant]
    const HOLD_BACK: i64 = 0;
    /// It fires, and the string goes on.
    #[constant]
    const FIRE_AND_CONTINUE: i64 = 1;

    /// A level or the specialty has made a combo known. Loading a save doesn't emit it.
    #[signal]
    fn combo_learned(id: StringName);
    /// A combo has reached a rank.
    #[signal]
    fn ranked_up(id: StringName, rank: i64);
    /// An enemy has used this form on its fighter for the first time.
    #[signal]
    fn form_met(id: StringName);
    /// A style has reached a level.
    #[signal]
    fn leveled_up(style: StringName, level: i64);
    /// Another style is in use.
    #[signal]
    fn style_changed(style: StringName);
    /// Something that a save holds, or the catalog, has changed.
    #[signal]
    fn progress_changed();

    /// Puts a style at the start of a level, from 1.
    #[func(gd_self)]
    fn set_level(this: Gd<Self>, style: StringName, level: i64) {
        Self::change(this, "set_level", |book| book.set_level(&style.to_string(), level));
    }

    /// Adds experience to a style. A [BattleFighter] does this for its hits and kills.
    #[func(gd_self)]
    fn add_experience(this: Gd<Self>, style: StringName, amount: i64) {
        Self::change(this, "add_experience", |book| {
            Error::check_range("experience", amount as f64, 0.0..=u32::MAX.into())?;
            book.add_experience(&style.to_string(), amount as u32)
        });
    }

    /// Gives a combo the mastery for being made. A [ComboTracker] does this by itself.
    #[func(gd_self)]
    fn record_made(this: Gd<Self>, id: StringName) {
        Self::change(this, "record_made", |book| book.record_made(&id.to_string()));
    }

    /// Gives a combo the mastery for landing. Call it once for a finisher, if your game makes its
    /// own hits. A [BattleFighter] does this by itself.
    #[func(gd_self)]
    fn record_landed(this: Gd<Self>, id: StringName) {
        Self::change(this, "record_landed", |book| book.record_landed(&id.to_string()));
    }

    /// Forgets all experience and mastery, and the rest of what a save holds, such as a
    /// [BattleAdventure]. The style and the specialty go back to those that were set in the scene,
    /// or before the book was added to the tree.
    #[func(gd_self)]
    fn reset_progress(this: Gd<Self>) {
        if may_emit(CallSite::on(&this, "reset_progress")) {
            let reset = Self::replace(this, |book| silently(|| book.reset_progress()).map(drop));
            if let Ok(signals) = reset {
                signals.emit();
            }
        }
    }

    /// Why the last catalog or save could not be read or written. Empty if it could.
    #[func]
    fn get_errors(&self) -> PackedStringArray {
        warnings(self.data.fault.iter().chain(&self.errors))
    }

    #[func]
    fn get_catalog_path(&self) -> GString {
        self.data.path.clone()
    }

    #[func]
    fn set_catalog_path(&mut self, path: GString) {
        let call = CallSite::of(self, "catalog_path");
        if call.is_on_right_thread() && self.data.load(path, call) {
            let rules = self.data.rules.clone();
            self.set("catalog_path", |book| silently(|| book.set_rules(rules)));
        }
        if in_editor() {
            self.base_mut().notify_property_list_changed();
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn get_style(&self) -> StringName {
        self.typed[0].clone().unwrap_or_else(|| name(self.book.style()))
    }

    #[func]
    fn set_style(&mut self, style: StringName) {
        if in_editor() {
            self.typed[0] = Some(style);
            return self.base_mut().update_configuration_warnings();
        }
        let is_start = !self.base().is_node_ready();
        self.set("style", |book| {
            book.set_style(&style.to_string())?;
            is_start.then(|| book.keep_style_as_start());
            Ok(Vec::new())
        });
    }

    #[func]
    fn get_specialty(&self) -> StringName {
        self.typed[1].clone().unwrap_or_else(|| name_or_empty(self.book.specialty()))
    }

    #[func]
    fn set_specialty(&mut self, style: StringName) {
        if in_editor() {
            self.typed[1] = Some(style);
            return self.base_mut().update_configuration_warnings();
        }
        let (style, is_start) = (optional_id(&style), !self.base().is_node_ready());
        self.set("specialty", |book| {
            let learned = book.set_specialty(style.as_deref())?;
            is_start.then(|| book.keep_specialty_as_start());
            Ok(learned)
        });
    }

    #[func]
    fn get_hold_policy(&self) -> i64 {
        self.book.hold_policy() as i64
    }

    #[func]
    fn set_hold_policy(&mut self, policy: i64) {
        let policy = match policy {
            Self::HOLD_BACK => HoldPolicy::HoldBack,
            Self::FIRE_AND_CONTINUE => HoldPolicy::FireAndContinue,
            _ => {
                return CallSite::of(self, "hold_policy")
                    .fail(format!("{policy} is neither HOLD_BACK nor FIRE_AND_CONTINUE"));
            }
        };
        self.set("hold_policy", |book| silently(|| book.set_hold_policy(policy)));
    }
}

type Written = Result<Vec<Milestone>, Error>;

/// A change that has no milestones.
fn silently(change: impl FnOnce()) -> Written {
    change();
    Ok(Vec::new())
}

impl ComboBook {
    pub fn core(&self) -> &Book {
        &self.book
    }

    pub fn readers(&self) -> &[Link<Node>] {
        &self.readers
    }

    pub fn add_reader(&mut self, reader: Link<Node>) {
        self.readers.retain(|&it| it != reader && it.get().is_some());
        self.readers.push(reader);
    }

    pub fn set_style_to(this: Gd<Self>, style: &str) {
        Self::change(this, "style", |book| book.set_style(style).map(|()| Vec::new()));
    }

    /// Gives a fighter its book, unless it has that already. Says whether it did.
    pub fn hand_to(host: &mut Host, id: FighterId) -> bool {
        let (Some(actor), Ok(fighter)) = (host.actors.get(id), host.battle.fighter(id)) else {
            return false;
        };
        let node = actor.parts.book.get_as::<Self>();
        let makes_combos = node.is_some() && actor.parts.tracker.get().is_some();
        let mut book =
            node.as_ref().map(|it| it.bind().book.clone()).or_else(|| fighter.book().cloned());
        match host.role() {
            // One that the server has yet to tell of needs its own data meanwhile.
            Some(Role::Client(client)) if client.is_bound(id) => {
                let (client, battle) = (host.sync.client(), &mut host.battle);
                book.iter().for_each(|it| battle.learn(it.rules()));
                client
                    .zip(node.and(book))
                    .into_iter()
                    .for_each(|(it, book)| it.offer_book(battle, id, &book));
                return false;
            }
            // The node brings only the data.
            Some(Role::Server(server)) if server.has_own_book(id) => {
                for (book, theirs) in book.iter_mut().zip(fighter.book()) {
                    book.take_progress_of(theirs);
                    book.set_hold_policy(theirs.hold_policy());
                }
            }
            _ => {}
        }
        let Some(book) = book.filter(|it| !fighter.has_book(it, makes_combos)) else {
            return false;
        };
        host.battle.set_book(id, &book, makes_combos).is_ok()
    }

    /// Takes the progress that a battle has written.
    pub fn adopt(this: Gd<Self>, written: &Book, milestones: Vec<Milestone>) -> Signals {
        let take = |book: &mut Book| {
            book.take_progress_of(written);
            Ok::<_, Error>(milestones)
        };
        Self::write(this, take).unwrap_or_default()
    }

    /// Makes a change, and returns what is to be done about it.
    pub fn write<E>(
        mut this: Gd<Self>,
        write: impl FnOnce(&mut Book) -> Result<Vec<Milestone>, E>,
    ) -> Result<Signals, E> {
        let (me, mut signals) = (Link::to(&this), Signals::default());
        let mut node = this.bind_mut();
        let old_style = node.book.style().clone();
        let milestones = write(&mut node.book)?;
        let new_style = Some(node.book.style()).filter(|style| **style != old_style);
        for &reader in &node.readers {
            // Before any handler can earn something in a book that is out of date.
            signals.progress(move || Nodes::book_changed(reader));
        }
        if let Some(style) = new_style {
            signals.add(me, "style_changed", vslice![name(style)]);
        }
        for milestone in milestones {
            match milestone {
                Milestone::LeveledUp(style, level) => {
                    signals.add(me, "leveled_up", vslice![name(&style), level])
                }
                Milestone::Learned(id) => signals.add(me, "combo_learned", vslice![name(&id)]),
                Milestone::FormMet(id) => signals.add(me, "form_met", vslice![name(&id)]),
                Milestone::RankedUp(id, rank) => {
                    signals.add(me, "ranked_up", vslice![name(&id), rank])
                }
            }
        }
        signals.add(me, "progress_changed", &[]);
        Ok(signals)
    }

    fn change(this: Gd<Self>, member: &'static str, write: impl FnOnce(&mut Book) -> Written) {
        let call = CallSite::on(&this, member);
        if may_emit(call)
            && let Some(signals) = call.check(Self::write(this, write))
        {
            signals.emit();
        }
    }

    fn set(&mut self, property: &'static str, write: impl FnOnce(&mut Book) -> Written) {
        unbound(self, |this| Self::change(this, property, write));
    }
}
