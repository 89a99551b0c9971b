//! Experience, and what it buys.

use std::sync::Arc;

use super::{Adventure, Denial, News, Skill};
use crate::{Book, Id, Milestone};

impl Adventure {
    /// The experience that is left to spend.
    pub fn experience(&self) -> u32 {
        self.journey.experience
    }

    /// Whether a skill is learned.
    pub fn has_skill(&self, skill: &str) -> bool {
        self.journey.skills.contains(skill)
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
        let taught: Vec<_> = taught.cloned().map(News::RecipeLearned).collect();
        self.journey.experience -= skill.cost;
        self.journey.skills.insert(skill.id.clone());
        self.news.push(News::SkillLearned(skill.id.clone()));
        self.news.extend(taught);
        self.settle();
        Ok(())
    }

    /// The moves that skills have unlocked.
    pub fn techniques(&self) -> impl Iterator<Item = &Id> {
        self.learned_skills().flat_map(|skill| &skill.moves)
    }

    /// Whether [`Adventure::teach`] would change a book.
    pub fn has_lessons_for(&self, book: &Book) -> bool {
        self.levels().any(|(style, level)| is_below(book, style, level))
    }

    /// Raises a book's styles to the levels that the skills give.
    pub fn teach(&self, book: &mut Book) -> Vec<Milestone> {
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
            self.journey.experience = self.journey.experience.saturating_add(amount);
            self.news.push(News::Experience(amount));
        }
    }
}

/// The book may have other data, without that style or that level.
fn is_below(book: &Book, style: &str, level: u8) -> bool {
    usize::from(level) <= book.rules().tuning().level_experience.len()
        && book.level(style).is_ok_and(|now| now < level)
}
