//! An example of a rule, built only for tests: a hit from behind does half as much again.

use glam::{Vec2, Vec3};

use crate::base::Error;
use crate::fight::{Battle, Fight, PendingHit, Pool, Setup};

pub(crate) fn add_factor(fight: &Fight, pending: &mut PendingHit) {
    let facing = fight.fighters[pending.target].facing;
    if pending.hit.direction.dot(facing) > 0.5 {
        pending.hit.add_factor("back_stab", 1.5);
    }
}

#[test]
fn only_a_hit_from_behind_does_more() -> Result<(), Error> {
    let mut battle = Battle::new(1);
    let thief = battle.add_fighter(Setup::default())?;
    let guard = battle.add_fighter(Setup::default())?;
    battle.place(guard, Vec3::X)?;
    let behind = battle.take_hit(guard, 10.0, Some(thief))?.unwrap();
    battle.face(guard, Vec2::NEG_X)?;
    let in_front = battle.take_hit(guard, 10.0, Some(thief))?.unwrap();
    assert_eq!((behind.breakdown.total(), behind.factors), (15.0, vec![("back_stab".into(), 1.5)]));
    assert_eq!((in_front.breakdown.total(), in_front.factors), (10.0, vec![]));
    let guard = battle.fighter(guard)?;
    assert_eq!(guard.most(Pool::Health) - guard.amount(Pool::Health), 25.0);
    Ok(())
}
