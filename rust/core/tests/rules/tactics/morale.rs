use super::*;

fn set_round(yard: &mut Yard, length: Micros) {
    let mut settings = yard.battle.settings();
    settings.round_length = length;
    yard.battle.set_settings(settings).unwrap();
}

#[test]
fn fatigue_mana_damage_and_a_harmful_status_each_succeed_unless_they_are_avoided() {
    for attack in ["poke", "sap", "hex"] {
        for (defence, morale) in [("all", 10.0), ("half", 10.0), ("none", 0.0)] {
            let mut yard = leader("");
            let foe = yard.dummy(1.0, 0.0);
            yard.land(attack, foe, defence);
            assert_eq!(yard.me().morale(), morale, "{attack} met by {defence}");
        }
    }
}

#[test]
fn heals_buffs_blows_on_friends_and_sapping_the_empty_never_do() {
    let mut yard = leader("mystic");
    let (foe, friend) = (yard.dummy(1.0, 0.0), yard.friend(0.0, 1.0));
    yard.land("poke", friend, "all");
    yard.land("gift", foe, "all");
    yard.battle.set_pool(foe, Pool::Mana, 0.0).unwrap();
    yard.land("sap", foe, "all");
    for action in ["warm_light", "rally", "inner_well"] {
        yard.battle.set_overdrive(yard.player, 100.0).unwrap();
        yard.order(action, None);
        yard.run(ms(1000));
    }
    assert_eq!((yard.actions_started().len(), yard.me().morale()), (3, 0.0));
}

#[test]
fn it_is_earned_at_most_once_a_round_at_any_rate_and_up_to_its_most() {
    for rate in RATES {
        let mut yard = leader("warden").at_rate(rate);
        let foes = [yard.dummy(2.0, 0.0), yard.dummy(2.0, 0.5)];
        yard.lock(foes[0]);
        yard.run(ms(8900));
        assert!(yard.hits(foes[1]).len() > 5);
        assert_eq!((yard.battle.round(), yard.me().morale()), (2, 30.0));
        yard.run(ms(30_000));
        assert_eq!(yard.bars(), (100.0, 100.0));
    }
}

#[test]
fn a_game_with_turns_starts_its_own_rounds_and_their_count_never_goes_back() {
    let mut yard = leader("");
    let foe = yard.dummy(1.0, 0.0);
    yard.run(ms(7000));
    yard.land("poke", foe, "all");
    set_round(&mut yard, Micros::ZERO);
    yard.run(ms(9000));
    yard.land("poke", foe, "all");
    assert_eq!((yard.battle.round(), yard.me().morale()), (2, 10.0));
    yard.battle.next_round();
    yard.land("poke", foe, "all");
    assert_eq!((yard.battle.round(), yard.me().morale()), (3, 20.0));
}
