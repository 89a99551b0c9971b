//! A data file that a release read still loads, with every value that it was given.

use heck::ToSnakeCase;
use riposte_adventure::*;

const DATA: &str = include_str!("../../../../tests/releases/0.1.0/data.ron");

/// A value, and the name of the innermost field that holds it.
type Fact = (String, String);

#[derive(Default)]
struct Entry {
    section: String,
    facts: Vec<Fact>,
}

/// Strings, words, numbers and single marks.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        let is_word = |it: char| it.is_alphanumeric() || "_.-".contains(it);
        let length = match first {
            '"' => text[1..].find('"').unwrap() + 2,
            _ => text.find(|it| !is_word(it)).unwrap_or(text.len()).max(1),
        };
        found.push(&text[..length]);
        text = &text[length..];
    }
    found
}

/// Reads RON or `Debug` output. The tuning, and each member of a section, is an entry.
fn entries(text: &str) -> Vec<Entry> {
    let (tokens, mut entries) = (tokens(text), vec![Entry::default()]);
    let (mut outer, mut field) = (Vec::<&str>::new(), "");
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            "(" | "[" | "{" => {
                outer.push(field);
                if matches!(outer[..], ["", "tuning"]) || (outer.len() == 3 && outer[1] != "tuning")
                {
                    entries.push(Entry { section: outer[1].into(), facts: Vec::new() });
                }
            }
            ")" | "]" | "}" => field = outer.pop().unwrap(),
            "," => field = outer.last().unwrap(),
            ":" => {}
            _ if tokens.get(at + 1) == Some(&":") => field = token,
            _ if outer.len() < 2 && outer.first() == Some(&"") => {}
            _ => {
                let unit = if at > 1 && tokens[at - 2] == "Micros" { 1e6 } else { 1.0 };
                let value = token.parse().map_or(token.into(), |it: f64| (it / unit).to_string());
                entries.last_mut().unwrap().facts.push((field.into(), value));
            }
        }
    }
    entries.split_off(1)
}

#[test]
fn data_in_format_1_loads_whole() {
    let rules = load("data.ron", DATA.as_bytes()).unwrap();
    let written = entries(DATA);
    for Entry { section, facts } in &written {
        let id = facts[0].1.trim_matches('"');
        let loaded = match section.as_str() {
            "tuning" => rules.tuning(),
            _ => entry(&rules, section, id).unwrap_or_else(|| panic!("{section} has no {id}")),
        };
        let mut held = entries(&format!("(tuning: ({loaded:?}))")).remove(0).facts;
        for fact in facts {
            // Format 1 wrote some ids as bare words.
            let as_id = (fact.0.clone(), format!("\"{}\"", fact.1.to_snake_case()));
            let place = held.iter().position(|it| it == fact || *it == as_id);
            held.remove(place.unwrap_or_else(|| panic!("{fact:?} is not in {loaded:?}")));
        }
    }
    assert_eq!(written.iter().map(|it| it.facts.len()).sum::<usize>(), 831);
    assert!(rules.combo("rising_strike").is_ok(), "the built-in combos are kept");
    let replaced = [rules.lineages().len(), rules.regions().len(), rules.homes().len()];
    assert_eq!(replaced, [3, 1, 2]);
}
