//! The book: a player's style, levels and mastery, and so the combos that they know.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Combo, HoldPolicy, Tally, Usable};
use crate::base::{Error, Id};
use crate::data::Rules;

/// What a save holds. Entries for ids that the data lacks stay, in case it gets them back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub style: Id,
    pub specialty: Option<Id>,
    pub experience: BTreeMap<Id, u32>,
    pub mastery: Tally,
    /// The forms that have been met, each with how often it was countered.
    pub forms: Tally,
}

/// Something to tell the player about their progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Milestone {
    /// This style reached this level.
    LeveledUp(Id, u8),
    /// This combo is now known.
    Learned(Id),
    /// This combo reached this rank.
    RankedUp(Id, u8),
    /// This form has been met for the first time.
    FormMet(Id),
}

/// A player's styles, levels and mastery over a catalog.
#[derive(Clone, Debug)]
pub struct Book {
    rules: Arc<Rules>,
    progress: Progress,
    /// What a new game starts with.
    starting_style: Id,
    starting_specialty: Option<Id>,
    hold_policy: HoldPolicy,
    /// The known combos of the current style. They are worked out when first needed, and copies
    /// of the book share them.
    usable: Arc<OnceLock<Usable>>,
    /// The rest of the save. No rule reads it.
    pub(crate) sections: super::save::Sections,
    pub(crate) history: super::save::History,
}

impl Default for Book {
    fn default() -> Self {
        Self::new(Rules::built_in())
    }
}

impl Book {
    /// A book at the data's first style, and at level 1 in every style.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self::of(rules, Progress::default(), HoldPolicy::default())
    }

    fn of(rules: Arc<Rules>, progress: Progress, hold_policy: HoldPolicy) -> Self {
        let mut book = Self {
            rules,
            progress,
            starting_style: Id::default(),
            starting_specialty: None,
            hold_policy,
            usable: Arc::default(),
            sections: Default::default(),
            history: Default::default(),
        };
        book.refresh();
        book
    }

    /// The data that it reads.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Changes the data and keeps the progress.
    pub fn set_rules(&mut self, rules: Arc<Rules>) {
        self.rules = rules;
        self.refresh();
    }

    /// What becomes of a combo that rule 3 holds.
    pub fn hold_policy(&self) -> HoldPolicy {
        self.hold_policy
    }

    /// Chooses what becomes of a combo that rule 3 holds.
    pub fn set_hold_policy(&mut self, policy: HoldPolicy) {
        self.hold_policy = policy;
    }

    /// The current style.
    pub fn style(&self) -> &Id {
        &self.progress.style
    }

    /// Takes up a style.
    pub fn set_style(&mut self, style: &str) -> Result<(), Error> {
        self.progress.style = self.rules.style(style)?.id.clone();
        self.refresh();
        Ok(())
    }

    /// The style that holds a weapon: the current one, if it does.
    pub fn style_of(&self, weapon: &str) -> Result<&Id, Error> {
        let styles = self.rules.styles();
        let holders = styles.iter().filter(|style| style.weapons.iter().any(|it| it == weapon));
        let weapons = styles.iter().flat_map(|style| &style.weapons).map(Id::as_str);
        let holder = holders.min_by_key(|style| style.id != self.progress.style);
        holder.map(|style| &style.id).ok_or_else(|| Error::unknown("weapon", weapon, weapons))
    }

    /// The one style whose master combos can be learned.
    pub fn specialty(&self) -> Option<&Id> {
        self.progress.specialty.as_ref()
    }

    /// Chooses the specialty, or none.
    pub fn set_specialty(&mut self, style: Option<&str>) -> Result<Vec<Milestone>, Error> {
        let style = style.map(|id| self.rules.style(id).map(|s| s.id.clone())).transpose()?;
        Ok(self.learning(|progress| progress.specialty = style))
    }

    /// All the experience earned with a style.
    pub fn experience(&self, style: &str) -> Result<u32, Error> {
        self.rules.style(style)?;
        Ok(self.progress.experience.get(style).copied().unwrap_or(0))
    }

    /// A style's level, from 1.
    pub fn level(&self, style: &str) -> Result<u8, Error> {
        Ok(step_reached(&self.rules.tuning().level_experience, self.experience(style)?))
    }

    /// How far a style is toward its next level, from 0 to 1. It is 1 at the top.
    pub fn level_progress(&self, style: &str) -> Result<f64, Error> {
        Ok(share_of_step(&self.rules.tuning().level_experience, self.experience(style)?))
    }

    /// Puts a style at the start of a level, unless it is at that level already.
    pub fn set_level(&mut self, style: &str, level: i64) -> Result<Vec<Milestone>, Error> {
        let steps = &self.rules.tuning().level_experience;
        Error::check_range("a level", level as f64, 1.0..=steps.len() as f64)?;
        if i64::from(self.level(style)?) == level {
            return Ok(Vec::new());
        }
        self.set_experience(style, steps[level as usize - 1])
    }

    /// Adds experience to a style.
    pub fn add_experience(&mut self, style: &str, amount: u32) -> Result<Vec<Milestone>, Error> {
        self.set_experience(style, self.experience(style)?.saturating_add(amount))
    }

    fn set_experience(&mut self, style: &str, total: u32) -> Result<Vec<Milestone>, Error> {
        let before = self.level(style)?;
        let level = step_reached(&self.rules.tuning().level_experience, total);
        let store = |progress: &mut Progress| _ = progress.experience.insert(style.into(), total);
        if level == before {
            store(&mut self.progress);
            return Ok(Vec::new());
        }
        let mut milestones = self.learning(store);
        if level > before {
            milestones.insert(0, Milestone::LeveledUp(style.into(), level));
        }
        Ok(milestones)
    }

    /// Whether the levels, the specialty and the data's keys allow a combo, whatever the current style.
    pub fn knows(&self, combo: &Combo) -> bool {
        self.level(&combo.style).is_ok_and(|level| level >= combo.level)
            && (!combo.needs_specialty(&self.rules) || self.specialty() == Some(&combo.style))
            && self.rules.has_keys(combo.keys)
    }

    /// The known combos of the current style: the only ones that take part in matching.
    pub fn usable_combos(&self) -> impl DoubleEndedIterator<Item = &Combo> {
        self.usable().places.iter().map(|&index| &self.rules.combos()[index])
    }

    /// A combo's mastery points.
    pub fn mastery(&self, combo: &str) -> Result<u32, Error> {
        self.rules.combo(combo)?;
        Ok(self.progress.mastery.by_id().get(combo).copied().unwrap_or(0))
    }

    /// A combo's rank, from 1.
    pub fn rank(&self, combo: &str) -> Result<u8, Error> {
        Ok(step_reached(&self.rules.tuning().rank_mastery, self.mastery(combo)?))
    }

    /// How far a combo is toward its next rank, from 0 to 1. It is 1 once mastered.
    pub fn rank_progress(&self, combo: &str) -> Result<f64, Error> {
        Ok(share_of_step(&self.rules.tuning().rank_mastery, self.mastery(combo)?))
    }

    /// What a combo's rank multiplies its power by.
    pub fn rank_bonus(&self, combo: &str) -> Result<f64, Error> {
        Ok(self.rules.tuning().rank_power[usize::from(self.rank(combo)?) - 1])
    }

    /// A combo's power times its rank's bonus.
    pub fn power(&self, combo: &str) -> Result<f64, Error> {
        Ok(self.rules.combo(combo)?.power * self.rank_bonus(combo)?)
    }

    /// Gives the mastery for a finisher that started.
    pub fn record_made(&mut self, combo: &str) -> Result<Vec<Milestone>, Error> {
        self.add_mastery(combo, self.rules.tuning().mastery_made)
    }

    /// Gives the further mastery for a finisher that landed.
    pub fn record_landed(&mut self, combo: &str) -> Result<Vec<Milestone>, Error> {
        self.add_mastery(combo, self.rules.tuning().mastery_landed)
    }

    fn add_mastery(&mut self, combo: &str, points: u32) -> Result<Vec<Milestone>, Error> {
        let id = &self.rules.combo(combo)?.id;
        let mastery = self.progress.mastery.points_mut(id);
        let before = std::mem::replace(mastery, mastery.saturating_add(points));
        let rank = |mastery| step_reached(&self.rules.tuning().rank_mastery, mastery);
        let ranks = rank(before) + 1..=rank(*mastery);
        Ok(ranks.map(|rank| Milestone::RankedUp(combo.into(), rank)).collect())
    }

    /// How often a form was countered at the first answer, if it has been met at all.
    pub fn times_countered(&self, form: &str) -> Option<u32> {
        self.progress.forms.by_id().get(form).copied()
    }

    pub(crate) fn record_form(&mut self, form: &Id, is_countered: bool) -> Vec<Milestone> {
        let is_new = self.times_countered(form).is_none();
        let count = self.progress.forms.points_mut(form);
        *count = count.saturating_add(is_countered.into());
        Vec::from_iter(is_new.then(|| Milestone::FormMet(form.clone())))
    }

    /// Makes the present style the one that [`Book::reset_progress`] goes back to.
    pub fn keep_style_as_start(&mut self) {
        self.starting_style = self.progress.style.clone();
    }

    /// Makes the present specialty the one that [`Book::reset_progress`] goes back to.
    pub fn keep_specialty_as_start(&mut self) {
        self.starting_specialty = self.progress.specialty.clone();
    }

    /// Forgets all experience, mastery and forms, and the save's other sections, and goes back to the
    /// starting style and specialty.
    pub fn reset_progress(&mut self) {
        self.sections = Default::default();
        let (style, specialty) = (self.starting_style.clone(), self.starting_specialty.clone());
        self.set_progress(Progress { style, specialty, ..Progress::default() });
    }

    /// Takes another book's style, specialty, experience, mastery and forms. Says whether they differed.
    pub fn take_progress_of(&mut self, other: &Self) -> bool {
        let differs = self.progress != other.progress;
        if differs {
            self.set_progress(other.progress.clone());
        }
        differs
    }

    /// Takes each experience, mastery and count of a form that is greater in another book, and says whether any was.
    pub(crate) fn gain_from(&mut self, other: &Self) -> bool {
        let mut progress = self.progress.clone();
        for style in self.rules.styles() {
            let (own, gained) = (self.experience(&style.id).ok(), other.experience(&style.id).ok());
            progress
                .experience
                .extend(gained.filter(|_| gained > own).map(|it| (style.id.clone(), it)));
        }
        for (combo, &gained) in other.progress.mastery.by_id() {
            if self.mastery(combo).is_ok_and(|own| gained > own) {
                *progress.mastery.points_mut(combo) = gained;
            }
        }
        for (form, &gained) in other.progress.forms.by_id() {
            if self.rules.find_move(form).is_ok() && Some(gained) > self.times_countered(form) {
                *progress.forms.points_mut(form) = gained;
            }
        }
        let has_gained = progress != self.progress;
        if has_gained {
            self.set_progress(progress);
        }
        has_gained
    }

    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        (self.rules.id(), self.hold_policy, &self.progress)
            == (other.rules.id(), other.hold_policy, &other.progress)
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn set_progress(&mut self, progress: Progress) {
        self.progress = progress;
        self.refresh();
    }

    /// Makes a change and lists the combos that it teaches.
    fn learning(&mut self, change: impl FnOnce(&mut Progress)) -> Vec<Milestone> {
        let rules = Arc::clone(&self.rules);
        let unknown: Vec<&Combo> = rules.combos().iter().filter(|c| !self.knows(c)).collect();
        change(&mut self.progress);
        self.refresh();
        let learned = unknown.into_iter().filter(|combo| self.knows(combo));
        learned.map(|combo| Milestone::Learned(combo.id.clone())).collect()
    }

    fn refresh(&mut self) {
        if self.rules.style(&self.progress.style).is_err() {
            self.progress.style = self.rules.styles()[0].id.clone();
        }
        self.usable = Arc::default();
    }

    pub(crate) fn usable(&self) -> &Usable {
        self.usable.get_or_init(|| {
            let combos = self.rules.combos().iter().enumerate();
            let usable = combos.filter(|(_, c)| c.style == self.progress.style && self.knows(c));
            Usable::new(self.rules.combos(), usable.map(|(index, _)| index).collect())
        })
    }
}

/// As snapshots and replays hold it: the data is named, and only what a fight reads is kept. For
/// a player's progress, use [`Book::save_text`].
impl Serialize for Book {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.rules.id(), &self.progress, self.hold_policy).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Book {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (hash, progress, hold_policy) = Deserialize::deserialize(from)?;
        let rules = crate::data::resolve_rules(hash, Arc::clone)?;
        Ok(Self::of(rules, progress, hold_policy))
    }
}

/// Loading checks that `steps` starts at 0 and rises, so this is at least 1.
fn step_reached(steps: &[u32], points: u32) -> u8 {
    steps.partition_point(|&needed| needed <= points) as u8
}

fn share_of_step(steps: &[u32], points: u32) -> f64 {
    let reached = usize::from(step_reached(steps, points));
    let floor = steps[reached - 1];
    steps.get(reached).map_or(1.0, |next| f64::from(points - floor) / f64::from(next - floor))
}
