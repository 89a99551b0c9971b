//! Turning the benchmarks' samples into a table of figures and targets.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::Row;

#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

impl Target {
    fn judge(self, figure: f64) -> String {
        let verdict = |met| if met { "met" } else { "MISSED" };
        match self {
            Self::AtMost(most) => format!("at most {most} | {}", verdict(figure <= most)),
            Self::AtLeast(least) => format!("at least {least} | {}", verdict(figure >= least)),
            Self::None => "none |".into(),
        }
    }
}

/// Each contestant's samples, one for each round.
pub struct Samples(HashMap<String, Vec<f64>>);

impl Samples {
    /// Takes the lines that read `sample NAME NUMBER`.
    pub fn read(log: &str) -> Self {
        let mut samples = HashMap::<_, Vec<_>>::new();
        let lines = log.lines().filter_map(|line| line.strip_prefix("sample ")?.split_once(' '));
        for (name, number) in lines {
            samples.entry(name.to_owned()).or_default().extend(number.parse::<f64>());
        }
        Self(samples)
    }

    pub fn table(&self, rows: &[Row]) -> Result<String> {
        let mut table = "| Measure | Figures | Result | Target | |\n|---|---|---|---|---|\n".into();
        for &row in rows {
            table = self.lines(row)?.iter().fold(table, |table: String, line| table + line + "\n");
        }
        Ok(table)
    }

    fn lines(&self, row: Row) -> Result<Vec<String>> {
        let at_sizes = |sizes: &[u32], title: &str, ours: &str, theirs: &str, target| {
            let line = |size: &u32| {
                let title = title.replace('#', &size.to_string());
                self.ratio(&title, &format!("{ours}_{size}"), &format!("{theirs}_{size}"), target)
            };
            sizes.iter().map(line).collect::<Vec<_>>()
        };
        let growth = |title: &str, name: &str| {
            let (big, small) = (format!("{name}_10000"), format!("{name}_1000"));
            vec![self.ratio(title, &big, &small, Target::AtMost(1.5))]
        };
        let lines = match row {
            Row::Crowd => [
                (
                    "An enemy's step at #, to moving its Node3D",
                    "crowd",
                    "floor",
                    Target::AtMost(3.0),
                ),
                ("A GDScript enemy at #, to ours", "script", "crowd", Target::AtLeast(10.0)),
                ("The same at #, keeping apart every sixth step", "thrifty", "crowd", Target::None),
            ]
            .into_iter()
            .flat_map(|(title, a, b, target)| at_sizes(&[500, 10_000], title, a, b, target))
            .collect(),
            Row::Bodies => {
                let title = "Only `move_and_slide` at #, to our CharacterBody3D enemy";
                at_sizes(&[500], title, "sliding", "bodies", Target::AtLeast(3.0))
            }
            Row::Walls => [
                (
                    "Among walls at 5000, to moving its Node3D",
                    "horde_5000",
                    "moving_5000",
                    Target::AtMost(4.0),
                ),
                ("The same at 10000, to 1000", "horde_10000", "horde_1000", Target::AtMost(1.3)),
                (
                    "A GDScript enemy with an agent at 5000, to ours",
                    "agents_5000",
                    "horde_5000",
                    Target::AtLeast(20.0),
                ),
            ]
            .map(|(title, above, below, target)| self.ratio(title, above, below, target))
            .into(),
            Row::Editor => {
                let title = "An enemy's step at # from the editor, to an export";
                at_sizes(&[500], title, "editor", "export", Target::AtMost(1.3))
            }
            Row::Level => {
                [("Freeing a saved prop", "props"), ("An idle pick-up's frame", "pickups")]
                    .map(|(title, name)| {
                        let (big, small) = (format!("{name}_10000"), format!("{name}_1000"));
                        self.ratio(
                            &format!("{title} among 10000, to 1000"),
                            &big,
                            &small,
                            Target::AtMost(2.0),
                        )
                    })
                    .into()
            }
            Row::Scale => growth("An enemy in the core at 10000, to 1000", "melee"),
            Row::Siege => growth("The same, all on one target", "siege"),
            Row::Snapshot => vec![
                self.count("µs to snapshot 2 players and 8 enemies", "snapshot_2", 50.0),
                self.count("µs to restore them", "restore_2", 50.0),
                self.count("µs to snapshot 10 players", "snapshot_10", 50.0),
                self.count("µs to restore them", "restore_10", 50.0),
            ],
            Row::Check => {
                let title = "Checking an unknown id among 10000, to 1000";
                vec![self.ratio(title, "check_10000", "check_1000", Target::AtMost(1.5))]
            }
            Row::Memory => vec![
                self.count("Bytes for each fighter in the core", "bytes", 1024.0),
                self.count("Allocations in 600 steady steps", "allocations", 0.0),
            ],
        };
        lines.into_iter().collect()
    }

    /// The ratio is taken within each round, where both met the same noise.
    fn ratio(&self, title: &str, above: &str, below: &str, target: Target) -> Result<String> {
        let (above, below) = (self.of(above)?, self.of(below)?);
        let ratio = median(above.iter().zip(below).map(|(above, below)| above / below));
        let [above, below] = [above, below].map(|it| median(it.iter().copied()));
        let verdict = target.judge(ratio);
        Ok(format!("| {title} | {above:.0} ns, {below:.0} ns | {ratio:.2} times | {verdict} |"))
    }

    fn count(&self, title: &str, name: &str, most: f64) -> Result<String> {
        let count = median(self.of(name)?.iter().copied());
        Ok(format!("| {title} | | {count:.0} | {} |", Target::AtMost(most).judge(count)))
    }

    fn of(&self, name: &str) -> Result<&[f64]> {
        let found = self.0.get(name).filter(|samples| !samples.is_empty());
        found.map(Vec::as_slice).with_context(|| format!("the benchmark gave no figure for {name}"))
    }
}

fn median(numbers: impl Iterator<Item = f64>) -> f64 {
    let mut numbers: Vec<f64> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_noisy_round_decides_nothing_and_a_miss_is_called_one() -> Result<()> {
        let rounds = [("melee", [100, 120, 900]), ("siege", [100, 160, 160])];
        let log = rounds.map(|(name, big)| {
            big.map(|it| format!("sample {name}_1000 100\nsample {name}_10000 {it}\n")).concat()
        });
        let samples = Samples::read(&log.concat());
        assert!(samples.table(&[Row::Scale])?.ends_with("1.20 times | at most 1.5 | met |\n"));
        assert!(samples.table(&[Row::Siege])?.ends_with("1.60 times | at most 1.5 | MISSED |\n"));
        assert!(samples.table(&[Row::Level]).is_err());
        Ok(())
    }
}
