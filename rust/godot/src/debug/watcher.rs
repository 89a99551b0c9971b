//! Makes reports of a fight for the overlay and the debugger.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::time::{Duration, Instant};

use godot::prelude::*;
use riposte_core::{Answer, BrainReason, BrainState, FighterView, Pool};

use super::report::{Cell, Report, Row, Table, Tone, table};
use crate::arena::BattleArena;
use crate::combo::ComboTracker;
use crate::engine::node::Link;
use crate::fighter::{BattleFighter, BattleHit};
use crate::host::Host;
use crate::wiring::body_of;

pub const STRINGS: i64 = 1;
pub const FIGHTERS: i64 = 2;
pub const HITS: i64 = 4;
pub const EVERYTHING: i64 = STRINGS | FIGHTERS | HITS;
/// The most rows that a table can be asked for.
pub const MOST_ROWS: usize = 200;

const INTERVAL: Duration = Duration::from_millis(66);
const HINTS: usize = 3;

/// What a report is to hold.
pub struct Wishes {
    pub sections: i64,
    pub most_fighters: usize,
    pub most_hits: usize,
    /// Only the rows with this in them, in any letter case.
    pub filter: String,
}

impl Wishes {
    fn passes(&self, row: &Row) -> bool {
        let filter = self.filter.trim().to_lowercase();
        row.iter().any(|cell| cell.text.to_lowercase().contains(&filter))
    }
}

#[derive(Default)]
pub struct Watcher {
    /// The latest first.
    hits: Rc<RefCell<VecDeque<Row>>>,
    heard: Vec<(Link<BattleArena>, Callable)>,
    last_report: Option<Instant>,
}

impl Watcher {
    pub fn is_due(&self) -> bool {
        self.last_report.is_none_or(|last| last.elapsed() >= INTERVAL)
    }

    pub fn listen_to(&mut self, arenas: &[Gd<BattleArena>]) {
        self.heard.retain(|(arena, _)| arena.get().is_some());
        for arena in arenas {
            let link = Link::to(arena);
            if self.heard.iter().any(|(known, _)| *known == link) {
                continue;
            }
            let (hits, shared) = (Rc::clone(&self.hits), arena.bind().shared());
            let note = Callable::from_fn("note_hit", move |args| {
                let now = shared.read(|host| host.battle.now().seconds()).unwrap_or_default();
                let row = args
                    .first()
                    .and_then(|hit| hit_row(now, &hit.try_to::<Gd<BattleHit>>().ok()?.bind()));
                let mut hits = hits.borrow_mut();
                if let Some(row) = row {
                    hits.push_front(row);
                }
                hits.truncate(MOST_ROWS);
            });
            arena.clone().connect("hit_resolved", &note);
            self.heard.push((link, note));
        }
    }

    pub fn report(&mut self, arenas: &[Gd<BattleArena>], wishes: &Wishes) -> Report {
        self.last_report = Some(Instant::now());
        let stages: Vec<_> = arenas.iter().map(|arena| arena.bind().shared()).collect();
        let strings = || {
            let trackers = stages.iter().filter_map(|it| it.read(|host| host.trackers.clone()));
            let each = trackers.flatten().filter_map(Link::get_as).map(string_rows);
            let wanted = each.filter(|rows| rows.iter().any(|row| wishes.passes(row)));
            let rows = wanted.take(wishes.most_fighters).flatten();
            table(&["Player", "String", "Can become", "Keys"], rows)
        };
        let fighters = || {
            let rows = stages.iter().filter_map(|it| it.read(|host| fighter_rows(host, wishes)));
            let headings = ["Fighter", "State", "Move", "Health", "Poise", "Effects", "Stats"];
            // Most games declare no stat, and have no room to spare.
            let rows: Vec<Row> = rows.flatten().collect();
            let columns = if rows.iter().any(|it| it.len() == headings.len()) {
                headings.len()
            } else {
                headings.len() - 1
            };
            table(&headings[..columns], rows)
        };
        let hits = || {
            let hits = self.hits.borrow();
            let rows = hits.iter().filter(|row| wishes.passes(row)).take(wishes.most_hits);
            table(&["Time", "Hit", "Move", "Damage", "Breakdown"], rows.cloned())
        };
        let section = |bit: i64, make: &dyn Fn() -> Table| match wishes.sections & bit {
            0 => Table::new(),
            _ => make(),
        };
        Report(vec![
            reload_lines(),
            section(STRINGS, &strings),
            section(FIGHTERS, &fighters),
            section(HITS, &hits),
        ])
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        for (arena, note) in &self.heard {
            if let Some(mut it) = arena.get() {
                it.disconnect("hit_resolved", note);
            }
        }
    }
}

#[cfg(feature = "editor")]
use super::reloads::table as reload_lines;

#[cfg(not(feature = "editor"))]
fn reload_lines() -> Table {
    Table::new()
}

fn name_of(node: Option<Gd<Node>>) -> String {
    node.map_or("?".into(), |node| node.get_name().to_string())
}

fn field(record: &VarDictionary, key: &str) -> String {
    record.get(key).map(|value| value.to_string()).unwrap_or_default()
}

/// Always as many rows, so that what is below doesn't jump with each key.
fn string_rows(mut tracker: Gd<ComboTracker>) -> Vec<Row> {
    let hints: Array<VarDictionary> = tracker.call("get_hints", &[]).try_to().unwrap_or_default();
    let style = tracker.bind().resolved_book().map(|book| {
        let book = book.bind();
        let (book, style) = (book.core(), book.core().style());
        format!("{style} {}", book.level(style).unwrap_or_default())
    });
    let mut rows = vec![vec![Cell::default(); 4]; HINTS];
    rows[0][0] = Tone::Plain.of(name_of(tracker.get_parent()));
    rows[0][1] = Tone::Notable.of(tracker.call("get_keys", &[]));
    rows[1][0] = Tone::Muted.of(style.unwrap_or("no book".into()));
    for (row, hint) in rows.iter_mut().zip(hints.iter_shared()) {
        let (keys, holding) = (field(&hint, "keys"), hint.get_or_nil("holding").booleanize());
        let pressed = hint.get_or_nil("pressed").try_to::<i64>().unwrap_or_default();
        let share = pressed as f64 / keys.split_whitespace().count() as f64;
        row[2] = Tone::Plain.of(field(&hint, "name") + if holding { " (holding)" } else { "" });
        row[3] = Tone::Notable.of(keys).with_bar(share);
    }
    let miss: VarDictionary = tracker.call("get_explanation", &[]).try_to().unwrap_or_default();
    rows.push(vec![match miss.is_empty() {
        true => Cell::default(),
        false => Tone::Danger.of(format!("{}: {}", field(&miss, "combo"), field(&miss, "text"))),
    }]);
    rows
}

/// In the order of their joining, so that rows stay put. Of a crowd, those nearest to a player.
fn fighter_rows(host: &Host, wishes: &Wishes) -> Vec<Row> {
    let real = |it: &FighterView| host.fighter_node::<Node>(it.id()).id().is_some();
    let mut all: Vec<_> = host.battle.fighters().filter(real).enumerate().collect();
    let player = all.iter().find(|(_, it)| it.book().is_some()).or(all.first());
    let centre = player.map(|(_, it)| it.position()).unwrap_or_default();
    all.sort_by_key(|(_, it)| (!it.is_alive(), it.position().distance_squared(centre).to_bits()));
    let rows = all.iter().map(|(place, it)| (place, fighter_row(it, host)));
    let mut shown: Vec<_> =
        rows.filter(|(_, row)| wishes.passes(row)).take(wishes.most_fighters).collect();
    shown.sort_by_key(|(place, _)| *place);
    let count = shown.len();
    let more = (count < all.len()).then(|| format!("{count} of {} shown", all.len()));
    shown.into_iter().map(|(_, row)| row).chain(more.map(|it| vec![Tone::Muted.of(it)])).collect()
}

fn fighter_row(it: &FighterView, host: &Host) -> Row {
    let body = host.actors[it.id()].body.as_ref().and_then(|body| body.link().get());
    let node = body.or_else(|| host.fighter_node(it.id()).get());
    let mut state = it.brain_state().map_or(it.state().id(), BrainState::id).to_owned();
    state.extend(it.has_turn().then_some(", turn"));
    let reason = it.brain_reason().map(|it| it.id().replace('_', " "));
    let is_plain = matches!(
        it.brain_reason(),
        Some(BrainReason::Attacking | BrainReason::Staggered | BrainReason::Dead)
    );
    state.extend(it.boss_phase().map(|(place, _)| format!(", phase {place}")));
    state.extend(reason.filter(|_| !is_plain).map(|it| format!(": {it}")));
    let tone = match it.brain_state() {
        _ if !it.is_alive() => Tone::Muted,
        Some(BrainState::Telegraph) => Tone::Notable,
        Some(BrainState::Attack) => Tone::Danger,
        _ => Tone::Plain,
    };
    let doing = it.timeline().map(|now| {
        let whole = now.windup + now.active + now.recovery;
        let text = format!("{} {}", now.move_id, now.phase.id());
        let fill = if tone == Tone::Plain { Tone::Muted } else { tone };
        fill.of(text).with_bar(now.elapsed.seconds() / whole.seconds())
    });
    let pool = |pool, tone: Tone| {
        let (amount, most) = (it.amount(pool), it.most(pool));
        tone.of(format!("{:.0} / {most:.0}", amount.ceil())).with_bar(amount / most)
    };
    let effects = it.effects().map(|(id, left)| match it.stacks(id) {
        1 => format!("{id} {:.1} s", left.seconds()),
        stacks => format!("{id} ×{stacks} {:.1} s", left.seconds()),
    });
    let given = it
        .archetype()
        .into_iter()
        .flat_map(|kind| kind.stats.keys())
        .chain(it.setup().stats.keys());
    let ids: BTreeSet<_> = it.rules().stats().iter().map(|stat| &stat.id).chain(given).collect();
    let stats: Vec<_> = ids
        .into_iter()
        .filter_map(|id| Some(format!("{id} {}", short(it.stat(id).ok()?.value))))
        .collect();
    let mut row = vec![
        Tone::Plain.of(name_of(node)),
        tone.of(state),
        doing.unwrap_or_default(),
        pool(Pool::Health, Tone::Good),
        pool(Pool::Poise, Tone::Poise),
        Tone::Effect.of(effects.collect::<Vec<_>>().join(", ")),
    ];
    row.extend((!stats.is_empty()).then(|| Tone::Muted.of(stats.join(", "))));
    row
}

fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

fn hit_row(now: f64, node: &BattleHit) -> Option<Row> {
    let who = |fighter: Gd<BattleFighter>| name_of(body_of(&fighter).or(Some(fighter.upcast())));
    let (hit, mut sum) = (node.core(), String::new());
    for (factor, value) in hit.named_factors() {
        match factor {
            "move" => sum += &short(value).to_string(),
            "answer" if hit.answer != Answer::None => {
                sum += &format!(" × {} {}", short(value), hit.answer.id())
            }
            _ if value != 1.0 => sum += &format!(" × {} {factor}", short(value)),
            _ => {}
        }
    }
    sum.extend(hit.killed.then_some(", killed"));
    let tone = if hit.answer == Answer::None { Tone::Notable } else { Tone::Poise };
    let attacker = node.get_attacker().map_or("-".into(), who);
    Some(vec![
        Tone::Muted.of(format!("{now:.2}")),
        Tone::Plain.of(format!("{attacker} > {}", who(node.get_target()?))),
        Tone::Plain.of(hit.combo.as_deref().or(hit.move_id.as_deref()).unwrap_or(hit.kind.id())),
        tone.of(format!("{:.1}", hit.breakdown.total())),
        Tone::Plain.of(sum),
    ])
}
