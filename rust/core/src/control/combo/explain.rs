//! Telling a player why a combo did or did not come.

use std::fmt;

use super::{Book, Combo, ComboString, Grip, Key, PressResult, Record, Step};
use crate::base::{Error, Id, Micros};
use crate::fight::Refusal;

/// Why a combo did or did not come. It displays as a short English phrase.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The combo in question.
    pub combo: Id,
    /// The first thing that stood in its way.
    pub reason: Reason,
}

/// What stood in a combo's way. Combos and styles are given by the names that players read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing: it was made.
    Made,
    /// It belongs to this other style.
    OtherStyle(String),
    /// It is learned at this level.
    Locked(u8),
    /// It needs this style as the specialty.
    Specialty(String),
    /// This key came this long before the beat.
    Early(Key, Micros),
    /// This key came this long after the beat.
    Late(Key, Micros),
    /// This key was not on a beat, by no known margin.
    OffBeat(Key),
    /// This key came this long after the string had run out.
    TooSlow(Key, Micros),
    /// The string was cleared before this key.
    Broken(Key),
    /// The fighter could not take this key.
    Refused(Key, Refusal),
    /// This key was buffered, and its move never started.
    Interrupted(Key),
    /// It is held back for this longer combo.
    Held(String),
    /// This combo took its keys.
    Outranked(String),
    /// The first step was made where the second is needed.
    Lacking(Step, Step),
    /// All is well so far, and this step is next.
    Next(Step),
}

impl Explanation {
    /// The reason in snake case, and its phrase with `{placeholders}`, ready for translating.
    pub fn template(&self) -> (&'static str, &'static str) {
        use Refusal::{Busy, Dead, GuardBroken};
        match self.reason {
            Reason::Made => ("made", "made"),
            Reason::OtherStyle(_) => ("other_style", "belongs to {style}"),
            Reason::Locked(_) => ("locked", "learned at level {level}"),
            Reason::Specialty(_) => ("specialty", "needs {style} as the specialty"),
            Reason::Early(..) => ("early", "{key} was {ms} ms early"),
            Reason::Late(..) => ("late", "{key} was {ms} ms late"),
            Reason::OffBeat(_) => ("off_beat", "{key} was off the beat"),
            Reason::TooSlow(..) => ("too_slow", "{key} came {ms} ms after the string ran out"),
            Reason::Broken(_) => ("broken", "the string was broken before {key}"),
            Reason::Refused(_, Busy | Dead) => ("busy", "{key} came while the fighter was busy"),
            Reason::Refused(_, GuardBroken) => ("guard_broken", "the guard was broken"),
            Reason::Refused(_, Refusal::Cooldown) => {
                ("cooldown", "the move for {key} wasn't ready")
            }
            Reason::Refused(_, Refusal::Rooted) => ("rooted", "{key} came while rooted"),
            Reason::Refused(_, Refusal::Silenced) => ("silenced", "{key} came while silenced"),
            Reason::Refused(..) => ("cost", "not enough {resource} for {key}"),
            Reason::Interrupted(_) => ("interrupted", "{key} was interrupted"),
            Reason::Held(_) => ("held", "held for {other}"),
            Reason::Outranked(_) => ("outranked", "{other} came instead"),
            Reason::Lacking(made, wanted) => match wanted.grip {
                _ if made.with != wanted.with => ("together", "{input} are pressed together"),
                _ if wanted.held & !made.held != 0 => {
                    ("direction", "{key} needs a direction: {input}")
                }
                _ if !made.gripped(wanted.grip).meets(wanted.timed(false)) => {
                    ("motion", "{key} needs a motion: {input}")
                }
                Grip::Release if made.grip == Grip::Hold => ("release", "{key} must be let go"),
                _ => ("hold", "{key} was not held long enough"),
            },
            Reason::Next(step) if step.on_beat => ("next", "{key} is next, on the beat"),
            Reason::Next(_) => ("next", "{key} is next"),
        }
    }

    /// The value of each placeholder in the template.
    pub fn values(&self) -> Vec<(&'static str, String)> {
        let letter = |key: &Key| ("key", key.id().to_owned());
        match &self.reason {
            Reason::Made => vec![],
            Reason::OtherStyle(style) | Reason::Specialty(style) => vec![("style", style.clone())],
            Reason::Locked(level) => vec![("level", level.to_string())],
            Reason::Early(key, by) | Reason::Late(key, by) | Reason::TooSlow(key, by) => {
                vec![letter(key), ("ms", ((by.0 + 500) / 1000).max(1).to_string())]
            }
            Reason::Refused(key, why) => {
                vec![letter(key), ("resource", why.id().replace('_', " "))]
            }
            Reason::Held(other) | Reason::Outranked(other) => vec![("other", other.clone())],
            Reason::OffBeat(key) | Reason::Broken(key) | Reason::Interrupted(key) => {
                vec![letter(key)]
            }
            Reason::Lacking(made, wanted) => {
                vec![letter(&made.key), ("input", wanted.timed(false).to_string())]
            }
            Reason::Next(step) => vec![("key", step.timed(false).to_string())],
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fill = |text: String, (name, value): (&str, String)| {
            text.replace(&format!("{{{name}}}"), &value)
        };
        out.write_str(&self.values().into_iter().fold(self.template().1.to_owned(), fill))
    }
}

impl ComboString {
    /// Why the latest presses did or did not make this combo.
    pub fn explain(&self, book: &Book, combo: &str) -> Result<Explanation, Error> {
        let combo = book.rules().combo(combo)?;
        book.rules().check_keys(combo.keys)?;
        let reason = unusable(book, combo).unwrap_or_else(|| self.judge_attempt(book, combo));
        Ok(Explanation { combo: combo.id.clone(), reason })
    }

    /// Explains the longest combo of the style whose keys were just pressed in vain.
    pub fn explain_nearest_miss(&self, book: &Book) -> Option<Explanation> {
        let last = self.history.back()?;
        let ambition = |combo: &Combo| (combo.keys.len(), combo.keys.star_count());
        let made = match &last.result {
            PressResult::Finished(id) => book.rules().combo(id).ok().map(ambition),
            _ => None,
        };
        let aimed_at = book
            .rules()
            .combos()
            .iter()
            .filter(|combo| combo.style == *book.style() && Some(ambition(combo)) > made)
            .filter(|combo| self.attempt_at(combo).len() == combo.keys.len())
            .filter(|combo| book.rules().has_keys(combo.keys) && self.shows_intent(combo))
            .max_by_key(|combo| (book.knows(combo), ambition(combo)))?;
        let explanation = self.explain(book, &aimed_at.id).ok()?;
        // Keys on either side of a pause are two strings, not an attempt at some combo.
        let after_pause = matches!(explanation.reason, Reason::TooSlow(_, by) if by > PAUSE);
        let is_miss = !matches!(explanation.reason, Reason::Made | Reason::Next(_));
        (is_miss && !after_pause).then_some(explanation)
    }

    /// One bare key is no attempt at a motion, or every attack would be a missed special.
    fn shows_intent(&self, combo: &Combo) -> bool {
        let made = self.history.back().map(|it| it.press.step).unwrap_or_default();
        combo.keys.len() > 1 || combo.keys.iter().all(|it| made.meets(it.timed(false)))
    }

    /// The longest run of latest presses that spells the start of the combo, whatever the timing.
    /// Refused presses count only where they make the run longer, so a double tap is no fault.
    fn attempt_at(&self, combo: &Combo) -> Vec<&Record> {
        let run = |with_refused: bool| {
            let counts = |record: &&Record| {
                with_refused
                    || !matches!(record.result, PressResult::Refused(_) | PressResult::Interrupted)
            };
            let records: Vec<&Record> = self.history.iter().filter(counts).collect();
            let spells = |run: &&[&Record]| {
                let mut pairs = run.iter().zip(combo.keys.iter());
                pairs.all(|(record, step)| step.keys().any(|key| key == record.press.step.key))
            };
            let longest = records.len().min(combo.keys.len());
            let mut runs = (0..=longest).rev().map(|length| &records[records.len() - length..]);
            runs.find(spells).unwrap_or_default().to_vec()
        };
        let (taken, all) = (run(false), run(true));
        if all.len() > taken.len() { all } else { taken }
    }

    fn judge_attempt(&self, book: &Book, combo: &Combo) -> Reason {
        let attempt = self.attempt_at(combo);
        let name = |id: &Id| book.rules().combo(id).map_or(id.to_string(), |c| c.name.clone());
        let mut previous: Option<&Record> = None;
        for (record, wanted) in attempt.iter().zip(combo.keys.iter()) {
            if let Some(fault) = fault_in(book, record, wanted, previous, name) {
                return fault;
            }
            previous = Some(record);
        }
        match (combo.keys.iter().nth(attempt.len()), previous.map(|record| &record.result)) {
            (None, Some(PressResult::Finished(id))) if *id == combo.id => Reason::Made,
            (_, Some(PressResult::Finished(id))) if self.keys().is_empty() => {
                Reason::Outranked(name(id))
            }
            (Some(step), _) => Reason::Next(step),
            (None, Some(PressResult::Held(ids))) if ids.0 == combo.id => Reason::Held(name(&ids.1)),
            (None, Some(PressResult::Held(ids))) => Reason::Outranked(name(&ids.0)),
            (None, Some(PressResult::Finished(id))) => Reason::Outranked(name(id)),
            // It was pressed before it was learned, or in another style.
            (None, _) => combo.keys.iter().next().map_or(Reason::Made, Reason::Next),
        }
    }
}

const PAUSE: Micros = Micros::from_millis(300);

fn unusable(book: &Book, combo: &Combo) -> Option<Reason> {
    let style = || book.rules().style(&combo.style).map(|s| s.name.clone()).unwrap_or_default();
    if combo.style != *book.style() {
        Some(Reason::OtherStyle(style()))
    } else if book.level(&combo.style).is_ok_and(|level| level < combo.level) {
        Some(Reason::Locked(combo.level))
    } else {
        (!book.knows(combo)).then(|| Reason::Specialty(style()))
    }
}

fn fault_in(
    book: &Book,
    record: &Record,
    wanted: Step,
    previous: Option<&Record>,
    name: impl Fn(&Id) -> String,
) -> Option<Reason> {
    let (made, key, miss) = (record.press.step, record.press.step.key, record.press.miss);
    match record.result.clone() {
        PressResult::Refused(Refusal::Busy) if miss < Micros::ZERO => {
            return Some(Reason::Early(key, -miss));
        }
        PressResult::Refused(why) => return Some(Reason::Refused(key, why)),
        PressResult::Interrupted => return Some(Reason::Interrupted(key)),
        _ => {}
    }
    if let Some(previous) = previous.filter(|_| record.starts_string) {
        let overdue = record.press.at - previous.press.at - book.rules().tuning().string_timeout;
        return Some(match &previous.result {
            _ if overdue > Micros::ZERO => Reason::TooSlow(key, overdue),
            PressResult::Finished(id) => Reason::Outranked(name(id)),
            _ => Reason::Broken(key),
        });
    }
    if !made.meets(wanted.timed(false)) {
        let may_yet = record.is_down && made.gripped(wanted.grip).meets(wanted.timed(false));
        return Some(if may_yet { Reason::Next(wanted) } else { Reason::Lacking(made, wanted) });
    }
    (wanted.on_beat && !made.on_beat).then(|| match miss.0 {
        ..0 => Reason::Early(key, -miss),
        0 => Reason::OffBeat(key),
        1.. => Reason::Late(key, miss),
    })
}
