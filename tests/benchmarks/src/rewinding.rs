//! Ten fighters in mid-fight, snapshotted and restored.

use std::error::Error;
use std::time::Instant;

use riposte_core::{Battle, Book, BrainSetup, Key, Micros, OpenField, Rules, Setup, Vec3};

const FIGHTERS: usize = 10;
const ENEMIES: [&str; 4] = ["bandit", "archer", "direwolf", "captain"];
const ROUNDS: usize = 1001;

/// Prints a sample for each round. The fight goes on between rounds, and each restore goes
/// back one round, as a rollback would.
pub fn measure(players: usize) -> Result<(), Box<dyn Error>> {
    let (mut battle, book) = (Battle::new(1), seasoned_book()?);
    let mut pressing = Vec::new();
    for place in 0..FIGHTERS {
        let mut setup = Setup::default();
        (setup.immortal, setup.team) = (true, (players == FIGHTERS).then_some(place as i32 % 2));
        let id = battle.add_fighter(setup)?;
        battle.place(id, Vec3::new((place % 4) as f32, 0.0, (place / 4) as f32) * 1.5)?;
        if place < players {
            battle.set_book(id, &book, true)?;
            pressing.push(id);
        } else {
            battle.set_brain(id, &Rules::built_in(), BrainSetup::new(ENEMIES[place % 4]))?;
        }
    }
    for round in 0..ROUNDS {
        let before = battle.snapshot();
        for &id in &pressing {
            let key = [Key::Light, Key::Light, Key::Heavy][round % 3];
            battle.press(id, key)?;
            battle.release(id, key)?;
        }
        battle.step(Micros::from_millis(310), &mut OpenField);
        let began = Instant::now();
        let after = battle.snapshot();
        let taken = began.elapsed();
        battle.restore(&before)?;
        let restored = began.elapsed() - taken;
        println!("sample snapshot_{players} {}", taken.as_secs_f64() * 1e6);
        println!("sample restore_{players} {}", restored.as_secs_f64() * 1e6);
        battle.restore(&after)?;
    }
    println!("note a snapshot with {players} players is {} bytes", battle.snapshot().len());
    Ok(())
}

/// As large as a book gets: some experience in every style, and some mastery of every combo.
fn seasoned_book() -> Result<Book, riposte_core::Error> {
    let (mut book, rules) = (Book::default(), Rules::built_in());
    for style in rules.styles() {
        book.set_level(&style.id, 10)?;
    }
    for combo in rules.combos() {
        book.record_made(&combo.id)?;
    }
    Ok(book)
}
