//! Patterns as text: `L L* forward+H 236L [4]6H L+H [H] ]H[`.

use std::fmt;
use std::str::FromStr;

use super::{Direction, Grip, Key, Keys, Motion, Step};
use crate::base::Error;

/// The text that is left to read.
struct Reader<'a>(&'a str);

type Read<T> = Result<T, String>;

impl Reader<'_> {
    fn skip_gaps(&mut self) {
        self.0 = self.0.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
    }

    /// Reads past `word` if that is next, in either case.
    fn take(&mut self, word: &str) -> bool {
        self.skip_gaps();
        let found = self.0.split_at_checked(word.len());
        let rest = found.filter(|(next, _)| next.eq_ignore_ascii_case(word));
        rest.map(|(_, rest)| self.0 = rest).is_some()
    }

    fn direction(&mut self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|it| {
            let mut ahead = Self(self.0);
            (ahead.take(it.id()) && ahead.take("+")).then(|| *self = ahead).is_some()
        })
    }

    fn motion(&mut self) -> Read<Motion> {
        let is_digit = |it: char| it.is_ascii_digit();
        self.skip_gaps();
        let is_charged = self.0.strip_prefix('[').is_some_and(|it| it.starts_with(is_digit));
        let mut motion = Motion { digits: 0, is_charged };
        self.0 = &self.0[usize::from(is_charged)..];
        while let Some(digit) = self.0.chars().next().and_then(|it| it.to_digit(10)) {
            if digit == 0 || motion.len() == Motion::CAPACITY {
                return Err(format!("a motion has up to {} digits from 1 to 9", Motion::CAPACITY));
            }
            (self.0, motion.digits) = (&self.0[1..], motion.digits << 4 | digit);
            if is_charged && motion.len() == 1 && (digit == 5 || !self.take("]")) {
                return Err("a charge is one direction in brackets, as in [4]6L".into());
            }
            self.skip_gaps();
        }
        Ok(motion)
    }

    fn key(&mut self) -> Read<Key> {
        self.skip_gaps();
        match self.0.chars().next() {
            None => Err("it ends where a key should be".into()),
            Some('*') => Err("a * must follow a key".into()),
            Some(symbol) => {
                self.0 = &self.0[symbol.len_utf8()..];
                Key::of(symbol).ok_or_else(|| format!("{symbol:?} is not a key's letter"))
            }
        }
    }

    fn step(&mut self) -> Read<Step> {
        let mut held = 0;
        while let Some(direction) = self.direction() {
            held |= direction.bit();
        }
        for [one, other] in
            [[Direction::Up, Direction::Down], [Direction::Forward, Direction::Back]]
        {
            if held & one.bit() != 0 && held & other.bit() != 0 {
                return Err(format!("{} and {} can't both be held", one.id(), other.id()));
            }
        }
        // Or "left+L" would be read as four keys. Keys that are run together are in capitals.
        self.skip_gaps();
        let is_word = |it: &&str| {
            it.len() > 2
                && it.chars().all(|it| it.is_ascii_alphabetic())
                && **it != it.to_uppercase()
        };
        if let Some(word) = self.0.split_once('+').map(|it| it.0).filter(is_word) {
            return Err(format!(
                "\"{word}\" is not a direction; expected up, down, forward or back"
            ));
        }
        let motion = self.motion()?;
        let (grip, closing) = match () {
            () if self.take("[") => (Grip::Hold, "]"),
            () if self.take("]") => (Grip::Release, "["),
            () => (Grip::Tap, ""),
        };
        let mut step = Step { held, motion, grip, ..self.key()?.into() };
        if !self.take(closing) {
            return Err("a hold is one key in brackets, [H], and a release is ]H[".into());
        }
        if self.take("+") {
            let other = self.key()?;
            if other == step.key || grip != Grip::Tap || self.take("+") {
                return Err(
                    "a + joins two different keys, or follows up, down, forward or back".into()
                );
            }
            step = step.together(other);
        }
        Ok(step.timed(self.take("*")))
    }
}

fn bad_keys(text: &str, cause: String) -> Error {
    Error::BadKeys { text: text.chars().take(64).collect(), cause }
}

fn read(text: &str) -> Result<Vec<Step>, Error> {
    let (mut reader, mut steps) = (Reader(text), Vec::new());
    loop {
        reader.skip_gaps();
        if reader.0.is_empty() {
            return Ok(steps);
        }
        steps.push(reader.step().map_err(|cause| bad_keys(text, cause))?);
    }
}

impl Keys {
    /// Reads a string of any length, keeping its last eight steps as a tracker would.
    pub fn parse_tail(text: &str) -> Result<Self, Error> {
        Ok(read(text)?.into_iter().collect())
    }
}

/// Reads a pattern of one to eight steps. Letter case and spaces don't matter.
impl FromStr for Keys {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let steps = read(text)?;
        if steps.is_empty() || steps.len() > Self::CAPACITY {
            let cause = format!("a pattern has 1 to {} keys, not {}", Self::CAPACITY, steps.len());
            return Err(bad_keys(text, cause));
        }
        Ok(steps.into_iter().collect())
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match read(text)?[..] {
            [step] => Ok(step),
            ref all => Err(bad_keys(text, format!("an input is one step, not {}", all.len()))),
        }
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits().enumerate().try_for_each(|(place, digit)| match place {
            0 if self.is_charged => write!(out, "[{digit}]"),
            _ => write!(out, "{digit}"),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.directions().try_for_each(|it| write!(out, "{}+", it.id()))?;
        let (opening, closing) = match self.grip {
            Grip::Tap => ("", ""),
            Grip::Hold => ("[", "]"),
            Grip::Release => ("]", "["),
        };
        write!(out, "{}{opening}{}{closing}", self.motion, self.key.id())?;
        self.with.iter().try_for_each(|it| write!(out, "+{}", it.id()))?;
        out.write_str(if self.on_beat { "*" } else { "" })
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = |place| if place == 0 { "" } else { " " };
        self.iter().enumerate().try_for_each(|(place, step)| write!(out, "{}{step}", space(place)))
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\"{self}\"")
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\"{self}\"")
    }
}
