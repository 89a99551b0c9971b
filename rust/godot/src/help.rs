//! Turns the names in the doc comments into links in the editor's help. gdext leaves them as code.

/// The XML element of each kind of member, which is also the tag that links to one.
const MEMBERS: [&str; 4] = ["method", "member", "signal", "constant"];

/// Replaces the pages that gdext has just registered.
pub fn register() {
    let pages: Vec<String> = godot::docs::__gather_xml_docs().collect();
    for page in &pages {
        let xml = linked(page, &pages);
        // SAFETY: the editor level is being initialised, on the main thread, and the engine copies
        // this many bytes of UTF-8 before it returns.
        unsafe {
            godot::sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                xml.as_ptr().cast(),
                xml.len() as i64,
            );
        }
    }
}

fn linked(page: &str, pages: &[String]) -> String {
    let mut parts = page.split("[code]");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |xml, part| {
        let found = part.split_once("[/code]");
        match found.and_then(|(word, rest)| Some((link(word, page, pages)?, rest))) {
            Some((link, rest)) => xml + &link + rest,
            None => xml + "[code]" + part,
        }
    })
}

fn link(word: &str, page: &str, pages: &[String]) -> Option<String> {
    let names =
        |page: &str, kind: &str, name: &str| page.contains(&format!("<{kind} name=\"{name}\""));
    let kind_in = |page: &str, name| MEMBERS.into_iter().find(|kind| names(page, kind, name));
    if let Some((class, name)) = word.split_once('.') {
        let page = pages.iter().find(|page| names(page, "class", class))?;
        return Some(format!("[{} {word}]", kind_in(page, name)?));
    }
    let is_class = word.starts_with(char::is_uppercase)
        && word.contains(char::is_lowercase)
        && word.chars().all(char::is_alphanumeric);
    if is_class {
        return Some(format!("[{word}]"));
    }
    // A plain word such as `radius` is as likely to be a Dictionary's key as a property.
    let kind = kind_in(page, word).filter(|&kind| kind == "method" || word.contains('_'))?;
    Some(format!("[{kind} {word}]"))
}
