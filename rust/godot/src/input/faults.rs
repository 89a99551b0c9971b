//! What is wrong with a BattleInput's actions.

use godot::prelude::*;
use riposte_core::{Error, Rules};

use super::button::Purpose;
use super::reading::WAYS;
use super::{BattleInput, stock};

impl BattleInput {
    /// A game may well do without a dodge or a guard, so unless it `is_strict`, a stock action is
    /// missed only if it was named, or if no key at all has its action.
    pub(super) fn faults(
        &self,
        rules: &Rules,
        has: impl Fn(&StringName) -> bool,
        is_strict: bool,
    ) -> Vec<String> {
        let (wanted, given) = (self.wanted(rules), self.actions.to_godot_owned());
        let gets_stock = stock::are_needed(&wanted, &has);
        let keys = || wanted.iter().filter(|it| matches!(it.purpose, Purpose::Key(_)));
        let is_strict = is_strict || !keys().any(|it| has(&it.mapped));
        let needed =
            keys().filter(|it| is_strict || !stock::includes(&it.name)).map(|it| it.mapped.clone());
        let named = given
            .values_array()
            .iter_shared()
            .map(|it| self.with_suffix(&it.stringify()))
            .collect::<Vec<_>>();
        let lacking = needed
            .chain(named)
            .filter(|it| !(it.is_empty() || has(it) || (gets_stock && stock::includes(it))));
        let lacking: std::collections::BTreeSet<_> = lacking.map(|it| it.to_string()).collect();
        let mut faults = Vec::from_iter((!lacking.is_empty()).then(|| {
            format!(
                "The input map has no {}. Add each in Project Settings > Input Map, or name your own \
                 under Actions, where an empty name leaves one out.",
                Vec::from_iter(lacking).join(", ")
            )
        }));

        let directions =
            ["move", "aim"].into_iter().flat_map(|stem| WAYS.map(|way| format!("{stem}_{way}")));
        let ours: Vec<_> = wanted.iter().map(|it| it.name.to_string()).chain(directions).collect();
        let unknown = given
            .keys_array()
            .iter_shared()
            .map(|it| it.stringify().to_string())
            .filter(|it| !ours.contains(it))
            .collect::<Vec<_>>();
        faults.extend(unknown.iter().map(|it| {
            format!("In Actions: {}", Error::unknown("action", it, ours.iter().map(String::as_str)))
        }));
        faults
    }
}
