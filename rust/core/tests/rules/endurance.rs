use proptest::prelude::*;
use riposte_core::*;

use crate::yard::*;

fn brawl(seed: u64) -> Yard {
    let mut book = book_at("sword", 10);
    STYLES.into_iter().for_each(|style| _ = book.set_level(style, 10).unwrap());
    let mut yard = Yard { wall: Wall(Some(9.0)), ..Yard::with(&book) }.at_rate(60);
    yard.battle.reseed(seed);
    yard.set(yard.player, |it| it.immortal = true);
    for (n, kind) in (0_u8..).zip(Rules::built_in().enemies()) {
        let enemy = yard.enemy(&kind.id, 5.0, f32::from(n) * 2.0 - 8.0);
        yard.set(enemy, |it| it.immortal = true);
    }
    yard
}

const STYLES: [&str; 5] = ["hand_to_hand", "axe", "mace", "magic", "archery"];

fn mash(yard: &mut Yard, (action, choice, wait): (u8, usize, i64)) {
    let (battle, player, key) = (&mut yard.battle, yard.player, Key::BUILT_IN[choice % 5]);
    match action {
        0..=4 => _ = battle.press(player, key).unwrap(),
        5..=7 => battle.release(player, key).unwrap(),
        8 => _ = battle.use_special(player, choice % 2).unwrap(),
        9 => battle.set_weapon(player, &Rules::built_in().weapons()[choice % 7].id).unwrap(),
        _ => battle.steer(player, Vec2::from_angle(choice as f32) * (choice % 2) as f32).unwrap(),
    }
    yard.run(ms(wait));
}

fn mashing(length: usize) -> impl Strategy<Value = Vec<(u8, usize, i64)>> {
    prop::collection::vec((0..11_u8, 0..70_usize, 0..130_i64), length).no_shrink()
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn ten_minutes_of_mashing_never_leaves_the_fighter_stuck(inputs in mashing(10_000), seed: u64) {
        let mut yard = brawl(seed);
        for burst in inputs.chunks(20) {
            burst.iter().for_each(|&input| mash(&mut yard, input));
            let mut calm = Yard { log: Vec::new(), battle: yard.battle.clone(), ..yard };
            let foes = calm.me().foes(f32::MAX);
            foes.into_iter().for_each(|foe| _ = calm.battle.remove_fighter(foe).unwrap());
            Key::BUILT_IN.into_iter().for_each(|key| calm.release(key));
            calm.battle.steer(calm.player, Vec2::ZERO).unwrap();
            calm.run(ms(5000));
            prop_assert_eq!((calm.me().state(), calm.me().height()), (FighterState::Idle, 0.0));
            prop_assert!(calm.tap(Key::Light) && calm.me().state() == FighterState::Attack);
        }
        prop_assert!(yard.battle.now() >= ms(600_000) && yard.made().len() > 20);
        let ended = heard!(yard, yard.player, EventKind::Fight(FightEvent::MoveEnded(..)) => ()).len();
        prop_assert_eq!(yard.moves(yard.player).len(), ended + usize::from(yard.me().threat().is_some()));
    }

    #[test]
    fn the_same_seed_and_inputs_give_the_same_fight(inputs in mashing(600), seed: u64) {
        let fight = |seed| {
            let mut yard = brawl(seed);
            inputs.iter().for_each(|&input| mash(&mut yard, input));
            yard.log
        };
        prop_assert!(fight(seed) == fight(seed) && fight(seed) != fight(seed ^ 1));
    }
}
