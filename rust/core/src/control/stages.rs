//! The named stages at which rules take part in what controllers do. Like the fight's own stages,
//! they are filled in by `battle/layers.rs`.

use glam::Vec2;

use crate::base::{FighterId, Id};
use crate::fight::{Fight, Fighter, Move, MoveUse};

pub(crate) trait ControlStages {
    /// A brain has been given to the fighter, or changed.
    fn brain_set(fight: &mut Fight, id: FighterId);
    /// A press has raised the fighter's guard. One that comes back because its key is held has not.
    fn guard_pressed(fight: &mut Fight, id: FighterId);
    fn finisher_started(fight: &mut Fight, id: FighterId, combo: &Id);
    /// A finisher has met its first victim.
    fn finisher_landed(fight: &mut Fight, id: FighterId, combo: &Id, used: &Move);
    /// A hit has added to the fighter's count of hits in a row.
    fn hit_counted(fight: &mut Fight, id: FighterId, move_use: &MoveUse);
    /// The heading of a locked-on fighter that has an order to carry out before its basic attacks.
    fn follow_order(fight: &mut Fight, id: FighterId) -> Option<Vec2>;
    fn cancel_order(fighter: &mut Fighter);
}
