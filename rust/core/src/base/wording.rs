//! Sentences for players, in their language.

use std::fmt::Display;

/// Turns an English template, or a name from the data, into the player's language.
#[derive(Clone, Copy)]
pub struct Wording<'a>(pub &'a dyn Fn(&str) -> String);

impl Wording<'_> {
    /// Leaves everything as it is written.
    pub const ENGLISH: Wording<'static> = Wording(&str::to_owned);

    /// Translates a template and fills its `{placeholders}`. List a file that calls this in the game's
    /// `translations/template.gd`.
    pub(crate) fn say(self, template: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut text = self.0(template);
        for (name, value) in values {
            text = text.replace(&format!("{{{name}}}"), &value.to_string());
        }
        text
    }

    /// An entry's name, or its id in words if it has none.
    pub(crate) fn name(self, name: &str, id: &str) -> String {
        if name.is_empty() { self.0(&id.replace('_', " ")) } else { self.0(name) }
    }
}

/// To two decimals, which hides the noise of binary fractions.
pub(crate) fn rounded(number: impl Into<f64>) -> f64 {
    f64::round(number.into() * 100.0) / 100.0
}
