//! Ways to pick rolled reactions, and what each costs a build in the real core.

use std::sync::Arc;

use riposte_core::{
    Archetype, Battle, Book, BrainSetup, Build, Defence, DefenceKind, Error, EventKind, FightEvent,
    FighterId, FighterView, Micros, Odds, OpenField, RollSetup, RollsEvent, Rules, Setup, Vec3,
};
use serde::Serialize;

use crate::player::Timing;

const ATTACKS_IN_A_FIGHT: u32 = 12;
/// For an enemy that seldom attacks, or never.
const LONGEST_FIGHT: Micros = Micros::from_millis(120_000);
const LONGEST_RUN: u32 = 4;

/// What a comparison of policies found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PolicyReport {
    /// The fights behind each row.
    pub fights: u32,
    /// The same seed gives the same report.
    pub seed: u64,
    /// Each build, with each policy, against each enemy.
    pub rows: Vec<PolicyRow>,
}

/// One policy against one enemy. Shares are of the damage of the blows that reached the defender.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PolicyRow {
    /// The build's id.
    pub build: String,
    /// `always ID`, `alternate`, `ID N times, then switch`, `best odds` or `random`.
    pub policy: String,
    /// The archetype's id.
    pub enemy: String,
    /// The share that was taken, with what statuses dealt afterwards.
    pub taken: f64,
    /// The share that was dealt back, before the enemy's armour.
    pub returned: f64,
    /// The mean mana spent on a roll.
    pub mana: f64,
}

#[derive(Clone, Copy)]
enum Policy<'a> {
    Always(&'a Defence),
    /// The build's own reaction so many times in a row, and then the best of another kind.
    Run(&'a Defence, u32),
    BestOdds,
    Random,
}

fn best<'a, 'b: 'a>(odds: impl Iterator<Item = &'a Odds<'b>>) -> Option<&'b Defence> {
    odds.min_by(|a, b| a.mean().total_cmp(&b.mean())).map(|odds| odds.defence)
}

impl<'a> Policy<'a> {
    /// A build's own reaction is the one that takes least of an attack with no flags.
    fn all_for(defender: FighterView<'a>) -> Vec<Self> {
        let odds = defender.odds(None);
        let runs = |own| (1..=LONGEST_RUN).map(move |length| Self::Run(own, length));
        let always = odds.iter().map(|odds| Self::Always(odds.defence));
        let runs = best(odds.iter()).into_iter().flat_map(runs);
        always.chain(runs).chain([Self::BestOdds, Self::Random]).collect()
    }

    fn name(self) -> String {
        match self {
            Self::Always(defence) => format!("always {}", defence.id),
            Self::Run(_, 1) => "alternate".to_owned(),
            Self::Run(own, length) => format!("{} {length} times, then switch", own.id),
            Self::BestOdds => "best odds".to_owned(),
            Self::Random => "random".to_owned(),
        }
    }

    fn pick(self, mut odds: Vec<Odds<'a>>, whim: &mut Timing) -> Option<&'a Defence> {
        odds.retain(|odds| odds.affordable);
        let but = |kind: DefenceKind| best(odds.iter().filter(|it| it.defence.kind != kind));
        match self {
            Self::Always(defence) => Some(defence),
            Self::Run(own, length) => {
                let goes_on = odds.iter().any(|it| it.defence.id == own.id && it.streak < length);
                if goes_on { Some(own) } else { but(own.kind).or(best(odds.iter())) }
            }
            Self::BestOdds => best(odds.iter()),
            Self::Random => whim.pick(&odds).map(|odds| odds.defence),
        }
    }
}

#[derive(Default)]
struct Tally {
    offered: f64,
    taken: f64,
    returned: f64,
    mana: f64,
    rolls: f64,
}

/// A defender that stands and reacts. Neither it nor its enemy can die.
#[derive(Clone)]
struct Stand {
    battle: Battle,
    defender: FighterId,
}

fn undying() -> Setup {
    let mut setup = Setup::default();
    setup.max_health = Some(1e9);
    setup
}

impl Stand {
    fn new(rules: &Arc<Rules>, build: &Build) -> Result<Self, Error> {
        let mut battle = Battle::new(0);
        let defender = battle.add_fighter(undying())?;
        battle.set_book(defender, &Book::new(Arc::clone(rules)), false)?;
        battle.set_build(defender, Some(&build.id))?;
        battle.set_rolls(defender, Some(RollSetup::default()))?;
        Ok(Self { battle, defender })
    }

    fn against(mut self, rules: &Arc<Rules>, enemy: &Archetype, seed: u64) -> Result<Self, Error> {
        self.battle.reseed(seed);
        let foe = self.battle.add_fighter(undying())?;
        self.battle.place(foe, Vec3::X * 4.0)?;
        self.battle.set_brain(foe, rules, BrainSetup::new(&enemy.id))?;
        Ok(self)
    }

    fn fight(mut self, policy: Policy, seed: u64, tally: &mut Tally) -> Result<(), Error> {
        let (mut whim, mut attacks, mut events) = (Timing::new(0.0, seed), 0, Vec::new());
        // The last attack's status has run its course by the next telegraph, or nearly.
        while attacks <= ATTACKS_IN_A_FIGHT && self.battle.now() < LONGEST_FIGHT {
            events.extend(self.battle.step(Battle::SLICE, &mut OpenField));
            for event in events.drain(..).filter(|event| event.fighter == self.defender) {
                let defender = self.battle.fighter(self.defender)?;
                match event.what {
                    EventKind::Rolls(RollsEvent::Prompted(prompt)) => {
                        attacks += 1;
                        let choice = policy.pick(defender.odds_at(Some(prompt)), &mut whim);
                        if let Some(id) = choice.map(|defence| defence.id.clone()) {
                            self.battle.choose_defence(self.defender, &id, Some(prompt))?;
                        }
                    }
                    EventKind::Fight(FightEvent::Struck(mut hit)) => {
                        hit.breakdown.answer = 1.0;
                        tally.offered += hit.breakdown.total();
                    }
                    EventKind::Fight(FightEvent::Damaged(amount, _)) => tally.taken += amount,
                    EventKind::Rolls(RollsEvent::Rolled(roll)) => {
                        tally.returned += roll.returned;
                        tally.mana += defender.rules().defence(&roll.defence)?.mana;
                        tally.rolls += 1.0;
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

fn has_flagged_attack(rules: &Rules, enemy: &Archetype) -> bool {
    enemy.moves().filter_map(|id| rules.find_move(id).ok()).any(|attack| !attack.flags.is_empty())
}

/// Plays each build with each policy against these enemies, or with none named against every
/// enemy that has an attack with a flag. Every policy meets the same seeds.
pub fn compare_policies(
    rules: &Arc<Rules>,
    enemies: &[String],
    fights: u32,
    seed: u64,
) -> Result<PolicyReport, Error> {
    Error::check_range("the number of fights", fights.into(), 1.0..=1e6)?;
    let enemies: Vec<_> = match enemies {
        [] => rules.enemies().iter().filter(|it| has_flagged_attack(rules, it)).collect(),
        named => named.iter().map(|id| rules.enemy(id)).collect::<Result<_, _>>()?,
    };
    let mut rows = Vec::new();
    for build in rules.builds() {
        let stand = Stand::new(rules, build)?;
        for policy in Policy::all_for(stand.battle.fighter(stand.defender)?) {
            for enemy in &enemies {
                let mut tally = Tally::default();
                for seed in (0..fights).map(|fight| seed.wrapping_add(fight.into())) {
                    stand.clone().against(rules, enemy, seed)?.fight(policy, seed, &mut tally)?;
                }
                let per = |amount: f64, whole: f64| if whole > 0.0 { amount / whole } else { 0.0 };
                rows.push(PolicyRow {
                    build: build.id.to_string(),
                    policy: policy.name(),
                    enemy: enemy.id.to_string(),
                    taken: per(tally.taken, tally.offered),
                    returned: per(tally.returned, tally.offered),
                    mana: per(tally.mana, tally.rolls),
                });
            }
        }
    }
    Ok(PolicyReport { fights, seed, rows })
}
