//! The `riposte` command, run as a user or a script would.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const FAULTY: &str = r#"(combos: [
    (id: "a", name: "A", style: "sword", keys: "L H", finisher: "hevy")])"#;
const HASTY: &str = r#"(moves: [(id: "jab", damage: 9, telegraph: 0.1)])"#;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("data/empty")).unwrap();
    let files =
        [("data/faulty.ron", FAULTY), ("data/hasty.ron", HASTY), ("data/notes.txt", "Not data")];
    files.into_iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// Returns what it printed on standard output and on standard error.
#[track_caller]
fn run(folder: &TempDir, arguments: &str, status: i32) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_riposte"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(status), "{out}{errors}");
    (out, errors)
}

#[test]
fn upgrade_rewrites_a_sound_file_once_and_leaves_a_faulty_one() {
    let folder = folder();
    let read = |name| fs::read_to_string(folder.path().join("data").join(name)).unwrap();
    assert!(run(&folder, "upgrade data/hasty.ron", 0).1.contains("now has format 2"));
    let upgraded = read("hasty.ron");
    assert!(upgraded.contains("format: 2") && upgraded.contains(&HASTY[1..]), "{upgraded}");
    assert!(run(&folder, "upgrade data/hasty.ron", 0).1.contains("already had"));
    assert!(run(&folder, "upgrade data/faulty.ron", 1).1.contains("data/faulty.ron:2:"));
    assert_eq!((read("hasty.ron"), read("faulty.ron")), (upgraded, FAULTY.into()));
}

#[test]
fn check_fails_only_for_errors_unless_it_is_strict() {
    let folder = folder();
    assert!(run(&folder, "check --strict", 0).0.ends_with("0 errors, 0 warnings, 12 notes\n"));
    run(&folder, "check data/hasty.ron", 0);
    run(&folder, "check --strict data/hasty.ron", 1);
    assert!(
        run(&folder, "check data/faulty.ron", 1)
            .0
            .starts_with("data/faulty.ron:2:65: error[missing]: ")
    );
    assert!(run(&folder, "check data", 1).0.ends_with("1 error, 1 warning, 0 notes\n"));
}

#[test]
fn check_prints_json_for_scripts() {
    let found: Value =
        serde_json::from_str(&run(&folder(), "check --json data/faulty.ron", 1).0).unwrap();
    let expected = json!([{
        "severity": "error", "file": "data/faulty.ron", "line": 2, "column": 65, "code": "missing",
        "message": "combo \"a\": unknown move \"hevy\"; did you mean \"heavy\"?",
    }]);
    assert_eq!(found, expected);
}

#[test]
fn what_cannot_run_says_why_and_prints_no_result() {
    let cases = [
        ("check nowhere.ron", 2, "can't read nowhere.ron"),
        ("check data/empty", 2, "no .ron file"),
        ("simulate --style swrd", 2, "did you mean \"sword\""),
        ("simulate --trials 0", 2, "trials"),
        ("simulate --reactions --against shad", 2, "did you mean \"shade\""),
        ("simulate --reactions --fights 0", 2, "fights"),
        ("simulate --reactions --style axe", 2, "cannot be used with"),
        ("simulate data/faulty.ron", 1, "data/faulty.ron:2:65"),
        ("export data/faulty.ron", 1, "data/faulty.ron:2:65"),
        ("export -o nowhere/table.csv", 2, "can't write"),
        ("import data/notes.txt", 1, "no row has the headings"),
    ];
    for (arguments, status, cause) in cases {
        let (out, errors) = run(&folder(), arguments, status);
        assert!(out.is_empty() && errors.contains(cause), "{arguments}: {out}{errors}");
    }
}

#[test]
fn export_and_import_make_a_round_trip_and_a_bad_table_overwrites_nothing() {
    let folder = folder();
    run(&folder, "export -o table.csv", 0);
    run(&folder, "import table.csv -o combos.ron", 0);
    run(&folder, "import data/notes.txt -o combos.ron", 1);
    assert_eq!(run(&folder, "export combos.ron", 0).0, run(&folder, "export", 0).0);
    assert!(run(&folder, "check combos.ron", 0).0.ends_with("0 errors, 0 warnings, 12 notes\n"));
}

#[test]
fn simulate_gives_the_same_figures_in_each_format() {
    let simulate = |format| {
        let options = "--style axe --level 2 --trials 10 --fights 1 --timing-error 120";
        run(&folder(), &format!("simulate {options} --format {format}"), 0).0
    };
    let report: Value = serde_json::from_str(&simulate("json")).unwrap();
    assert_eq!(report["options"]["timing_error"], 0.12);
    let (combos, kills) =
        (report["combos"].as_array().unwrap(), report["kills"].as_array().unwrap());
    let enemies = riposte_core::Rules::built_in().enemies().len();
    assert_eq!((combos.len(), kills.len()), (4, 2 * enemies));

    let csv = simulate("csv");
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let rate = combos[0]["damage_per_second"].as_f64().unwrap();
    assert_eq!(
        (rows.len(), rows[0][8], rows[1][3]),
        (5 + kills.len(), "damage_per_second", "cleaver")
    );
    assert!((rows[1][8].parse::<f64>().unwrap() - rate).abs() < 1e-3);

    let table = simulate("table");
    assert!(table.lines().nth(1).unwrap().contains(&format!("{rate:.1}")), "{table}");
    assert!(table.contains("Seconds to kill") && table.contains("warlord"), "{table}");
}

#[test]
fn simulate_compares_reactions_in_each_format() {
    let simulate = |format| {
        let options = "--reactions --against shade,bandit --fights 1";
        run(&folder(), &format!("simulate {options} --format {format}"), 0).0
    };
    let report: Value = serde_json::from_str(&simulate("json")).unwrap();
    let taken = report["rows"][1]["taken"].as_f64().unwrap();
    let csv = simulate("csv");
    let cells: Vec<_> = csv.lines().nth(2).unwrap().split(',').collect();
    assert_eq!(cells[..3], ["warden", "always dodge", "bandit"]);
    assert!(taken > 0.0 && (cells[3].parse::<f64>().unwrap() - taken).abs() < 1e-3);

    let table = simulate("table");
    assert!(table.lines().nth(1).unwrap().contains(&format!("{:.1}%", taken * 100.0)), "{table}");
    assert_eq!(table.matches("best odds").count(), 3, "{table}");
}

/// An ogre from the file at `data` beats a fighter called Player to death.
fn record_a_fight(folder: &TempDir, data: &str) -> Vec<u8> {
    use riposte_core::{Battle, BrainSetup, Micros, OpenField, Setup, Vec3};
    let rules =
        riposte_adventure::load(data, &fs::read(folder.path().join(data)).unwrap()).unwrap();
    let mut battle = Battle::new(3);
    let [player, ogre, far_ogre] = [(); 3].map(|()| battle.add_fighter(Setup::default()).unwrap());
    battle.set_names(vec![(player, "Player".into())]);
    battle.start_recording();
    battle.place(ogre, Vec3::X * 3.0).unwrap();
    battle.set_brain(ogre, &rules, BrainSetup::new("ogre")).unwrap();
    battle.place(far_ogre, Vec3::X * 900.0).unwrap();
    battle.set_brain(far_ogre, &rules, BrainSetup::new("ogre")).unwrap();
    (0..1800).for_each(|_| drop(battle.step(Micros(33_333), &mut OpenField)));
    battle.stop_recording().unwrap()
}

#[test]
fn replay_tells_the_fight_and_refuses_other_data_and_cut_files() {
    let folder = folder();
    let ogre = r#"(enemies: [(id: "ogre", patterns: [(id: "a", moves: ["bandit_slash"], rest: (1, 2))])])"#;
    fs::write(folder.path().join("ogre.ron"), ogre).unwrap();
    let file = record_a_fight(&folder, "ogre.ron");
    fs::write(folder.path().join("fight.replay"), &file).unwrap();
    fs::write(folder.path().join("cut.replay"), &file[..file.len() / 2]).unwrap();

    let (told, _) = run(&folder, "replay fight.replay --data ogre.ron", 0);
    assert!(told.contains("Player: takes 26.0 by bandit_slash from ogre\n"), "{told}");
    assert!(told.contains("Player: dies\n") && !told.contains("TelegraphStarted"), "{told}");
    assert!(told.contains("\nogre ends with") && told.contains("\nogre 2 ends with"), "{told}");
    assert!(told.ends_with(" events in 60.0 s, the same as were recorded\n"), "{told}");
    assert!(
        run(&folder, "replay fight.replay --data ogre.ron --all", 0).0.contains("TelegraphStarted")
    );
    assert_eq!(run(&folder, "replay fight.replay --data ogre.ron -q", 0).0.lines().count(), 1);

    for (arguments, status, cause) in [
        ("fight.replay", 1, "fight.replay: the replay was made with other data"),
        ("fight.replay", 1, "missing or changed since: ogre.ron;"),
        ("fight.replay --data data/hasty.ron", 1, "with --data"),
        ("cut.replay --data ogre.ron", 1, "cut.replay: the replay is cut short or damaged"),
        ("ogre.ron", 1, "ogre.ron: this is not a Riposte replay"),
        ("lost.replay", 2, "can't read lost.replay"),
    ] {
        let (out, errors) = run(&folder, &format!("replay {arguments}"), status);
        assert!(out.is_empty() && errors.contains(cause), "{errors}");
    }
}
