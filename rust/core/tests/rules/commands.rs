//! Commands and events are plain data, named by their layer and their own id.

use riposte_core::*;

use crate::rewinding::melee::Melee;
use crate::yard::*;

#[test]
fn a_command_read_from_text_does_what_its_call_does() {
    let Yard { battle: mut called, player, .. } = Yard::new();
    let mut commanded = called.clone();
    let text = ron::to_string(&Command::Input(InputCommand::Press(player, Key::Light))).unwrap();
    assert_eq!(text, "input(press((idx:1,version:1),Light))");
    commanded.apply(ron::from_str::<Command>(&text).unwrap()).unwrap();
    called.press(player, Key::Light).unwrap();
    assert!(commanded.snapshot() == called.snapshot());
    assert_eq!(
        commanded.apply(FightCommand::Revive(FighterId::default())),
        Err(Error::NoSuchFighter)
    );
}

#[test]
fn a_command_that_names_data_is_read_with_that_data_at_hand() {
    let Yard { mut battle, player, .. } = Yard::new();
    let ogres = rules(r#"(enemies: [(id: "ogre", health: 900)])"#);
    let command =
        BrainCommand::SetBrain(player, (&ogres).into(), Box::new(BrainSetup::new("ogre")));
    let bytes = postcard::to_allocvec(&Command::from(command)).unwrap();
    let read =
        |battle: &Battle| battle.with_data_at_hand(|| postcard::from_bytes::<Command>(&bytes));
    assert!(read(&battle).is_err());
    battle.learn(&ogres);
    battle.apply(read(&battle).unwrap()).unwrap();
    assert_eq!(battle.fighter(player).unwrap().most(Pool::Health), 900.0);
}

#[test]
fn events_come_back_from_bytes_and_are_named_in_text() {
    let (melee, mut battle) = Melee::start(2);
    let events: Vec<_> = (0..2000).flat_map(|step| melee.run(step, &mut battle)).collect();
    let bytes = postcard::to_allocvec(&events).unwrap();
    assert!(events.len() > 500 && postcard::from_bytes::<Vec<Event>>(&bytes).unwrap() == events);
    let text = |what: EventKind| ron::to_string(&what).unwrap();
    assert_eq!(text(FightEvent::Died.into()), "fight(died)");
    assert_eq!(text(RollsEvent::PromptClosed(3).into()), "rolls(prompt_closed(3))");
}

#[test]
fn fighters_that_share_a_book_add_to_the_same_progress_in_one_step() {
    for shares in [true, false] {
        let Yard { mut battle, player, .. } = Yard::new();
        let partner = battle.add_fighter(Setup::default()).unwrap();
        battle.set_book(partner, &Book::default(), true).unwrap();
        battle.share_book(&[player, partner]);
        if !shares {
            battle.share_book(&[partner]);
        }
        for id in [player, partner] {
            for key in [Key::Light, Key::Light, Key::Heavy] {
                battle.press_string(id, key.into()).unwrap();
            }
        }
        let once = Rules::built_in().tuning().mastery_made;
        let mastery = |id| battle.fighter(id).unwrap().book().unwrap().mastery("rising_strike");
        let each = Ok(if shares { 2 * once } else { once });
        assert_eq!([mastery(player), mastery(partner)], [each.clone(), each]);
    }
}
