use proptest::prelude::*;
use riposte_core::*;

use crate::yard::*;

fn finisher(book: &Book, string: &str) -> Option<String> {
    book.finisher_for(keys(string)).map(|combo| combo.name.clone())
}

#[test]
fn the_worked_examples_hold() {
    let book = book_at("sword", 9);
    assert_eq!(finisher(&book, "L L H").unwrap(), "RISING STRIKE");
    assert_eq!(finisher(&book, "L L* H*").unwrap(), "RIVER OF STEEL");
    assert_eq!(finisher(&book, "H H D L").unwrap(), "DASH CUT");
    assert_eq!(finisher(&book, "L L* L* D L").unwrap(), "DASH CUT");
    let held = book.find_match(keys("L L* L* D L*")).unwrap();
    assert_eq!(held.held_back().unwrap(), ("dash_cut".into(), "thousand_cuts".into()));
}

#[test]
fn only_known_combos_of_the_style_match_or_hold() {
    let mut book = book_at("sword", 9);
    book.set_specialty(Some("axe")).unwrap();
    book.set_level("sword", 7).unwrap();
    assert_eq!(finisher(&book, "L L* L* D L*").unwrap(), "DASH CUT");
    assert_eq!(finisher(&book_at("sword", 1), "L H"), None);
    assert_eq!(finisher(&book_at("sword", 9), "H H"), None);
}

#[test]
fn always_pressing_on_the_beat_loses_twelve_short_combos() {
    let on_beat =
        |combo: &Combo| combo.keys.iter().enumerate().map(|(n, step)| step.timed(n > 0)).collect();
    let is_held = |combo: &Combo, level| {
        let book = book_at(&combo.style, level);
        book.find_match(on_beat(combo)).is_some_and(|it| it.combo.id == combo.id && !it.fires)
    };
    let rules = Rules::built_in();
    assert_eq!(rules.combos().iter().filter(|combo| is_held(combo, 10)).count(), 12);
    let hewing_arc = rules.combo("hewing_arc").unwrap();
    assert!(!is_held(hewing_arc, 5) && is_held(hewing_arc, 6));
}

#[test]
fn under_the_second_policy_a_held_finisher_fires_and_the_string_goes_on() {
    let mut book = book_at("axe", 6);
    book.set_hold_policy(HoldPolicy::FireAndContinue);
    let mut yard = Yard::with(&book);
    yard.play(keys("L H*"));
    assert_eq!((yard.made(), yard.string()), (vec!["hewing_arc".into()], "L H*".into()));
    yard.play(keys("L*"));
    assert_eq!(yard.made(), ["hewing_arc", "blood_arc"]);
    assert_eq!(yard.string(), "");
}

#[test]
fn the_string_holds_the_last_eight_keys() {
    let (book, mut string) = (Book::default(), ComboString::default());
    for step in keys("D J").iter().chain(keys("G G G G G G L").iter()) {
        string.press(&book, step.timed(step.key == Key::Jump), Micros::ZERO);
    }
    assert_eq!(string.keys().to_string(), "J* G G G G G G L");
}

#[test]
fn more_than_a_second_between_keys_starts_a_new_string() {
    for (gap, expected) in [(1_000_000, "L L"), (1_000_001, "L")] {
        let mut yard = Yard::new();
        yard.tap(Key::Light);
        yard.run(Micros(gap));
        yard.tap(Key::Light);
        assert_eq!(yard.string(), expected);
    }
}

#[test]
fn patterns_ignore_case_and_spaces_and_refuse_the_rest() {
    assert_eq!("ll*h*".parse::<Keys>().unwrap().to_string(), "L L* H*");
    for (text, cause) in [
        ("", "not 0"),
        ("LLLLLLLLL", "not 9"),
        ("*L", "must follow"),
        ("L**", "must follow"),
        ("L ?", "'?'"),
    ] {
        let error = text.parse::<Keys>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn hints_name_only_what_the_next_keys_would_really_make() {
    let hints = |book: &Book, string| {
        book.hints(keys(string))
            .iter()
            .map(|it| (it.combo.id.to_string(), it.pressed))
            .collect::<Vec<_>>()
    };
    let book = book_at("sword", 2);
    assert_eq!(hints(&book, "L"), [("cross_cut".into(), 1), ("rising_strike".into(), 1)]);
    assert_eq!(hints(&book, "L L"), [("rising_strike".into(), 2)]);
    assert_eq!(hints(&book, ""), []);
    assert_eq!(hints(&book_at("sword", 9), "L").len(), 3);
}

type Steps = Vec<(Key, bool)>;

fn keys_of(steps: &Steps) -> Keys {
    steps.iter().map(|&(key, star)| Step::from(key).timed(star)).collect()
}

/// The three rules as they are written, with no bits: the winner, and whether it is held.
fn restated(catalog: &[Steps], string: &Steps) -> Option<(usize, bool)> {
    let tail_is = |pattern: &[(Key, bool)]| {
        string.len() >= pattern.len()
            && (string[string.len() - pattern.len()..].iter().zip(pattern))
                .all(|(pressed, wanted)| pressed.0 == wanted.0 && (pressed.1 || !wanted.1))
    };
    let worth =
        |index: usize| (catalog[index].len(), catalog[index].iter().filter(|it| it.1).count());
    let mut winner = None;
    for index in (0..catalog.len()).filter(|&index| tail_is(&catalog[index])) {
        if winner.is_none_or(|best| worth(index) > worth(best)) {
            winner = Some(index);
        }
    }
    let n = catalog[winner?].len();
    let held = (n..=8).any(|k| catalog.iter().any(|combo| combo.len() > k && tail_is(&combo[..k])));
    Some((winner?, held))
}

fn steps(keys: usize, lengths: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Steps> {
    prop::collection::vec((prop::sample::select(&Key::BUILT_IN[..keys]), any::<bool>()), lengths)
}

fn agrees(book: &Book, string: &Steps) -> Result<(), TestCaseError> {
    let known: Vec<&Combo> = book
        .rules()
        .combos()
        .iter()
        .filter(|it| it.style == *book.style() && book.knows(it))
        .collect();
    let catalog: Vec<Steps> = known
        .iter()
        .map(|combo| combo.keys.iter().map(|it| (it.key, it.on_beat)).collect())
        .collect();
    let string_keys = keys_of(string);
    let found = book.find_match(string_keys).map(|it| (&it.combo.id, !it.fires));
    prop_assert_eq!(
        found,
        restated(&catalog, string).map(|(index, held)| (&known[index].id, held))
    );
    let hints = book.hints(string_keys);
    prop_assert!(hints.len() <= 3);
    prop_assert_eq!(hints.first().is_some_and(|it| it.holding), found.is_some_and(|it| it.1));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_matcher_agrees_with_the_rules_on_the_built_in_catalog(
        combo in 0..60_usize, level in 1..=10_i64, before in steps(5, 0..=4), stars in any::<u8>(),
    ) {
        let combo = Rules::built_in().combos()[combo].clone();
        let (book, mut string) = (book_at(&combo.style, level), before);
        for (n, Step { key, on_beat: star, .. }) in combo.keys.iter().enumerate() {
            string.push((key, star != (stars >> n & 3 == 0)));
            agrees(&book, &string)?;
        }
    }

    #[test]
    fn the_matcher_agrees_with_the_rules_on_any_catalog(
        catalog in prop::collection::vec(steps(2, 1..=8), 1..12), strings in prop::collection::vec(steps(2, 1..=10), 20),
    ) {
        let entry = |(n, steps): (usize, &Steps)| {
            let keys = keys_of(steps);
            format!(r#"(id: "c{n}", name: "C", style: "sword", keys: "{keys}", finisher: "heavy"),"#)
        };
        let book = Book::new(rules(&format!("(combos: [{}])", catalog.iter().enumerate().map(entry).collect::<String>())));
        strings.iter().try_for_each(|string| agrees(&book, string))?;
    }
}
