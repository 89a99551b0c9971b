//! The events of a client's own fighter that are shown as they are predicted. Each is remembered
//! until the server tells of it too, so that it is shown only once.

use std::mem::discriminant;

use crate::base::Micros;
use crate::battle::EventKind;
use crate::control::input::InputEvent;
use crate::fight::FightEvent;

/// One that the server hasn't confirmed this long after its time never happened.
const DOUBT: Micros = Micros::from_millis(400);

#[derive(Debug)]
struct Unconfirmed {
    at: Micros,
    what: EventKind,
    /// A correction has put it off, so it will be predicted again.
    is_ahead: bool,
}

#[derive(Debug, Default)]
pub(super) struct Shown {
    unconfirmed: Vec<Unconfirmed>,
    /// The move that has been shown to start, and not yet to end.
    running: Option<EventKind>,
}

/// What follows from its player's presses alone. All that others have a part in waits for the server.
fn is_predicted(what: &EventKind) -> bool {
    use FightEvent::*;
    match what {
        EventKind::Fight(it) => {
            matches!(it, MoveStarted(_) | MoveActivated(_) | MoveEnded(..) | Landed | Bounced)
        }
        EventKind::Input(it) => !matches!(
            it,
            InputEvent::FinisherLanded(_)
                | InputEvent::HitCountChanged(_)
                | InputEvent::BookChanged(_)
        ),
        _ => false,
    }
}

/// Whether two tell of one happening, though they may judge it differently.
fn is_same(one: &EventKind, other: &EventKind) -> bool {
    use EventKind::{Fight, Input};
    match (one, other) {
        (Fight(FightEvent::MoveEnded(a, _)), Fight(FightEvent::MoveEnded(b, _))) => a == b,
        (Input(InputEvent::KeyJudged(a, ..)), Input(InputEvent::KeyJudged(b, ..))) => a == b,
        (Input(a @ InputEvent::PressRefused(..)), Input(b)) => discriminant(a) == discriminant(b),
        _ => one == other,
    }
}

impl Shown {
    /// Says whether to show an event that has just been predicted.
    pub fn predict(&mut self, at: Micros, what: &EventKind) -> bool {
        if !is_predicted(what) {
            return false;
        }
        if let Some(it) =
            self.unconfirmed.iter_mut().find(|it| it.is_ahead && is_same(&it.what, what))
        {
            (it.at, it.is_ahead) = (at, false);
            return false;
        }
        self.unconfirmed.push(Unconfirmed { at, what: what.clone(), is_ahead: false });
        self.note_move(what)
    }

    /// Says whether to show an event that the server has told of.
    pub fn confirm(&mut self, what: &EventKind) -> bool {
        match self.unconfirmed.iter().position(|it| is_same(&it.what, what)) {
            Some(place) => {
                self.unconfirmed.remove(place);
                false
            }
            None => self.note_move(what),
        }
    }

    fn note_move(&mut self, what: &EventKind) -> bool {
        match what {
            EventKind::Fight(FightEvent::MoveStarted(id)) => {
                self.running = Some(FightEvent::MoveEnded(id.clone(), false).into())
            }
            _ => _ = self.running.take_if(|it| is_same(it, what)),
        }
        true
    }

    /// A correction has run the time since the server's state again, with these events.
    pub fn repredict(&mut self, events: impl Iterator<Item = EventKind>) {
        self.unconfirmed.iter_mut().for_each(|it| it.is_ahead = true);
        for what in events {
            // The latest, since the server is about to confirm those from before its state.
            let found =
                self.unconfirmed.iter_mut().rfind(|it| it.is_ahead && is_same(&it.what, &what));
            found.into_iter().for_each(|it| it.is_ahead = false);
        }
    }

    /// Forgets what the server would have confirmed by this time. Returns the end of a move that
    /// it never started.
    pub fn give_up(&mut self, confirmed: Micros) -> Option<EventKind> {
        let mut end = None;
        for it in self.unconfirmed.extract_if(.., |it| it.is_ahead && it.at + DOUBT < confirmed) {
            if let EventKind::Fight(FightEvent::MoveStarted(id)) = it.what {
                let ended = FightEvent::MoveEnded(id, false).into();
                end = end.or(self.running.take_if(|it| *it == ended));
            }
        }
        end
    }
}
