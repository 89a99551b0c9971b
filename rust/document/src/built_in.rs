//! The built-in data as text, which a document shows beneath its own entries and copies from.

use std::sync::LazyLock;

use crate::schema::sections;
use riposte_core::data::syntax::Node;

const HEADING: &str = "\
// Times are in seconds and lengths in metres. In `keys`, a star marks a key on the beat.
";

fn parse(text: &str) -> Node {
    Node::parse(text).expect("the built-in data is RON")
}

/// One file that holds all the built-in data, with its comments.
pub fn copy_of_built_in() -> String {
    let files: Vec<_> =
        riposte_adventure::packs().map(|pack| (pack.text, parse(pack.text))).collect();
    let mut copy = format!("{HEADING}(\n");
    for section in sections() {
        let parts = files.iter().filter_map(|(text, root)| {
            Some(text[root.child(section.name)?.inside.clone()?].trim_end())
        });
        let body = parts.collect::<Vec<_>>().join("\n");
        let (opening, closing) = if section.is_list() { ('[', ']') } else { ('(', ')') };
        copy += &format!("    {}: {opening}{body}\n    {closing},\n", section.name);
    }
    crate::splice::with_newlines(&(copy + ")\n"), "\n")
}

pub(crate) fn section(name: &str) -> Option<&'static Node> {
    static ROOT: LazyLock<Node> = LazyLock::new(|| parse(&copy_of_built_in()));
    ROOT.child(name)
}
