//! The built-in data as text, which a document shows beneath its own entries and copies from.

use std::sync::LazyLock;

use riposte_core::data::syntax::Node;
use riposte_core::data::{FORMAT, Header, Pack};

use crate::schema::sections;

const HEADING: &str = "\
// Times are in seconds and lengths in metres. In `keys`, a star marks a key on the beat.
";

static PACKS: LazyLock<Vec<(&Pack, Node)>> = LazyLock::new(|| {
    let parse = |pack: &Pack| Node::parse(pack.source.text).expect("the built-in data is RON");
    riposte_adventure::packs().map(|pack| (pack, parse(pack))).collect()
});

/// A section of each pack that lies beneath a file, with the pack's text.
fn parts(header: &Header, section: &str) -> Vec<(&'static str, &'static Node)> {
    let chosen = header.choose(riposte_adventure::packs());
    let packs = PACKS.iter().filter(|(pack, _)| chosen.iter().any(|it| it.id == pack.id));
    packs.filter_map(|(pack, root)| Some((pack.source.text, root.child(section)?))).collect()
}

/// One file that holds all the built-in data, with its comments.
pub fn copy_of_built_in() -> String {
    let mut copy = format!("{HEADING}(\n    format: {FORMAT},\n    packs: [],\n");
    for section in sections() {
        let parts = parts(&Header::default(), section.name).into_iter();
        let parts = parts.filter_map(|(text, node)| Some(text[node.inside.clone()?].trim_end()));
        let body = parts.collect::<Vec<_>>().join("\n");
        let (opening, closing) = if section.is_list() { ('[', ']') } else { ('(', ')') };
        copy += &format!("    {}: {opening}{body}\n    {closing},\n", section.name);
    }
    crate::splice::with_newlines(&(copy + ")\n"), "\n")
}

/// The entries of a list that lie beneath a file.
pub(crate) fn entries(header: &Header, section: &str) -> Vec<&'static Node> {
    let parts = parts(header, section).into_iter();
    parts.flat_map(|(_, list)| &list.items).map(|it| &it.value).collect()
}

/// The fields of the tuning that lie beneath a file.
pub(crate) fn record(header: &Header, section: &str) -> Vec<&'static Node> {
    parts(header, section).into_iter().map(|(_, record)| record).collect()
}
