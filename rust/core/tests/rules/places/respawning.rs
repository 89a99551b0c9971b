use riposte_core::*;

use super::Land;
use crate::yard::assert_near;

impl Land {
    /// Where along X the player comes back.
    fn die_and_return(&mut self) -> f32 {
        self.kill(self.player);
        self.pass(2100);
        assert!(self.me().is_alive());
        self.x(self.player)
    }
}

#[test]
fn the_fallen_burst_and_return_as_new_where_they_began_if_there_is_no_shrine() {
    let mut land = Land::new();
    let (me, bandit) = (land.player, land.dummy(5.0, 5.0));
    land.put(me, 3.0, 0.0);
    let group = land.group(None);
    land.pass(10);
    land.put(me, 9.0, 0.0);
    land.kill(bandit);
    land.kill(me);
    land.pass(1900);
    assert_eq!(land.times(group, PlaceEvent::Respawn(RespawnEvent::Burst)), [(0.02, me)]);
    assert!(!land.me().is_alive());
    land.pass(200);
    assert_eq!((land.x(me), land.lost(me), land.view(bandit).is_alive()), (3.0, 0.0, false));
}

#[test]
fn a_party_shares_a_checkpoint_and_returns_apart_unless_one_lives_alone() {
    let mut land = Land::new();
    let (me, friend, hermit) = (land.player, land.ally(0.0, 3.0), land.ally(7.0, 7.0));
    land.group(None);
    land.group(Some(hermit));
    land.shrine(3.0, |it| it.chosen_by_touch = true);
    land.walk(me, Vec2::X, 2000);
    land.kill(friend);
    land.kill(hermit);
    assert_eq!((land.die_and_return(), land.x(hermit)), (3.0, 7.0));
    assert_near(land.distance(me, friend), 1.2, 0.01);
}

#[test]
fn someone_revived_meanwhile_stays_where_they_are() {
    let mut land = Land::new();
    let group = land.group(None);
    land.shrine(-10.0, |it| it.is_start = true);
    let me = land.player;
    land.kill(me);
    land.pass(500);
    land.battle.revive(me).unwrap();
    land.pass(3000);
    assert_eq!(land.count(group, PlaceEvent::Respawn(RespawnEvent::Respawned(Vec3::ZERO))), 1);
    assert_eq!(land.x(me), 0.0);
}

#[test]
fn a_locked_shrine_is_chosen_only_once_it_is_unlocked_and_until_it_is_given_up() {
    let mut land = Land::new();
    let (me, group) = (land.player, land.group(None));
    land.shrine(-10.0, |it| it.is_start = true);
    let shrine = land.shrine(3.0, |it| (it.lock, it.chosen_by_touch) = (Some("gate".into()), true));
    land.put(me, 3.0, 0.0);
    land.pass(100);
    assert_eq!(
        (land.battle.choose_shrine(group, Some(shrine)), land.die_and_return()),
        (Ok(false), -10.0)
    );
    land.battle.unlock_shrines(group, ["gate".into()].into()).unwrap();
    land.put(me, 3.0, 0.0);
    land.pass(100);
    land.put(me, 9.0, 0.0);
    assert_eq!(land.die_and_return(), 3.0);
    land.put(me, 9.0, 0.0);
    land.battle.give_up_shrine(group, "burnt").unwrap();
    assert_eq!(land.die_and_return(), -10.0);
    let lost = PlaceEvent::Respawn(RespawnEvent::ShrineChanged(
        Some("3".into()),
        None,
        ShrineChange::Lost("burnt".into()),
    ));
    assert_eq!(land.count(group, lost), 1);
}
