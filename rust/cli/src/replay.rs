use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use riposte_core::{
    Battle, Event, EventKind, FightEvent, FighterId, Id, InputEvent, Micros, Playback, Pool,
    ReplayError,
};

use crate::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay file, or - for standard input
    path: PathBuf,
    /// A RON file that the fight used. Give each one
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// Print every event, not only blows, finishers and deaths
    #[arg(long)]
    all: bool,
    /// Print only how it ended
    #[arg(short, long, conflicts_with = "all")]
    quiet: bool,
}

/// Says whether the replay gave the events that were recorded.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let data = arguments.data.iter().map(|path| files::load(Some(path)));
    let data = data.collect::<Result<Vec<_>>>()?;
    let bytes = files::read_whole(&arguments.path)?;
    let mut out = String::new();
    let played = Playback::open(&bytes, &data).and_then(|it| play(it, arguments, &mut out));
    files::print(&out)?;
    if let Err(fault) = &played {
        let advice = match fault {
            ReplayError::OtherData(_) | ReplayError::LacksFiles(_) | ReplayError::Diverged(_) => {
                "; give each data file that it used with --data"
            }
            _ => "",
        };
        eprintln!("error: {}: {fault}{advice}", files::name(&arguments.path));
    }
    Ok(played.is_ok())
}

fn play(
    mut playback: Playback,
    arguments: &Arguments,
    out: &mut String,
) -> Result<(), ReplayError> {
    let (mut count, mut cast) = (0, Cast::default());
    while !playback.is_over() {
        let events: Vec<Event> = playback.step(Micros::from_millis(4))?.collect();
        let (battle, at) = (playback.battle(), playback.played().seconds());
        count += events.len();
        for event in events.iter().filter(|_| !arguments.quiet) {
            let plain = || arguments.all.then(|| format!("{:?}", event.what));
            if let Some(told) = tell(&mut cast, battle, &event.what).or_else(plain) {
                _ = writeln!(out, "{at:8.3}  {}: {told}", cast.name(battle, event.fighter));
            }
        }
    }
    let (battle, seconds) = (playback.battle(), playback.length().seconds());
    for it in battle.fighters().filter(|it| !arguments.quiet && !it.setup().stand_in) {
        let (health, most) = (it.amount(Pool::Health), it.most(Pool::Health));
        _ = writeln!(
            out,
            "{} ends with {health:.0} of {most:.0} health",
            cast.name(battle, it.id())
        );
    }
    _ = writeln!(out, "{count} events in {seconds:.1} s, the same as were recorded");
    Ok(())
}

/// Fighters with no name of their own go by their archetype, numbered from the second on.
#[derive(Default)]
struct Cast(Vec<(FighterId, Id)>);

impl Cast {
    fn name(&mut self, battle: &Battle, id: FighterId) -> String {
        if let Some((_, given)) = battle.names().iter().find(|(named, _)| *named == id) {
            return given.to_string();
        }
        let place = self.0.iter().position(|(met, _)| *met == id).unwrap_or_else(|| {
            let kind = battle.fighter(id).ok().and_then(|it| it.archetype());
            self.0.push((id, kind.map_or_else(|| "fighter".into(), |kind| kind.id.clone())));
            self.0.len() - 1
        });
        let kind = &self.0[place].1;
        match self.0[..place].iter().filter(|(_, other)| other == kind).count() {
            0 => kind.to_string(),
            earlier => format!("{kind} {}", earlier + 1),
        }
    }
}

fn tell(cast: &mut Cast, battle: &Battle, what: &EventKind) -> Option<String> {
    Some(match what {
        EventKind::Fight(FightEvent::Struck(hit)) => {
            let blow = hit.move_id.as_deref().unwrap_or("a blow");
            let by = hit.attacker.map(|it| format!(" from {}", cast.name(battle, it)));
            let answer = (hit.answer != riposte_core::Answer::None)
                .then(|| format!(" ({})", hit.answer.id()));
            let (by, answer) = (by.unwrap_or_default(), answer.unwrap_or_default());
            format!("takes {:.1} by {blow}{by}{answer}", hit.breakdown.total())
        }
        EventKind::Input(InputEvent::FinisherStarted(combo)) => format!("finishes {combo}"),
        EventKind::Fight(FightEvent::EffectStarted(effect, _)) => format!("gets {effect}"),
        EventKind::Fight(FightEvent::Died) => "dies".to_owned(),
        _ => return None,
    })
}
