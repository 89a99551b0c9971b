//! Which pools a style has a use for, so that a HUD can leave the rest out.

use super::{Book, Style, Weapon};
use crate::base::Id;
use crate::fight::{Move, Pool};

impl Book {
    /// The pools that no move of the style in hand spends or earns. One of the data's own that no
    /// style spends is not among them, since it must be there for something else.
    pub fn unused_pools(&self) -> Vec<Id> {
        let rules = self.rules();
        let uses = |style: &Style, pool: &str| self.moves_of(style).any(|it| costs(it, pool));
        let own = rules.own_pools().map(|it| it.id.as_str());
        let own = own.filter(|pool| rules.styles().iter().any(|style| uses(style, pool)));
        let in_hand = rules.find::<Style>(self.style());
        let all = [Pool::Stamina, Pool::Mana, Pool::SpecialPoints].map(Pool::id).into_iter();
        let unused = all.chain(own).filter(|pool| in_hand.is_none_or(|style| !uses(style, pool)));
        unused.map(Id::from).collect()
    }

    fn moves_of<'a>(&'a self, style: &'a Style) -> impl Iterator<Item = &'a Move> {
        let rules = self.rules();
        let weapons = style.weapons.iter().filter_map(|id| rules.find::<Weapon>(id));
        let ids = weapons.flat_map(move |weapon| {
            let known = rules.combos().iter().filter(|it| it.style == style.id && self.knows(it));
            weapon.moves().chain(known.map(|combo| weapon.finisher(&combo.finisher)))
        });
        let of_keys = rules.keys().iter().filter_map(|it| it.r#move.as_ref());
        ids.chain(of_keys).filter_map(|id| rules.find(id))
    }
}

fn costs(used: &Move, pool: &str) -> bool {
    used.costs.contains_key(pool)
        || match pool.parse() {
            Ok(Pool::Stamina) => used.stamina > 0.0,
            Ok(Pool::Mana) => used.mana > 0.0,
            Ok(Pool::SpecialPoints) => used.special_points > 0.0,
            _ => false,
        }
}
