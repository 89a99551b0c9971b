//! In format 2, an entry with a built-in id takes the fields that it leaves out from the built-in
//! entry. They are written into a copy of the file's text, so that one parser reads every entry.

use super::DataError;
use super::syntax::Node;

/// A file's text with the inherited fields in it. Its lines are the file's.
pub(super) struct Completed {
    pub text: String,
    /// Where each addition starts in `text`, and its length.
    additions: Vec<(usize, usize)>,
}

impl Completed {
    /// `beneath` gives the entry of a section that has an id, as one line of RON.
    pub fn of(text: &str, root: &Node, beneath: impl Fn(&str, &str) -> Option<String>) -> Self {
        let (mut whole, mut copied) = (Self { text: String::new(), additions: Vec::new() }, 0);
        for section in &root.items {
            let name = section.field.as_deref().unwrap_or_default();
            for entry in section.value.items.iter().map(|it| &it.value) {
                let Some(last) = entry.items.last() else { continue };
                let Some(built_in) = beneath(name, &entry.id()) else { continue };
                let fields = Node::parse(&built_in).unwrap_or_default().items.into_iter();
                let lacking = fields
                    .filter(|it| it.field.as_ref().is_some_and(|it| entry.child(it).is_none()));
                let addition: String =
                    lacking.map(|it| format!(",{}", &built_in[it.span])).collect();
                whole.text += &text[std::mem::replace(&mut copied, last.span.end)..last.span.end];
                whole.additions.push((whole.text.len(), addition.len()));
                whole.text += &addition;
            }
        }
        whole.text += &text[copied..];
        whole
    }

    /// Gives an error in `text` the column that it has in the file.
    pub fn locate(&self, mut error: DataError) -> DataError {
        let lines = self.text.split_inclusive('\n').take(error.line.saturating_sub(1));
        let start: usize = lines.map(str::len).sum();
        let before = self.text[start..].char_indices().take(error.column.saturating_sub(1));
        let is_added = |at: usize| {
            let later = self.additions.partition_point(|it| it.0 <= at);
            self.additions[..later].last().is_some_and(|(from, length)| at < from + length)
        };
        error.column -= before.filter(|(at, _)| is_added(start + at)).count();
        error
    }
}
