//! Numbers for how hard each combo is and what it is worth, from playing it in the real core.

mod bouts;
mod policies;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, JoinHandle};

pub use policies::{PolicyReport, PolicyRow, compare_policies};
use riposte_core::{Error, Rules, Setup, Style, Weapon};
use serde::{Deserialize, Serialize};

use crate::player::{Player, book_at, find_plan, top_level};

/// Who plays, and how much.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Options {
    /// The standard deviation of the player's presses, in seconds.
    pub timing_error: f64,
    /// The attempts at each combo with each weapon.
    pub trials: u32,
    /// The fights against each enemy with each weapon. Zero leaves them out.
    pub fights: u32,
    /// The same seed gives the same report.
    pub seed: u64,
    /// The player's level in every style. `None` is the top.
    pub level: Option<u8>,
    /// The only style to play. `None` is all.
    pub style: Option<String>,
    /// Whether the fights are seen from the side.
    pub side_on: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timing_error: 0.05,
            trials: 200,
            fights: 20,
            seed: 0,
            level: None,
            style: None,
            side_on: false,
        }
    }
}

/// What a simulation found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What it was run with.
    pub options: Options,
    /// Each known combo, with each weapon of its style.
    pub combos: Vec<ComboRow>,
    /// Each enemy, against each weapon.
    pub kills: Vec<KillRow>,
    /// What the figures leave out, because only the game runs scripts.
    pub caveats: Vec<String>,
}

/// One combo on a dummy. Rates count the failed attempts too, and every key's damage and cost.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ComboRow {
    /// The style's id.
    pub style: String,
    /// The weapon's id.
    pub weapon: String,
    /// The combo's id.
    pub combo: String,
    /// What the player reads.
    pub name: String,
    /// Its pattern.
    pub keys: String,
    /// The level at which it is learned.
    pub level: u8,
    /// The share of attempts that started its finisher.
    pub success_rate: f64,
    /// What the finisher alone deals, before level, beat, rank and effect.
    pub finisher_damage: f64,
    /// Over the time from the first key to the end of the last recovery.
    pub damage_per_second: f64,
    /// `None` if no stamina was spent.
    pub damage_per_stamina: Option<f64>,
    /// `None` if no mana was spent.
    pub damage_per_mana: Option<f64>,
}

/// One weapon against one enemy.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KillRow {
    /// The style's id.
    pub style: String,
    /// The weapon's id.
    pub weapon: String,
    /// The archetype's id.
    pub enemy: String,
    /// The share of fights won within five minutes.
    pub kill_rate: f64,
    /// The mean over the fights won. `None` if there were none.
    pub seconds_to_kill: Option<f64>,
    /// The mean damage to a player who never defends.
    pub damage_taken: f64,
}

/// A simulation at work on a thread of its own. Dropping it stops the thread and waits for it.
#[derive(Debug)]
pub struct Simulation {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Option<Report>>>,
}

#[derive(Debug, Default)]
struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Counts work. `None` once cancelled.
    fn add(&self, work: u64) -> Option<()> {
        self.done.fetch_add(work, Relaxed);
        (!self.cancelled.load(Relaxed)).then_some(())
    }
}

impl Simulation {
    /// Starts playing, unless an option is out of range or names no style.
    pub fn start(rules: Arc<Rules>, options: Options) -> Result<Self, Error> {
        Error::check_range("the timing error in seconds", options.timing_error, 0.0..=1.0)?;
        Error::check_range("the number of trials", options.trials.into(), 1.0..=1e6)?;
        Error::check_range("the number of fights", options.fights.into(), 0.0..=1e6)?;
        let levels = 1.0..=top_level(&rules).into();
        Error::check_range("the level", options.level.unwrap_or(1).into(), levels)?;
        options.style.as_deref().map(|id| rules.style(id)).transpose()?;
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        Ok(Self { progress, thread: Some(thread::spawn(move || run(&rules, options, &shared))) })
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let Progress { done, total, .. } = &*self.progress;
        (done.load(Relaxed) as f64 / total.load(Relaxed).max(1) as f64).min(1.0)
    }

    /// Whether [`Simulation::finish`] would return at once.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Stops it after the attempt or the fight in hand.
    pub fn cancel(&self) {
        self.progress.cancelled.store(true, Relaxed);
    }

    /// Waits for the report. There is none if it was cancelled first.
    pub fn finish(mut self) -> Option<Report> {
        self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.cancel();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// What a row is measured with.
struct Bench<'a> {
    style: &'a Style,
    weapon: &'a Weapon,
    rested: Player,
    options: &'a Options,
    progress: &'a Progress,
}

fn run(rules: &Arc<Rules>, options: Options, progress: &Progress) -> Option<Report> {
    let level = options.level.unwrap_or(top_level(rules));
    let chosen = |style: &&Style| options.style.as_ref().is_none_or(|id| *id == style.id);
    let styles = rules.styles().iter().filter(chosen);
    let books: Vec<_> = styles.map(|it| (it, book_at(rules, it, level, true))).collect();
    let enemies = if options.fights > 0 { rules.enemies() } else { &[] };
    for (style, book) in &books {
        let trials = book.usable_combos().count() as u64 * u64::from(options.trials);
        let fights = enemies.len() as u64 * u64::from(options.fights) * bouts::FIGHT_WORK;
        progress.total.fetch_add(style.weapons.len() as u64 * (trials + fights), Relaxed);
    }

    let (mut combos, mut kills) = (Vec::new(), Vec::new());
    for (style, book) in &books {
        for weapon in style.weapons.iter().filter_map(|id| rules.weapon(id).ok()) {
            let rested = Player::new(book, weapon, Setup::default(), options.side_on);
            let bench = Bench { style, weapon, rested, options: &options, progress };
            let mut repertoire = Vec::new();
            for combo in book.usable_combos() {
                let plan = find_plan(&bench.rested, combo).ok();
                let row = bench.drill(combo, plan.as_ref())?;
                repertoire.extend(plan.filter(|_| row.finisher_damage > 0.0).map(|it| (combo, it)));
                combos.push(row);
            }
            for enemy in enemies {
                kills.push(bench.fight(enemy, &repertoire)?);
            }
        }
    }
    let handlers = "handlers of hit_outgoing, hit_pending and hit_incoming are not run here";
    let scripted = rules.effects().iter().filter_map(crate::check::scripts::caveat);
    let caveats = scripted.chain([handlers.to_owned()]).collect();
    Some(Report { options, combos, kills, caveats })
}
