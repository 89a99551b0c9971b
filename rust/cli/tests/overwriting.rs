//! What `-o` does to a file that is already there.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const DATA: &str = r#"// Tuned by feel.
(
    format: 2,
    replaces: ["combos"],
    moves: [(id: "jab", damage: 5 /* weak */)],
    combos: [
        // The opener.
        (id: "opener", name: "ONE TWO", style: "sword", keys: "lh", finisher: "jab",
            power: 1.50 /* was 2 */, effect: Some("bleed"), clip: "One_Two"), // keep
        (id: "old", name: "OLD", style: "axe", keys: "G H", finisher: "heavy"), // retire?
    ],
    tuning: (buffer: 0.2),
)
"#;
const TABLE: &str = "Style,Combo,Tier,Level,Keys,Finisher,Power,Effect
Sword,ONE TWO,Basic,1,L H,JAB,1.5,BLEED
Axe,OLD,Basic,1,G H,HEAVY,1,
";
const NEW_ROW: &str = "Axe,NEW,Expert,3,D H,HEAVY,2,\n";

struct Folder(TempDir);

impl Folder {
    fn with(table: impl AsRef<[u8]>, data: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("combos.csv"), table).unwrap();
        fs::write(folder.path().join("combos.ron"), data).unwrap();
        Self(folder)
    }

    /// Returns what it printed on standard error.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_riposte"));
        let output = command.current_dir(&self.0).args(arguments.split(' ')).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{errors}");
        errors
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }
}

const IMPORT: &str = "import combos.csv -o combos.ron";
const EXPORT: &str = "export combos.ron -o combos.csv";

#[test]
fn import_rewrites_only_the_values_that_differ() {
    let same = Folder::with(TABLE, DATA);
    assert_eq!(same.run(IMPORT, 0), "");
    assert_eq!(same.text("combos.ron"), DATA);

    let table = TABLE.replace("1.5,BLEED", "1.75,").replace("1,G H", "4,G H");
    let changed = Folder::with(table + NEW_ROW + &NEW_ROW.replace("NEW", "NEWER"), DATA);
    changed.run(IMPORT, 0);
    let new = r#"
        (id: "new", name: "NEW", style: "axe", tier: "expert", level: 3, keys: "D H", finisher: "heavy", power: 2.0),"#;
    let newer = new.replace("new", "newer").replace("NEW", "NEWER");
    let expected = (DATA.replace("1.50", "1.75").replace(r#"effect: Some("bleed"), "#, ""))
        .replace(
            r#""heavy"), // retire?"#,
            &format!(r#""heavy", level: 4), // retire?{new}{newer}"#),
        );
    assert_eq!(changed.text("combos.ron"), expected);
}

#[test]
fn import_keeps_the_combos_that_the_table_lacks_unless_it_prunes() {
    let folder = Folder::with(TABLE.replace("Axe,OLD,Basic,1,G H,HEAVY,1,\n", ""), DATA);
    assert!(folder.run(IMPORT, 0).contains("kept the combos that combos.csv lacks: old;"));
    assert_eq!(folder.text("combos.ron"), DATA);
    assert!(folder.run(&format!("{IMPORT} --prune"), 0).contains("removed the combos"));
    let entry = r#"(id: "old", name: "OLD", style: "axe", keys: "G H", finisher: "heavy"), "#;
    assert_eq!(folder.text("combos.ron"), DATA.replace(entry, ""));
}

#[test]
fn import_copies_in_only_the_built_in_combos_that_changed() {
    let data = DATA.replace("    replaces: [\"combos\"],\n", "");
    let folder = Folder::with("", &data);
    folder.run(EXPORT, 0);
    folder.run(IMPORT, 0);
    assert_eq!(folder.text("combos.ron"), data);

    let table = folder.text("combos.csv").replace("CROSS CUT", "CROSS SLASH");
    let folder = Folder::with(table, &data);
    folder.run(IMPORT, 0);
    let text = folder.text("combos.ron");
    assert!(text.contains(r#"(id: "cross_cut", name: "CROSS SLASH""#), "{text}");
    assert_eq!(text.lines().count(), data.lines().count() + 1);
}

#[test]
fn import_upgrades_an_old_file_only_if_it_changes_it() {
    let old = DATA.replace("    format: 2,\n    replaces: [\"combos\"],\n", "");
    let same = Folder::with(TABLE, &old);
    same.run(IMPORT, 0);
    assert_eq!(same.text("combos.ron"), old);
    let changed = Folder::with(TABLE.replace("1.5", "3"), &old);
    changed.run(IMPORT, 0);
    assert_eq!(changed.text("combos.ron"), DATA.replace("1.50", "3.0"));
}

#[test]
fn import_adds_to_the_built_in_combos_of_a_file_that_has_none() {
    let table = TABLE.lines().next().unwrap().to_owned() + "\n" + NEW_ROW;
    let table = table.replace("D H", "J J H");
    let folder = Folder::with(table, "(\n    moves: [(id: \"jab\", damage: 5)], // mine\n)\n");
    folder.run(IMPORT, 0);
    assert!(folder.text("combos.ron").contains("// mine\n    combos: [\n        (id: \"new\""));
    folder.run("export combos.ron -o all.csv", 0);
    assert_eq!(folder.text("all.csv").lines().count(), 1 + 61);
}

#[test]
fn both_keep_the_encoding_and_the_line_endings() {
    let windows = |text: &str| -> Vec<u8> {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let folder = Folder::with(TABLE.replace("1.5", "3"), windows(DATA));
    folder.run(IMPORT, 0);
    assert_eq!(folder.bytes("combos.ron"), windows(&DATA.replace("1.50", "3.0")));

    let plain = DATA.replace("opener\"", "one_two\"").replace(r#", clip: "One_Two""#, "");
    let folder = Folder::with(windows(&TABLE.replace("1.5", "3")), plain);
    folder.run(EXPORT, 0);
    assert_eq!(folder.bytes("combos.csv"), windows(TABLE));
}

#[test]
fn export_keeps_a_tables_titles_notes_spellings_and_other_rows() {
    let table = "My combos\n\n\
        Notes;Combo;Style;Tier;Level;Keys;Finisher;Power;Effect\n\
        \"too; strong\";ONE TWO;sword;basic;1;L H;Jab;200%;Bleed\n\
        Ideas\n\
        maybe;DRAFT;Axe;Basic;1;J H;HEAVY;1;-\n\
        Total;;;;2;;;3;\n";
    let folder = Folder::with(table, DATA);
    assert!(folder.run(EXPORT, 0).contains("kept the combos that combos.ron lacks: draft;"));
    let expected = (table.replace(";Effect", ";Effect;Id;Clip"))
        .replace("200%;Bleed", "1,5;Bleed;opener;One_Two")
        .replace("Total", ";OLD;Axe;Basic;1;G H;HEAVY;1;;old;\nTotal");
    assert_eq!(folder.text("combos.csv"), expected);

    folder.run(&format!("{EXPORT} --prune"), 0);
    assert_eq!(
        folder.text("combos.csv"),
        expected.replace("maybe;DRAFT;Axe;Basic;1;J H;HEAVY;1;-\n", "")
    );
    folder.run(IMPORT, 0);
    assert_eq!(folder.text("combos.ron"), DATA);
}

#[test]
fn a_file_that_cannot_be_understood_is_left_as_it_is() {
    let simulate = "simulate --style axe --level 1 --trials 1 --fights 0 -o combos.ron";
    let cases: [(&str, &[u8], i32, &str); 7] = [
        (IMPORT, b"(\nmoves: [(id: \"jab\")", 1, "combos.ron:2:"),
        (IMPORT, b"(mvoes: [])", 1, "did you mean \"moves\""),
        (IMPORT, b"(format: 9)", 1, "data format 9"),
        (IMPORT, TABLE.as_bytes(), 1, "combos.ron:1:"),
        (IMPORT, b"// caf\xe9\n()", 2, "save the file as UTF-8"),
        ("export -o combos.ron", DATA.as_bytes(), 2, "no row has the headings"),
        (simulate, DATA.as_bytes(), 2, "not a report"),
    ];
    for (arguments, old, status, cause) in cases {
        let folder = Folder::with(TABLE, old);
        let errors = folder.run(arguments, status);
        assert!(
            errors.contains("combos.ron was left as it is") && errors.contains(cause),
            "{errors}"
        );
        assert_eq!(folder.bytes("combos.ron"), old);
    }
}

#[test]
fn simulate_writes_over_its_own_reports_in_every_format() {
    let folder = Folder::with("", "");
    for options in
        ["--style axe --level 1 --trials 1 --fights 0", "--reactions --against shade --fights 1"]
    {
        for format in ["table", "csv", "json", "table"] {
            let before = folder.text("combos.csv");
            folder.run(&format!("simulate {options} --format {format} -o combos.csv"), 0);
            assert_ne!(folder.text("combos.csv"), before);
        }
    }
}

#[cfg(unix)]
#[test]
fn the_file_is_swapped_whole_and_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with(TABLE.replace("1.5", "3"), DATA);
    let path = folder.0.path().join("combos.ron");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let reader = fs::File::open(&path).unwrap();
    folder.run(IMPORT, 0);
    assert_eq!(std::io::read_to_string(reader).unwrap(), DATA);
    assert_ne!(folder.text("combos.ron"), DATA);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}
