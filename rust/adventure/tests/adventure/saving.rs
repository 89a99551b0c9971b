use super::*;

const FORMAT_1: &str = include_str!("../../../../tests/releases/0.1.0/save_format_1.ron");
/// Every later version must open this, whole. It is never edited.
const FORMAT_2: &str = include_str!("../../../../tests/releases/0.1.0/save_format_2.ron");

fn book_of(save: &str) -> Book {
    let mut book = Book::default();
    book.load_save("save.ron", save.as_bytes()).unwrap();
    book
}

#[test]
fn a_format_2_save_opens_whole_and_keeps_what_the_data_lacks() {
    let (mut book, mut it) = (book_of(FORMAT_2), Adventure::new(data()));
    assert!(it.restore_from(&book));
    assert_eq!((book.level("axe"), book.mastery("cleaver")), (Ok(3), Ok(45)));
    assert_eq!((it.count("gold"), it.count("pebble"), it.count_waiting("pebble")), (120, 10, 3));
    assert_eq!((in_slot(&it, "weapon"), it.used_slots()), (vec!["hatchet"], 2));
    assert_eq!(
        it.temporary_weapon().map(|(item, left)| (item.id.as_str(), left)),
        Some(("club", 1))
    );
    assert_eq!(it.buffs().map(|(_, _, left)| left).collect::<Vec<_>>(), [ms(2500)]);
    assert_eq!(
        (it.experience(), it.has_skill("sewing"), it.passives()),
        (35, true, vec!["fleet".into()])
    );
    assert_eq!(it.stock_left(data().recipe("salve").unwrap()), Some(1));
    let (hunt, trial) = (it.objective("hunt").unwrap(), it.objective("trial").unwrap());
    assert_eq!((hunt.progress, trial.step, trial.time_left), (1, 1, Some(ms(3500))));
    assert_eq!((it.flag("lever"), it.was_given("chest")), (-2, true));
    assert_eq!(it.resume(), Some(&Resume::new("fen", &[12.5, -40.0], Some(87.5))));
    it.store_in(&mut book);
    assert_eq!(book.save_text(), FORMAT_2.replace("format: 2", "format: 3"));
}

#[test]
fn what_the_data_lacked_comes_back_with_it() {
    let mut it = Adventure::new(Rules::built_in());
    load_into(&mut it, FORMAT_2);
    assert_eq!((it.used_slots(), it.passives(), it.weapon()), (0, Vec::new(), None));
    it.add_item("coin", 1).unwrap();
    let mut it = reloaded(&it);
    it.set_rules(data());
    assert_eq!((it.count("gold"), it.count_waiting("pebble")), (120, 3));
    assert!(it.has_skill("sewing") && it.is_equipped("hatchet"));
    assert_eq!(it.objective("hunt").unwrap().progress, 1);
}

#[test]
fn an_adventure_that_has_not_begun_adds_nothing_to_a_save() {
    let (mut book, mut it) = (book_of(FORMAT_1), carrying(&[("ore", 1)]));
    assert!(!it.restore_from(&book));
    it.store_in(&mut book);
    assert_eq!(
        (it.count("ore"), book.save_text()),
        (0, FORMAT_1.replace("format: 1", "format: 3"))
    );
}

#[test]
fn a_book_that_no_adventure_reads_writes_every_section_back() {
    let mut book = book_of(FORMAT_2);
    book.record_made("cleaver").unwrap();
    let sections = |save: &str| save[save.find("sections").unwrap()..].to_owned();
    assert_eq!(sections(&book.save_text()), sections(FORMAT_2));
    book.reset_progress();
    assert_eq!(book.save_text(), Book::default().save_text());
}

#[test]
fn a_damaged_section_fails_the_whole_load_at_its_line() {
    let mut book = book_at("mace", 4);
    let before = book.save_text();
    for (good, bad, cause) in [
        ("\"gold\": 120", "\"gold\": -120", ""),
        ("\"pebble\": 10", "\"gold\": 10", "\"gold\" is listed twice"),
        ("skills:", "skils:", "did you mean \"skills\""),
        ("state: Done", "state: Won", "unknown name \"Won\""),
        ("-40.0", "NaN", "two or three finite numbers"),
        ("87.5", "-1", "health must be over 0"),
    ] {
        let line = FORMAT_2.lines().position(|line| line.contains(good)).unwrap() + 1;
        let error = book.load_checked_save(
            "save.ron",
            FORMAT_2.replacen(good, bad, 1).as_bytes(),
            SAVE_SECTIONS,
        );
        let Err(SaveError::Damaged(error)) = error else { panic!("{bad} was taken") };
        assert!(error.line.abs_diff(line) <= 1 && error.cause.contains(cause), "{line}: {error}");
    }
    for end in (0..FORMAT_2.trim_end().len()).step_by(7) {
        assert!(book.load_save("save.ron", &FORMAT_2.as_bytes()[..end]).is_err());
    }
    assert_eq!(book.save_text(), before);
}

#[test]
fn any_name_survives_a_save() {
    let names = ["two\nlines", "\"quoted\" \\", "é 狼 🐺", "// (", "\0", "\r"];
    let mut it = carrying(&[]);
    names.iter().for_each(|name| it.set_flag(name, i64::MIN));
    let it = reloaded(&it);
    assert!(names.iter().all(|name| it.flag(name) == i64::MIN));
}
