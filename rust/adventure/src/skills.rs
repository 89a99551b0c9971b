//! Experience, and what it buys.

use std::sync::Arc;

use riposte_core::{Book, Id, Milestone};

use crate::{Adventure, AdventureEvent, AdventureRules, Denial, Skill};

impl Adventure {
    /// The experience that is left to spend.
    pub fn experience(&self) -> u32 {
        self.state.experience
    }

    /// Whether a skill is learned.
    pub fn has_skill(&self, skill: &str) -> bool {
        self.state.skills.contains(skill)
    }

    /// Whether a skill can be learned now.
    pub fn can_learn(&self, skill: &str) -> Result<(), Denial> {
        let skill = self.rules.skill(skill)?;
        Denial::Learned.unless(!self.has_skill(&skill.id))?;
        Denial::Needs.unless(skill.needs.iter().all(|id| self.has_skill(id)))?;
        Denial::Experience.unless(self.experience() >= skill.cost)
    }

    /// Spends experience on a skill.
    pub fn learn(&mut self, skill: &str) -> Result<(), Denial> {
        self.can_learn(skill)?;
        let rules = Arc::clone(&self.rules);
        let skill = rules.skill(skill)?;
        let taught = skill.recipes.iter().filter(|id| self.is_new_recipe(id));
        let taught: Vec<_> = taught.cloned().map(AdventureEvent::RecipeLearned).collect();
        self.state.experience -= skill.cost;
        self.state.skills.insert(skill.id.clone());
        self.events.push(AdventureEvent::SkillLearned(skill.id.clone()));
        self.events.extend(taught);
        self.update();
        Ok(())
    }

    /// The moves that skills have unlocked.
    pub fn techniques(&self) -> impl Iterator<Item = &Id> {
        self.learned_skills().flat_map(|skill| &skill.moves)
    }

    /// Whether [`Adventure::raise_levels`] would change a book.
    pub fn raises_levels_of(&self, book: &Book) -> bool {
        self.levels().any(|(style, level)| is_below(book, style, level))
    }

    /// Raises a book's styles to the levels that the skills give.
    pub fn raise_levels(&self, book: &mut Book) -> Vec<Milestone> {
        let mut milestones = Vec::new();
        for (style, level) in self.levels() {
            if is_below(book, style, level) {
                milestones.extend(book.set_level(style, level.into()).unwrap_or_default());
            }
        }
        milestones
    }

    fn levels(&self) -> impl Iterator<Item = (&Id, u8)> {
        self.learned_skills().flat_map(|skill| &skill.levels).map(|(style, &level)| (style, level))
    }

    /// In the data's order, so that a later skill's passives are worn over an earlier one's.
    pub(super) fn learned_skills(&self) -> impl Iterator<Item = &Skill> {
        self.rules.skills().iter().filter(|skill| self.has_skill(&skill.id))
    }

    pub(super) fn gain_experience(&mut self, amount: u32) {
        if amount > 0 {
            self.state.experience = self.state.experience.saturating_add(amount);
            self.events.push(AdventureEvent::Experience(amount));
        }
    }
}

/// The book may have other data, without that style or that level.
fn is_below(book: &Book, style: &str, level: u8) -> bool {
    usize::from(level) <= book.rules().tuning().level_experience.len()
        && book.level(style).is_ok_and(|now| now < level)
}
