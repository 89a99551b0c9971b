//! One row of a report. Each starts from the same seed, so rows differ by their data alone.

use riposte_core::{Archetype, Combo, Key, Micros};

use super::{Bench, ComboRow, KillRow};
use crate::player::{Plan, Player, TICK, Timing, measure_pay};

/// About how many attempts at a combo take as long as one fight.
pub(super) const FIGHT_WORK: u64 = 8;
const LONGEST_FIGHT: Micros = Micros::from_millis(300_000);

fn per(amount: f64, spent: f64) -> Option<f64> {
    (spent > 0.0).then(|| amount / spent)
}

impl Bench<'_> {
    /// A combo that no timing makes has no plan, and scores nothing.
    pub(super) fn drill(&self, combo: &Combo, plan: Option<&Plan>) -> Option<ComboRow> {
        let mut timing = Timing::new(self.options.timing_error, self.options.seed);
        let [mut made, mut damage, mut seconds, mut stamina, mut mana] = [0.0; 5];
        let ready = self.rested.with_dummy();
        for _ in 0..self.options.trials {
            self.progress.add(1)?;
            let Some(plan) = plan else { continue };
            let mut player = ready.clone();
            made += f64::from(player.attempt(combo, plan, &mut timing));
            player.recover();
            seconds += player.now().seconds();
            player.let_settle();
            damage += player.tally.dealt;
            stamina += player.tally.cost.stamina;
            mana += player.tally.cost.mana;
        }
        let pay = plan.and_then(|plan| measure_pay(&self.rested, combo, plan));
        Some(ComboRow {
            style: self.style.id.to_string(),
            weapon: self.weapon.id.to_string(),
            combo: combo.id.to_string(),
            name: combo.name.clone(),
            keys: combo.keys.to_string(),
            level: combo.level,
            success_rate: made / f64::from(self.options.trials),
            finisher_damage: pay.filter(|it| !it.heals).map_or(0.0, |it| it.amount),
            damage_per_second: per(damage, seconds).unwrap_or(0.0),
            damage_per_stamina: per(damage, stamina),
            damage_per_mana: per(damage, mana),
        })
    }

    pub(super) fn fight(&self, enemy: &Archetype, known: &[(&Combo, Plan)]) -> Option<KillRow> {
        let mut timing = Timing::new(self.options.timing_error, self.options.seed);
        let [mut won, mut seconds, mut taken] = [0.0; 3];
        for fight in 0..self.options.fights {
            self.progress.add(FIGHT_WORK)?;
            let seed = self.options.seed.wrapping_add(fight.into());
            let mut player = self.rested.with_enemy(&enemy.id, seed);
            while player.tally.killed_at.is_none() && player.now() < LONGEST_FIGHT {
                attack(&mut player, known, &mut timing);
            }
            won += f64::from(player.tally.killed_at.is_some());
            seconds += player.tally.killed_at.map_or(0.0, Micros::seconds);
            taken += player.tally.taken;
        }
        let fights = f64::from(self.options.fights);
        Some(KillRow {
            style: self.style.id.to_string(),
            weapon: self.weapon.id.to_string(),
            enemy: enemy.id.to_string(),
            kill_rate: won / fights,
            seconds_to_kill: per(seconds, won),
            damage_taken: taken / fights,
        })
    }
}

/// Any combo that the bars allow. With none the player rests, or uses plain attacks if resting is
/// not what they need.
fn attack(player: &mut Player, known: &[(&Combo, Plan)], timing: &mut Timing) {
    player.forget_progress();
    player.let_string_lapse();
    player.close_in();
    let known: Vec<_> = known.iter().filter(|(combo, _)| player.can_finish(combo)).collect();
    let affordable: Vec<_> = known.iter().filter(|(_, plan)| player.affords(plan.cost)).collect();
    match timing.pick(&affordable) {
        Some((combo, plan)) => _ = player.attempt(combo, plan, timing),
        None if known.is_empty() => {
            let key = timing.pick(&[Key::Light, Key::Heavy]).copied();
            player.begin(key.unwrap_or(Key::Light).into());
        }
        None => {}
    }
    player.pass(TICK);
    player.recover();
}
