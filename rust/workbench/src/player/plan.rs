//! Finds when to press each key, by trying every moment on copies of the battle. Nothing here
//! knows the rules of beats, buffers or cancels, so it can't drift from them.

use std::cmp::Reverse;

use riposte_core::{Book, Combo, Grip, Id, Keys, Micros, Refusal, Step};

use super::{Cost, PATIENCE, Player, TICK};

/// How many presses are followed up before a combo is given up.
const MOST_TRIES: u32 = 150;
/// In a window wider than twice this, the player doesn't dawdle to its middle.
const MARGIN: Micros = Micros::from_millis(150);

/// Presses that made a combo.
pub(crate) struct Plan {
    /// Each key, and how long after the action before it began to press it.
    pub presses: Vec<(Step, Micros)>,
    pub moves: Vec<Id>,
    pub cost: Cost,
}

/// The farthest that any timing got.
#[derive(Default)]
pub(crate) struct Stuck {
    pub keys_pressed: usize,
    pub moves: Vec<Id>,
    /// The cooldown or the cost that refused the next key.
    pub refusal: Option<Refusal>,
}

pub(crate) fn find_plan(rested: &Player, combo: &Combo) -> Result<Plan, Stuck> {
    let mut search =
        Search { combo, presses: Vec::new(), tries: 0, patient: false, stuck: Stuck::default() };
    // A star on the first key needs some action before it, to give the beat.
    let lead_ins = match combo.keys.iter().next() {
        Some(first) if first.on_beat => {
            rested.book.rules().keys().iter().map(|it| it.key().map(Step::from)).collect()
        }
        _ => vec![None],
    };
    let ways = [false, true].into_iter().flat_map(|it| lead_ins.iter().map(move |&key| (it, key)));
    for (patient, lead_in) in ways {
        search.patient = patient;
        let mut player = rested.clone();
        (search.presses, search.tries) = (Vec::from_iter(lead_in.map(|it| (it, Micros::ZERO))), 0);
        if lead_in.is_none_or(|key| player.begin(key))
            && player.tally.finishers.is_empty()
            && let Some(plan) = search.go_on(&player, 0)
        {
            return Ok(plan);
        }
    }
    Err(search.stuck)
}

struct Search<'a> {
    combo: &'a Combo,
    presses: Vec<(Step, Micros)>,
    tries: u32,
    /// Tries the last moments first: they leave the most time for the next key, and for the bars.
    patient: bool,
    stuck: Stuck,
}

/// A stretch in which a key is taken and judged alike.
struct Window {
    opens: Micros,
    closes: Micros,
    on_beat: bool,
}

impl Search<'_> {
    fn go_on(&mut self, player: &Player, index: usize) -> Option<Plan> {
        let Some(key) = self.combo.keys.iter().nth(index) else {
            let (moves, cost) = (player.tally.moves.clone(), player.tally.cost);
            // The tap that begins a hold may finish another combo on the way.
            let by_the_way = self.combo.keys.iter().filter(|it| it.grip != Grip::Tap).count();
            let finishers = &player.tally.finishers;
            let made =
                finishers.last() == Some(&self.combo.id) && finishers.len() <= 1 + by_the_way;
            return made.then(|| Plan { presses: self.presses.clone(), moves, cost });
        };
        if index >= self.stuck.keys_pressed {
            let (moves, refusal) = (player.tally.moves.clone(), player.refusal_of(key));
            self.stuck = Stuck { keys_pressed: index, moves, refusal };
        }
        let mut windows = self.windows(player, key, index);
        windows.sort_by_key(|it| Reverse((it.on_beat, it.closes - it.opens)));
        let middles =
            windows.iter().map(|it| it.opens + Micros((it.closes - it.opens).0 / 2).min(MARGIN));
        let ends = windows.iter().flat_map(|it| [it.closes, it.opens]);
        let mut moments: Vec<_> = middles.chain(ends).collect();
        if self.patient {
            moments.sort_by_key(|&it| Reverse(it));
        }
        moments.dedup();
        for after in moments {
            if self.tries == MOST_TRIES {
                break;
            }
            self.tries += 1;
            let mut next = player.clone();
            next.wait(after);
            self.presses.push((key, after));
            if next.begin(key)
                && let Some(plan) = self.go_on(&next, index + 1)
            {
                return Some(plan);
            }
            self.presses.pop();
        }
        None
    }

    fn windows(&self, player: &Player, key: Step, index: usize) -> Vec<Window> {
        let string =
            |player: &Player| player.view().string().map(|it| it.keys()).unwrap_or_default();
        let so_far = string(player);
        let leads_on =
            [false, true].map(|on_beat| self.leads_on(&player.book, so_far, index, on_beat));
        let (mut waiting, mut after) = (player.clone(), Micros::ZERO);
        let mut windows: Vec<Window> = Vec::new();
        while after < PATIENCE && string(&waiting) == so_far {
            let judged = match key.grip == Grip::Release && waiting.view().is_key_down(key.key) {
                true => Some(waiting.view().beat().is_some_and(|it| it.opens_in <= Micros::ZERO)),
                false => waiting.clone().tap(key),
            };
            let judged = judged.filter(|&on_beat| leads_on[usize::from(on_beat)]);
            match (judged, windows.last_mut()) {
                (Some(on_beat), Some(it)) if it.on_beat == on_beat && it.closes + TICK == after => {
                    it.closes = after;
                }
                (Some(on_beat), _) => windows.push(Window { opens: after, closes: after, on_beat }),
                (None, _) => {}
            }
            if self.presses.is_empty() {
                break;
            }
            waiting.pass(TICK);
            after += TICK;
        }
        windows
    }

    /// Whether the combo can still come of the key at `index` being judged so.
    fn leads_on(&self, book: &Book, mut string: Keys, index: usize, on_beat: bool) -> bool {
        let mut fired = None;
        for (at, step) in self.combo.keys.iter().enumerate().skip(index) {
            if fired.is_some() || (at == index && step.on_beat && !on_beat) {
                return false;
            }
            string = string.then(if at == index { step.timed(on_beat) } else { step });
            fired = book.finisher_for(string);
        }
        fired.is_some_and(|it| it.id == self.combo.id)
    }
}
