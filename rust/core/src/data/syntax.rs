//! Where each value of a RON text lies. `ron` reads the values, but keeps no positions, and
//! locating a fault and editing a file need them.

use std::ops::Range;

/// As deep as `ron` goes.
const MOST_NESTING: usize = 128;

/// A value. Ranges are of bytes in the whole text.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Where it is.
    pub span: Range<usize>,
    /// Its text.
    pub raw: String,
    /// The word before the brackets, or the whole of a value without any.
    pub word: String,
    /// Between the brackets, if it has any.
    pub inside: Option<Range<usize>>,
    /// What the brackets hold.
    pub items: Vec<Item>,
}

/// A field of a struct, or an element of a list, a tuple or a map.
#[derive(Clone, Debug)]
pub struct Item {
    /// The field's name.
    pub field: Option<String>,
    /// From the field's name to the end of the value.
    pub span: Range<usize>,
    /// Where the comma after it is.
    pub comma: Option<usize>,
    /// Its value.
    pub value: Node,
}

impl Node {
    /// `None` if the text is not RON.
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader { text, at: 0 };
        reader.skip_attributes()?;
        let root = reader.value(0)?;
        reader.skip_blanks()?;
        reader.rest().is_empty().then_some(root)
    }

    /// A step is a field's name or a position.
    pub fn position(&self, step: &str) -> Option<usize> {
        match step.parse::<usize>() {
            Ok(index) => (index < self.items.len()).then_some(index),
            Err(_) => self.items.iter().position(|item| item.field.as_deref() == Some(step)),
        }
    }

    /// The value at a [`Node::position`].
    pub fn child(&self, step: &str) -> Option<&Self> {
        self.position(step).map(|index| &self.items[index].value)
    }

    /// The value at the end of several steps.
    pub fn find(&self, steps: &[impl AsRef<str>]) -> Option<&Self> {
        steps.iter().try_fold(self, |node, step| node.child(step.as_ref()))
    }

    /// Its value, if it is a string.
    pub fn text(&self) -> Option<String> {
        ron::from_str(&self.raw).ok()
    }

    /// Its value, if it is a number.
    pub fn number(&self) -> Option<f64> {
        let whole = || ron::from_str::<i32>(&self.raw).ok().map(f64::from);
        ron::from_str(&self.raw).ok().or_else(whole)
    }

    /// Its field `id`, or nothing.
    pub fn id(&self) -> String {
        self.child("id").and_then(Self::text).unwrap_or_default()
    }
}

/// The length of the string, the comment, or else the one character that a text
/// starts with. It serves to walk a text that is not valid RON. `None` if it never ends.
pub fn token_length(text: &str) -> Option<usize> {
    let mut reader = Reader { text, at: 0 };
    if reader.is_at_string() {
        reader.string()?;
    } else if text.starts_with("//") || text.starts_with("/*") {
        reader.skip_comment()?;
    } else {
        reader.eat_symbol()?;
    }
    Some(reader.at)
}

/// A text with no comments, no white space outside its strings, and no comma at the end of a list.
pub(super) fn without_layout(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some((token, rest)) = token_length(text).map(|length| text.split_at(length)) {
        text = rest;
        if matches!(token, ")" | "]" | "}") && kept.ends_with(',') {
            kept.pop();
        }
        if !(token.trim().is_empty() || token.starts_with("//") || token.starts_with("/*")) {
            // A checkout may change the line endings inside a string.
            kept.extend(token.split('\r'));
        }
    }
    kept + text
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|symbol| !wanted(symbol)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn eat_symbol(&mut self) -> Option<char> {
        let symbol = self.rest().chars().next()?;
        self.at += symbol.len_utf8();
        Some(symbol)
    }

    fn skip_blanks(&mut self) -> Option<()> {
        loop {
            self.eat_while(|it| it.is_whitespace() || matches!(it, '\u{200e}' | '\u{200f}'));
            if !self.rest().starts_with("//") && !self.rest().starts_with("/*") {
                return Some(());
            }
            self.skip_comment()?;
        }
    }

    fn skip_comment(&mut self) -> Option<()> {
        if !self.eat("/*") {
            self.eat_while(|symbol| !matches!(symbol, '\n' | '\r'));
            return Some(());
        }
        let mut depth = 1;
        while depth > 0 {
            if self.eat("*/") {
                depth -= 1;
            } else if self.eat("/*") {
                depth += 1;
            } else {
                self.eat_symbol()?;
            }
        }
        Some(())
    }

    fn skip_attributes(&mut self) -> Option<()> {
        self.skip_blanks()?;
        while self.eat("#") {
            self.at += self.rest().find(']')? + 1;
            self.skip_blanks()?;
        }
        Some(())
    }

    fn is_at_string(&self) -> bool {
        ["\"", "r\"", "r#\"", "r##"].iter().any(|opening| self.rest().starts_with(opening))
    }

    fn string(&mut self) -> Option<()> {
        if self.eat("r") {
            let ending = format!("\"{}", self.eat_while(|symbol| symbol == '#'));
            self.eat("\"").then_some(())?;
            self.at += self.rest().find(&ending)? + ending.len();
            return Some(());
        }
        self.eat("\"");
        while !self.eat("\"") {
            self.eat("\\");
            self.eat_symbol()?;
        }
        Some(())
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let start = self.at;
        let mut node = Node::default();
        if self.is_at_string() {
            self.string()?;
        } else {
            node.word = self.eat_while(|it| it.is_alphanumeric() || "_.+-#".contains(it)).into();
            let after_word = self.at;
            self.skip_blanks()?;
            match [("(", ")"), ("[", "]"), ("{", "}")].into_iter().find(|(it, _)| self.eat(it)) {
                Some((_, closing)) => self.items(&mut node, closing, depth + 1)?,
                None if node.word.is_empty() => return None,
                None => self.at = after_word,
            }
        }
        if node.word == "Some" && node.items.len() == 1 {
            return node.items.pop().map(|item| item.value);
        }
        Some(self.finish(node, start))
    }

    fn finish(&self, node: Node, start: usize) -> Node {
        Node { span: start..self.at, raw: self.text[start..self.at].to_owned(), ..node }
    }

    fn items(&mut self, node: &mut Node, closing: &str, depth: usize) -> Option<()> {
        (depth <= MOST_NESTING).then_some(())?;
        let start = self.at;
        self.skip_blanks()?;
        while !self.eat(closing) {
            node.items.last().is_none_or(|last| last.comma.is_some()).then_some(())?;
            let mut item = self.item(closing == "}", depth)?;
            self.skip_blanks()?;
            item.comma = self.eat(",").then(|| self.at - 1);
            node.items.push(item);
            self.skip_blanks()?;
        }
        node.inside = Some(start..self.at - 1);
        Some(())
    }

    /// A map's item becomes a pair, so that its key can be edited as any value is.
    fn item(&mut self, in_map: bool, depth: usize) -> Option<Item> {
        let start = self.at;
        let first = self.value(depth)?;
        let end = self.at;
        let plain = |span, value| Item { field: None, span, comma: None, value };
        self.skip_blanks()?;
        if !self.eat(":") {
            self.at = end;
            return Some(plain(start..end, first));
        }
        self.skip_blanks()?;
        let second = self.value(depth)?;
        if in_map {
            let items = [first, second].map(|half| plain(half.span.clone(), half)).into();
            return Some(plain(
                start..self.at,
                self.finish(Node { items, ..Node::default() }, start),
            ));
        }
        Some(Item { field: Some(first.word), ..plain(start..self.at, second) })
    }
}

#[cfg(test)]
mod tests {
    use super::Node;

    #[test]
    fn brackets_in_strings_and_comments_are_not_code() {
        let text = r##"#![enable(implicit_some)] ( /* ) /* ( */ */ a: "\")", // ]
            b: r#"x")"#, c: Some(Arc (reach: 0x10)), d: {"k": -1.5e1} )"##;
        let root = Node::parse(text).unwrap();
        assert_eq!(root.child("a").unwrap().text().unwrap(), "\")");
        assert_eq!(root.child("b").unwrap().text().unwrap(), "x\")");
        assert_eq!(root.child("c").unwrap().word, "Arc");
        assert_eq!(root.find(&["c", "reach"]).unwrap().number(), Some(16.0));
        assert_eq!(root.find(&["d", "0", "1"]).unwrap().number(), Some(-15.0));
    }

    #[test]
    fn broken_text_has_no_tree() {
        let deep = "[".repeat(100_000);
        for text in ["", "(a: 1", "(a: 1 b: 2)", "(a: \"x)", "() x", "(/* )", "(,)", &deep] {
            assert!(Node::parse(text).is_none(), "{text:.20}");
        }
    }
}
