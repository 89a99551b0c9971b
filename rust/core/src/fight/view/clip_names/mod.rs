//! Finding the clip for a pose in a rig whose clips are named as its animator pleased.

mod words;

use std::collections::BTreeMap;

use glam::Vec2;
use words::{ALIKE, GESTURES, SHOTS, STATES, SWINGS, UNARMED, way_of, words_beside, words_of};

use crate::base::Id;
use crate::fight::{Delivery, Move, MoveKind, Weight, axis};

#[derive(Clone, Debug)]
struct Clip {
    name: String,
    library: String,
    /// Without any that name a direction.
    words: Vec<String>,
    key: String,
    way: Option<[i8; 2]>,
}

/// The clips of a rig.
#[derive(Clone, Debug, Default)]
pub struct ClipNames {
    clips: Vec<Clip>,
    directions: u8,
    /// The designer's own names for ours.
    given: BTreeMap<Id, Id>,
    weapons: Vec<Id>,
}

/// A clip to look for.
#[derive(Clone, Copy, Debug)]
pub struct WantedClip<'a> {
    /// Our name for it.
    pub clip: &'a str,
    /// The move that it shows.
    pub used: Option<&'a Move>,
    /// The weapon in hand, or empty.
    pub weapon: &'a str,
    /// From [`ClipNames::way_for`].
    pub way: [i8; 2],
}

/// How well a clip fits what was wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// It has our name, or one that the designer gave for it.
    Named,
    /// It has a name that animators use for such a clip.
    Usual,
    /// It is another state's.
    StandIn,
}

/// The clip to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundClip {
    /// Its place among the rig's names.
    pub index: usize,
    /// Whether to flip the figure.
    pub is_mirrored: bool,
    /// How well it fits.
    pub likeness: Likeness,
}

impl Clip {
    fn new(name: &str, has_ways: bool) -> Self {
        let (library, own) = name.split_once('/').unwrap_or(("", name));
        let mut words = words_of(own.rsplit('|').next().unwrap_or(own));
        // Mixamo gives every clip this name, so each is known by its file.
        if words == ["mixamo", "com"] {
            words = words_of(library);
        }
        let mut way = None;
        while has_ways && words.len() > 1 && way.is_none_or(|[x, y]: [i8; 2]| x == 0 || y == 0) {
            let [x, y] = way.unwrap_or_default();
            let adds = |it: &[i8; 2]| (it[0] == 0 || x == 0) && (it[1] == 0 || y == 0);
            let mut ends = [words.len() - 1, 0].into_iter();
            let found = ends.find_map(|at| Some((at, way_of(&words[at]).filter(adds)?)));
            let Some((at, more)) = found else { break };
            words.remove(at);
            way = Some([x + more[0], y + more[1]]);
        }
        Self { name: name.into(), library: library.into(), key: words.concat(), words, way }
    }

    fn stem(&self) -> String {
        if self.way.is_some() { self.words.join("_") } else { self.name.clone() }
    }
}

impl ClipNames {
    /// The names of the states that have clips, as opposed to moves.
    pub fn states() -> impl Iterator<Item = &'static str> {
        STATES.iter().map(|it| it.0)
    }

    /// At 0 `directions`, the names decide. A sprite with none is then mirrored, and so is any rig
    /// that `mirrors`. `weapons` are the ids whose libraries serve only that weapon.
    pub fn new(
        names: &[String],
        directions: u8,
        mirrors: bool,
        given: BTreeMap<Id, Id>,
        weapons: Vec<Id>,
    ) -> Self {
        let read = |has_ways| names.iter().map(move |it| Clip::new(it, has_ways));
        // A skeleton's `run_left` is a sidestep, so only its idles tell.
        let telling: &[&str] = if mirrors { &["idle", "run", "walk"] } else { &["idle"] };
        let tells = |it: &Clip| telling.iter().any(|state| it.key.ends_with(state));
        let ways: Vec<_> = read(true).filter(tells).filter_map(|it| it.way).collect();
        let found = match () {
            _ if ways.iter().any(|it| it[0] != 0 && it[1] != 0) => 8,
            _ if ways.iter().any(|it| it[1] != 0) => 4,
            _ if mirrors => 2,
            _ => 1,
        };
        let directions = if directions == 0 { found } else { directions };
        let has_ways = directions > 2 || (directions == 2 && !ways.is_empty());
        Self { clips: read(has_ways).collect(), directions, given, weapons }
    }

    /// How many ways the figure can face: 1, 2, 4 or 8.
    pub fn directions(&self) -> u8 {
        self.directions
    }

    /// The way that the figure shows for a facing. With two, it keeps its `last` while that is up or
    /// down.
    pub fn way_for(&self, facing: Vec2, last: [i8; 2]) -> [i8; 2] {
        const SIN_OF_A_SIXTEENTH: f32 = 0.3827;
        let signs = |way: Vec2, least: f32| {
            way.to_array().map(|it| if it.abs() > least { it.signum() as i8 } else { 0 })
        };
        match self.directions {
            2 if facing.x.abs() > 0.05 => [facing.x.signum() as i8, 0],
            2 => [if last[0] < 0 { -1 } else { 1 }, 0],
            4 => signs(axis(facing, Vec2::X), 0.5),
            8 => signs(facing, SIN_OF_A_SIXTEENTH),
            _ => [0, 0],
        }
    }

    /// The rig's name for a clip that was found.
    pub fn name(&self, found: FoundClip) -> &str {
        &self.clips[found.index].name
    }

    /// The same without its direction, as a designer would give it.
    pub fn stem(&self, found: FoundClip) -> String {
        self.clips[found.index].stem()
    }

    /// Whether two of the rig's clips differ only in their direction.
    pub fn are_turns_of_one(&self, indexes: [usize; 2]) -> bool {
        let [one, other] = indexes.map(|it| &self.clips[it]);
        (&one.library, &one.key) == (&other.library, &other.key)
    }

    /// That of every clip.
    pub fn stems(&self) -> impl Iterator<Item = String> {
        self.clips.iter().map(Clip::stem)
    }

    /// What the designer has given for one of our names, if the rig has no such clip.
    pub fn lacking(&self, wanted: &WantedClip) -> Option<&str> {
        self.given_for(wanted.clip, wanted).filter(|it| self.named(it, wanted).is_none())
    }

    /// The best clip, down to the idle.
    pub fn find(&self, wanted: &WantedClip) -> Option<FoundClip> {
        let own = [Some(wanted.clip), wanted.used.map(|it| it.clip().as_str())];
        let named = own.into_iter().flatten().find_map(|clip| self.given_or_named(clip, wanted));
        let usual = || match wanted.used {
            Some(used) if used.kind == MoveKind::Attack => self.for_move(used, wanted),
            Some(used) => self
                .given_or_named(used.kind.id(), wanted)
                .or_else(|| self.for_state(used.kind.id(), wanted)),
            None => self.for_state(wanted.clip, wanted),
        };
        let found = named.map(|it| (it, Likeness::Named));
        let found = found.or_else(|| usual().map(|it| (it, Likeness::Usual))).or_else(|| {
            let next = |state: &str| match STATES.iter().find(|it| it.0 == state) {
                Some(it) => Some(it.1).filter(|it| !it.is_empty()),
                // Any other state is one of the data's reactions.
                None => Some("flinch"),
            };
            let first = match wanted.used.map(|it| it.kind) {
                Some(MoveKind::Attack) => Some("idle"),
                kind => next(kind.map_or(wanted.clip, |it| it.id())),
            };
            let find = |it| self.given_or_named(it, wanted).or_else(|| self.for_state(it, wanted));
            std::iter::successors(first, |it| next(it))
                .find_map(find)
                .map(|it| (it, Likeness::StandIn))
        });
        found.map(|((index, is_mirrored), likeness)| FoundClip { index, is_mirrored, likeness })
    }

    fn given_for(&self, clip: &str, wanted: &WantedClip) -> Option<&str> {
        let for_weapon = self.given.get(format!("{}/{clip}", wanted.weapon).as_str());
        for_weapon.or_else(|| self.given.get(clip)).map(Id::as_str)
    }

    fn given_or_named(&self, clip: &str, wanted: &WantedClip) -> Option<(usize, bool)> {
        let given = self.given_for(clip, wanted).and_then(|it| self.named(it, wanted));
        given.or_else(|| self.named(clip, wanted))
    }

    fn named(&self, name: &str, wanted: &WantedClip) -> Option<(usize, bool)> {
        let key = words_of(name).concat();
        let with_weapon = words_of(wanted.weapon).concat() + &key;
        self.best(wanted, |clip| match () {
            _ if clip.key == with_weapon && with_weapon != key => Some(0),
            _ if clip.key == key || clip.name == name => Some(1),
            _ => None,
        })
    }

    fn for_state(&self, state: &str, wanted: &WantedClip) -> Option<(usize, bool)> {
        let usual = STATES.iter().find(|it| it.0 == state)?.2;
        usual.iter().find_map(|name| self.best(wanted, |it| words_beside(&it.words, name, usual)))
    }

    /// A rig's attacks take turns through a chain, and a heavy blow gets the last.
    fn for_move(&self, used: &Move, wanted: &WantedClip) -> Option<(usize, bool)> {
        const ORDINALS: [&str; 5] = ["one", "two", "three", "four", "five"];
        let kinds: &[&[&str]] = match used.delivery {
            Delivery::Swing(_) => &[SWINGS],
            Delivery::Shot(_) | Delivery::Zone(_) => &[SHOTS, SWINGS],
            Delivery::Heal(_) | Delivery::Gesture => &[GESTURES],
        };
        let mut own = words_of(used.clip());
        let alike = Vec::from_iter(ALIKE.iter().filter(|it| own.iter().any(|word| word == it.0)));
        own.extend(alike.into_iter().map(|it| it.1.to_owned()));
        let kin: Vec<_> =
            [SWINGS, SHOTS].concat().into_iter().chain(own.iter().map(String::as_str)).collect();
        let of_kind = |name: &&str| {
            let fits = |it: &&Clip| {
                self.library_rank(it, wanted).is_some()
                    && words_beside(&it.words, name, &kin).is_some()
            };
            Some(self.clips.iter().filter(fits).collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        let mut attacks = kinds.iter().flat_map(|it| it.iter()).find_map(of_kind)?;
        attacks.sort_by_key(|it| &it.key);
        attacks.dedup_by_key(|it| &it.key);
        let mut prefer = |fits: &dyn Fn(&Clip) -> bool| {
            if attacks.iter().any(|it| fits(it)) {
                attacks.retain(|it| fits(it));
            }
        };
        let has = |clip: &Clip, words: &[&str]| clip.words.iter().any(|it| words.contains(&&**it));
        let is_unarmed = matches!(wanted.weapon, "fists" | "unarmed");
        prefer(&|it| if is_unarmed { has(it, &UNARMED[..3]) } else { !has(it, UNARMED) });
        prefer(&|it| match used.pitch {
            0.0 => !has(it, &["up", "down"]),
            pitch => has(it, &[if pitch > 0.0 { "up" } else { "down" }]),
        });
        prefer(&|it| it.words.iter().any(|word| own.contains(word)));
        let ordinal = own.iter().find_map(|word| ORDINALS.iter().position(|it| it == word));
        let last = if used.weight == Weight::Light { 0 } else { attacks.len() - 1 };
        let chosen = attacks[ordinal.unwrap_or(last) % attacks.len()];
        self.best(wanted, |it| (it.key == chosen.key).then_some(0))
    }

    /// The weapon's own library comes first, and another weapon's never.
    fn library_rank(&self, clip: &Clip, wanted: &WantedClip) -> Option<u8> {
        match clip.library.as_str() {
            "" => Some(1),
            own if own == wanted.weapon => Some(0),
            other => (!self.weapons.iter().any(|it| it == other)).then_some(2),
        }
    }

    /// The clip that faces most nearly the right way, and then has the least `distance`.
    fn best(
        &self,
        wanted: &WantedClip,
        distance: impl Fn(&Clip) -> Option<usize>,
    ) -> Option<(usize, bool)> {
        let [x, y] = wanted.way;
        let ranked = self.clips.iter().enumerate().filter_map(|(index, clip)| {
            let distance = distance(clip)?;
            let is_mirrored = clip.way.map_or(self.directions == 2 && x < 0, |it| it[0] * x < 0);
            let turn = clip.way.map_or(2, |it| {
                3 * ((it[0].abs() - x.abs()).abs() + (it[1] - y).abs()) + i8::from(is_mirrored)
            });
            Some(((turn, distance, self.library_rank(clip, wanted)?), (index, is_mirrored)))
        });
        ranked.min().map(|it| it.1)
    }
}
