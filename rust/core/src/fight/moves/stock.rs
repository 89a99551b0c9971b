//! The roll, jump, guard and parry of a fighter whose weapon has none of its own. The tuning has
//! their figures.

use super::{Cancel, Delivery, Move, MoveKind, Protection, Window};
use crate::base::{Id, Micros};
use crate::data::Ref;
use crate::fight::{Fighter, Tuning};

impl Fighter {
    /// Its stock move of a kind other than an attack.
    pub fn stock_move(&self, kind: MoveKind) -> Ref<Move> {
        Ref::unlisted(self.rules, kind as u16 - 1)
    }
}

/// In the order of their kinds.
pub(crate) fn stock_moves(tuning: &Tuning) -> Vec<Move> {
    use MoveKind::*;
    let plain = |kind: MoveKind, active: Micros, whole: Micros| Move {
        id: kind.id().into(),
        kind,
        delivery: Delivery::Gesture,
        windup: Micros::ZERO,
        active: active.min(whole),
        recovery: whole - active.min(whole),
        evade_cancels: false,
        ..Move::default()
    };
    let cancel = |into: &[MoveKind], after| Cancel {
        into: into.iter().map(|it| Id::from(it.id())).collect(),
        after: Some(after),
        until: None,
        needs_hit: false,
    };
    let window = |is, to| Window { is, from: Micros::ZERO, to };
    let guarding = |kind| Move {
        windows: vec![
            window(Protection::Guarding, None),
            window(Protection::Parrying, Some(tuning.parry_window)),
        ],
        ..plain(kind, tuning.parry_window, tuning.guard_tap)
    };
    let guard_beat = (tuning.guard_tap - tuning.beat_length).max(Micros::ZERO);
    vec![
        Move {
            advance: tuning.dodge_distance,
            stamina: tuning.dodge_stamina,
            windows: vec![window(Protection::Invulnerable, Some(tuning.dodge_invulnerable))],
            cancels: vec![cancel(&[Attack, Jump, Guard, Parry], tuning.dodge_cancel_after)],
            ..plain(Dodge, tuning.dodge_invulnerable, tuning.dodge_time)
        },
        Move { lift: tuning.jump_speed, ..plain(Jump, Micros::ZERO, Micros::ZERO) },
        Move {
            walk_speed: tuning.guard_speed,
            cancels: vec![
                cancel(&[Dodge], Micros::ZERO),
                cancel(&[Attack, Jump, Parry], guard_beat),
            ],
            ..guarding(Guard)
        },
        Move { cancels: vec![cancel(&MoveKind::ALL, Micros::ZERO)], ..guarding(Parry) },
    ]
}
