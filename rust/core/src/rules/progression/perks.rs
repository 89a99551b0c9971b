//! What a rank gives, in words for a player.

use crate::base::{Error, Wording, rounded};
use crate::data::Rules;

impl Rules {
    /// A rank's power, and the perks that begin at it. Higher ranks keep those.
    pub fn rank_summary(&self, rank: i64, words: Wording) -> Result<String, Error> {
        let tuning = self.tuning();
        Error::check_range("rank", rank as f64, 1.0..=tuning.rank_power.len() as f64)?;
        let power = rounded(tuning.rank_power[rank as usize - 1]);
        let begins = |first: u8| i64::from(first.max(1)) == rank;
        let mut all = vec![words.say("Power ×{n}.", &[("n", &power)])];
        if begins(tuning.stamina_perk_rank) {
            all.push(words.say("From now on, landing it gives its stamina back.", &[]));
        }
        if begins(tuning.special_perk_rank) && tuning.special_perk_points > 0.0 {
            let points = rounded(tuning.special_perk_points);
            all.push(words.say("Special points for landing it: {n}.", &[("n", &points)]));
        }
        Ok(all.join(" "))
    }
}
