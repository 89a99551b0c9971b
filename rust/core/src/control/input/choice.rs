//! Which move an input means: the weapon's for that input and situation, the key's own, or the one
//! that the key's role has.

use serde::{Deserialize, Serialize};

use super::InputState;
use crate::base::Id;
use crate::control::combo::{Button, Combo, Key, Role, Situation, Step, WeaponInput};
use crate::data::{Library, Ref};
use crate::fight::{Action, Fighter, Move, MoveKind};

/// What a press asks for. Its move is chosen as it starts, since the fighter may land meanwhile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Intent {
    Key(Step),
    Finisher { combo: Ref<Combo>, last_key: Key, keeps_string: bool },
    Special(Ref<Move>),
    Use(Ref<Move>),
}

impl Intent {
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Key(Step { key, .. }) | Self::Finisher { last_key: key, .. } => Some(key),
            Self::Special(_) | Self::Use(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub used: Ref<Move>,
    /// The role that chose it, if nothing more particular did.
    pub role: Option<Role>,
    /// Whether the weapon has it for the air.
    pub is_for_air: bool,
}

impl InputState {
    fn is_in(&self, fighter: &Fighter, situation: Situation, data: &Library) -> bool {
        let is_grounded = fighter.flight.is_none();
        match situation {
            Situation::Any => true,
            Situation::Ground => is_grounded,
            Situation::Air => !is_grounded,
            Situation::Running => {
                is_grounded
                    && matches!(fighter.action, Action::Free)
                    && fighter.cursor - self.running_since >= fighter.tuning(data).run_up
                    && fighter.cursor > self.running_since
            }
            Situation::AfterDodge | Situation::AfterParry => {
                self.opening.is_some_and(|(it, until)| it == situation && fighter.cursor <= until)
            }
        }
    }

    /// The weapon's inputs that apply now.
    pub fn inputs<'a>(
        &self,
        fighter: &Fighter,
        data: &'a Library,
    ) -> impl DoubleEndedIterator<Item = &'a WeaponInput> + Clone {
        let inputs = data.get(self.weapon).inputs.iter();
        inputs.filter(move |it| {
            (self.is_side_on || !it.side_on) && self.is_in(fighter, it.when, data)
        })
    }

    /// Of those that a step meets, the most particular, and of equals the first.
    pub fn input_for<'a>(
        &self,
        fighter: &Fighter,
        data: &'a Library,
        step: Step,
    ) -> Option<&'a WeaponInput> {
        let met = self.inputs(fighter, data).rev().filter(|it| step.meets(it.step()));
        met.max_by_key(|it| (it.step().demands(), it.when, it.step().on_beat))
    }

    pub fn chain_step(&self, fighter: &Fighter, data: &Library) -> usize {
        let continues = fighter.cursor <= self.chain_until;
        if continues { self.chain_next % data.get(self.weapon).chain.len() } else { 0 }
    }
}

/// The move that an intent starts now.
pub(crate) fn choose(data: &Library, fighter: &Fighter, intent: Intent) -> Option<Choice> {
    let plain = |used| Choice { used, role: None, is_for_air: false };
    let input = fighter.attached.input.as_deref()?;
    let (weapon, rules) = (data.get(input.weapon), data.rules(input.weapon.rules));
    let named = |id: &Id| fighter.swapped(data, data.named(input.weapon.rules, id));
    let plunge = weapon.plunge.as_ref().filter(|_| fighter.flight.is_some());
    let step = match intent {
        Intent::Use(used) => return Some(plain(used)),
        Intent::Special(used) => return Some(plain(fighter.swapped(data, used))),
        Intent::Finisher { combo, last_key, .. } => {
            let plunge = plunge.filter(|_| rules.role_of(last_key) == Role::Heavy);
            return Some(plain(named(
                plunge.unwrap_or(weapon.finisher(&data.get(combo).finisher)),
            )));
        }
        Intent::Key(step) => step,
    };
    if let Some(it) = input.input_for(fighter, data, step) {
        return Some(Choice { is_for_air: it.when == Situation::Air, ..plain(named(&it.r#move)) });
    }
    let button = rules.find::<Button>(step.key.id())?;
    let used = match (&button.r#move, button.acts_as) {
        (Some(own), _) => return Some(plain(named(own))),
        (_, Role::Light) if fighter.flight.is_some() => {
            named(weapon.air_light.as_ref().unwrap_or(&weapon.chain[0]))
        }
        (_, Role::Light) => named(&weapon.chain[input.chain_step(fighter, data)]),
        (_, Role::Heavy) => named(plunge.unwrap_or(&weapon.heavy)),
        (_, Role::Dodge) => fighter.stock_move(MoveKind::Dodge),
        (_, Role::Jump) => fighter.stock_move(MoveKind::Jump),
        (_, Role::Guard) => fighter.stock_move(MoveKind::Guard),
    };
    Some(Choice { role: Some(button.acts_as), ..plain(used) })
}
