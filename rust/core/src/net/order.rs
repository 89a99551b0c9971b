//! All that a client may tell one of its fighters. Any other call is the server's alone.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{Error, FighterId, Id, Micros, Translation};
use crate::battle::Command;
use crate::control::combo::{Key, Step};
use crate::control::input::InputCommand;
use crate::control::lock_on::LockOnCommand;
use crate::fight::{Battle, Controller, FightCommand, Footing, PlaceId, Setup};
use crate::rules::encounters::EncounterCommand;
use crate::rules::overdrive::OverdriveCommand;
use crate::rules::props::PropCommand;
use crate::rules::respawn::RespawnCommand;
use crate::rules::rolls::RollsCommand;

/// The part of a fighter's setup that is its player's to choose.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    beat_scale: f64,
    input_latency: Micros,
    aim_assist: f32,
    controller: Option<Controller>,
    moves_body: bool,
    /// Whether the client says where the body is.
    pub(super) reports_body: bool,
    /// Whether the game moves the body on the server, and tells the client itself.
    pub(super) follows_server: bool,
}

/// Who moves a player's body, when the game itself sends its position to the other peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    /// The player's peer.
    Client,
    /// The server.
    Server,
}

impl Options {
    /// With no `mover`, the game doesn't send the body's position.
    pub fn of(setup: &Setup, mover: Option<Mover>) -> Self {
        let Setup { beat_scale, input_latency, aim_assist, controller, moves_body, .. } = *setup;
        let follows_server = mover == Some(Mover::Server);
        let reports_body = !follows_server && (mover.is_some() || !moves_body);
        Self {
            beat_scale,
            input_latency,
            aim_assist,
            controller,
            moves_body,
            reports_body,
            follows_server,
        }
    }

    pub(super) fn on_client(self, setup: &Setup) -> Setup {
        let Self { beat_scale, input_latency, aim_assist, controller, moves_body, .. } = self;
        Setup { beat_scale, input_latency, aim_assist, controller, moves_body, ..setup.clone() }
    }

    pub(super) fn on_server(self, setup: &Setup) -> Setup {
        let Setup { controller, moves_body, .. } = *setup;
        match self.reports_body {
            true => Setup { moves_body: false, ..self.on_client(setup) },
            false if self.follows_server => {
                Setup { controller, moves_body, ..self.on_client(setup) }
            }
            false => Setup { moves_body: true, controller: None, ..self.on_client(setup) },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Order {
    /// With whether it was on the beat.
    Press(Key, bool),
    Release(Key),
    Step(Step),
    Special(u8),
    Move(Id),
    Weapon(Id),
    Style(Id),
    Stick(Vec2, Vec2),
    Aim(Vec2),
    Steer(Vec2),
    Face(Vec2),
    BreakString,
    Lock(Option<FighterId>),
    SendTo(Option<Vec3>),
    Action(Id, Option<FighterId>),
    Defence(Id, Option<u32>),
    Interact,
    Escape(PlaceId),
    Shrine(PlaceId, Option<PlaceId>),
    Options(Options),
    /// Where the client's own script has brought the body, after so many of the server's teleports.
    Moved(Vec3, Option<Footing>, u8),
}

impl Order {
    /// The order that a call stands for, and for whom.
    pub fn of(command: Command, battle: &Battle, own: &[FighterId]) -> Option<(FighterId, Self)> {
        use Command as C;
        Some(match command {
            C::Input(InputCommand::Press(id, key)) => (id, Self::Press(key, false)),
            C::Input(InputCommand::PressOnBeat(id, key)) => (id, Self::Press(key, true)),
            C::Input(InputCommand::Release(id, key)) => (id, Self::Release(key)),
            C::Input(InputCommand::PressStep(id, step)) => (id, Self::Step(step)),
            C::Input(InputCommand::UseSpecial(id, slot)) => {
                (id, Self::Special(slot.try_into().ok()?))
            }
            C::Input(InputCommand::UseMove(id, used)) => (id, Self::Move(used)),
            C::Input(InputCommand::SetWeapon(id, weapon)) => (id, Self::Weapon(weapon)),
            C::Input(InputCommand::SetBook(id, book, _)) => (id, Self::Style(book.style().clone())),
            C::Input(InputCommand::SetStick(id, stick, up)) => (id, Self::Stick(stick, up)),
            C::Input(InputCommand::Aim(id, way)) => (id, Self::Aim(way)),
            C::Input(InputCommand::BreakString(id)) => (id, Self::BreakString),
            C::Fight(FightCommand::Steer(id, way)) => (id, Self::Steer(way)),
            C::Fight(FightCommand::Face(id, way)) => (id, Self::Face(way)),
            C::LockOn(LockOnCommand::Lock(id, foe)) => (id, Self::Lock(foe)),
            C::LockOn(LockOnCommand::SendTo(id, goal)) => (id, Self::SendTo(goal)),
            C::Overdrive(OverdriveCommand::UseAction(id, it, on)) => (id, Self::Action(it, on)),
            C::Rolls(RollsCommand::ChooseDefence(id, it, to)) => (id, Self::Defence(it, to)),
            C::Prop(PropCommand::Interact(id)) => (id, Self::Interact),
            C::Encounter(EncounterCommand::AttemptEscape(place, id)) => (id, Self::Escape(place)),
            C::Respawn(RespawnCommand::ChooseShrine(group, shrine)) => (
                *own.iter().find(|&&id| is_in_group(battle, id, group))?,
                Self::Shrine(group, shrine),
            ),
            _ => return None,
        })
    }

    /// Whether a client shows what it does at once. The rest change more than their own fighter.
    pub fn is_predicted(&self) -> bool {
        !matches!(
            self,
            Self::Interact
                | Self::Escape(_)
                | Self::Shrine(..)
                | Self::Options(_)
                | Self::Moved(..)
        )
    }

    /// With the server's handles in place of the client's.
    pub fn for_server(self, ids: &Translation) -> Self {
        let fighter =
            |id| ids.fighters.iter().find(|it| *it.1 == id).map(|it| *it.0).unwrap_or_default();
        let place =
            |id: PlaceId| PlaceId(ids.places.iter().find(|it| *it.1 == id.0).map_or(0, |it| *it.0));
        match self {
            Self::Lock(foe) => Self::Lock(foe.map(fighter)),
            Self::Action(action, target) => Self::Action(action, target.map(fighter)),
            Self::Escape(id) => Self::Escape(place(id)),
            Self::Shrine(group, shrine) => Self::Shrine(place(group), shrine.map(place)),
            other => other,
        }
    }

    pub fn apply(self, battle: &mut Battle, id: FighterId) -> Result<(), Error> {
        match self {
            Self::Press(key, false) => battle.press(id, key).map(drop),
            Self::Press(key, true) => battle.press_on_beat(id, key).map(drop),
            Self::Release(key) => battle.release(id, key),
            Self::Step(step) => battle.press_step(id, step).map(drop),
            Self::Special(slot) => battle.use_special(id, slot.into()).map(drop),
            Self::Move(used) => battle.use_move(id, &used).map(drop),
            Self::Weapon(weapon) => battle.set_weapon(id, &weapon),
            Self::Style(style) => {
                let (mut book, makes_combos) = book_of(battle, id)?;
                book.set_style(&style)?;
                battle.set_book(id, &book, makes_combos)
            }
            Self::Stick(stick, up) => battle.set_stick(id, stick, up),
            Self::Aim(way) => battle.aim(id, way),
            Self::Steer(way) => battle.steer(id, way),
            Self::Face(way) => battle.face(id, way),
            Self::BreakString => battle.break_string(id),
            Self::Lock(foe) => battle.lock(id, foe).map(drop),
            Self::SendTo(goal) => battle.send_to(id, goal),
            Self::Action(action, target) => battle.use_action(id, &action, target).map(drop),
            Self::Defence(defence, prompt) => battle.choose_defence(id, &defence, prompt).map(drop),
            Self::Interact => battle.interact(id).map(drop),
            Self::Escape(place) => battle.attempt_escape(place, id).map(drop),
            Self::Shrine(group, shrine) if is_in_group(battle, id, group) => {
                battle.choose_shrine(group, shrine).map(drop)
            }
            Self::Shrine(..) => Err(Error::NoSuchPlace),
            // The server keeps these itself.
            Self::Options(_) | Self::Moved(..) => Ok(()),
        }
    }
}

/// A fighter's book, and whether it makes combos.
pub(super) fn book_of(battle: &Battle, id: FighterId) -> Result<(crate::Book, bool), Error> {
    let view = battle.fighter(id)?;
    let input = view.fighter.attached.input.as_ref();
    Ok(input.map_or_else(|| (view.new_book(), false), |it| (it.book.clone(), it.makes_combos)))
}

fn is_in_group(battle: &Battle, id: FighterId, group: PlaceId) -> bool {
    let all = &battle.attached.respawn;
    let index = battle.fighters.get(id).and_then(|it| all.group_of(id, it));
    index.is_some_and(|index| all.groups[index].id == group)
}
