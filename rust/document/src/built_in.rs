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
        let parts = parts(&Header::default(), section.name);
        let bodies = parts.iter().enumerate().map(|(at, part)| body_of(*part, &parts[at + 1..]));
        let body = bodies.collect::<Vec<_>>().join("\n");
        let (opening, closing) = if section.is_list() { ('[', ']') } else { ('(', ')') };
        copy += &format!("    {}: {opening}{body}\n    {closing},\n", section.name);
    }
    crate::splice::with_newlines(&(copy + ")\n"), "\n")
}

/// What is between a section's brackets, less the lines of the fields that `later` packs set again.
fn body_of((text, node): (&str, &Node), later: &[(&str, &Node)]) -> String {
    let is_set_again = |line: &&str| {
        let field = line.trim_start().split_once(':').map(|it| it.0);
        field.is_some_and(|field| later.iter().any(|it| it.1.child(field).is_some()))
    };
    let body = text[node.inside.clone().unwrap_or_default()].trim_end();
    body.split_inclusive('\n').filter(|line| !is_set_again(line)).collect()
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
