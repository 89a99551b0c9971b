//! The game that both peers run: two players against a few enemies.

use riposte_core::{
    Battle, Book, BrainSetup, Error, FighterId, Key, Micros, OpenField, Rules, Setup, Vec2, Vec3,
};

const FRAME: Micros = Micros(16_667);

/// What one player holds in one frame: a bit for each key, and the stick.
pub type Input = (u8, [i8; 2]);

/// All that a rollback must bring back.
#[derive(Clone)]
pub struct Saved {
    pub battle: Vec<u8>,
    held: [u8; 2],
}

pub struct Fight {
    pub battle: Battle,
    pub players: [FighterId; 2],
    /// Inputs say what is down, since that is what predicts well. Presses are the changes.
    held: [u8; 2],
}

impl Fight {
    /// Both peers must set the battle up with the same calls, seed and data.
    pub fn new(seed: u64) -> Result<Self, Error> {
        let mut battle = Battle::new(seed);
        let mut players = [FighterId::default(); 2];
        for (player, (style, z)) in players.iter_mut().zip([("sword", -1.5), ("archery", 1.5)]) {
            let (mut setup, mut book) = (Setup::default(), Book::default());
            setup.immortal = true;
            book.set_style(style)?;
            *player = battle.add_fighter(setup)?;
            battle.set_book(*player, &book, true)?;
            battle.place(*player, Vec3::new(0.0, 0.0, z))?;
        }
        for (z, archetype) in (-2_i8..).zip(["bandit", "archer", "direwolf", "captain"]) {
            let enemy = battle.add_fighter(Setup::default())?;
            battle.set_brain(enemy, &Rules::built_in(), BrainSetup::new(archetype))?;
            battle.place(enemy, Vec3::new(7.0, 0.0, f32::from(z) * 2.0))?;
        }
        Ok(Self { battle, players, held: [0; 2] })
    }

    pub fn advance(&mut self, inputs: impl Iterator<Item = Input>) -> Result<(), Error> {
        for ((&player, held), (keys, [x, y])) in self.players.iter().zip(&mut self.held).zip(inputs)
        {
            self.battle.steer(player, Vec2::new(x.into(), y.into()) / 127.0)?;
            let changed = std::mem::replace(held, keys) ^ keys;
            for key in Key::BUILT_IN.into_iter().filter(|&key| changed >> key as u8 & 1 == 1) {
                match keys >> key as u8 & 1 {
                    1 => _ = self.battle.press(player, key)?,
                    _ => self.battle.release(player, key)?,
                }
            }
        }
        // A game would show these events, leaving out those of frames that it has shown before.
        self.battle.step(FRAME, &mut OpenField);
        Ok(())
    }

    pub fn save(&self) -> Saved {
        Saved { battle: self.battle.snapshot(), held: self.held }
    }

    pub fn load(&mut self, saved: &Saved) -> anyhow::Result<()> {
        self.held = saved.held;
        Ok(self.battle.restore(&saved.battle)?)
    }
}
