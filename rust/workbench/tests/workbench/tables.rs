use riposte_core::Rules;
use riposte_workbench::{Severity, export_table, import_table};

use crate::rules;

const TABLE: &str = "Style,Combo,Tier,Level,Keys,Finisher,Power,Effect
Hand to hand,HEAVEN'S ÉDGE,Master,9,G L* H*,RISING_EDGE,1.25,SUNDER
Axe,HEWING ARC,Basic,2,L H,WHIRLWIND,1,
";

#[track_caller]
fn import(bytes: impl AsRef<[u8]>) -> String {
    let import = import_table("table.csv", bytes.as_ref());
    import.ron.unwrap_or_else(|| panic!("{:#?}", import.findings))
}

fn errors(table: &str) -> Vec<String> {
    let import = import_table("table.csv", table.as_bytes());
    assert_eq!(import.ron, None);
    import.findings.iter().map(|it| format!("{} {}", it.line, it.message)).collect()
}

#[test]
fn a_table_becomes_a_catalog_that_loads() {
    let expected = r#"(combos: [
        (id: "heavens_édge", name: "HEAVEN'S ÉDGE", style: "hand_to_hand", tier: Master, level: 9,
            keys: "G L* H*", finisher: "rising_edge", power: 1.25, effect: "sunder"),
        (id: "hewing_arc", name: "HEWING ARC", style: "axe", level: 2, keys: "L H", finisher: "whirlwind"),
    ])"#;
    assert_eq!(rules(&import(TABLE)).combos(), rules(expected).combos());
}

#[test]
fn tables_as_spreadsheets_save_them_give_the_same_text() {
    let by_line =
        |change: fn(&str) -> String| TABLE.lines().map(|it| change(it) + "\n").collect::<String>();
    let semicolons = TABLE.replace(',', ";").replace("1.25", "1,25");
    let forms = [
        TABLE.replace(',', "\t"),
        TABLE.replace('É', "E\u{301}").replace("Axe", "Ａｘｅ").replace('9', "９"),
        format!("{TABLE}Total,,,11,,,2.25,"),
        format!("sep=;\r\n{}", semicolons.replace('\n', "\r\n")),
        format!("\u{feff}{}", TABLE.replace('\n', "\r")),
        TABLE.replace("1.25", "\"1,25\""),
        TABLE.replace("1.25", "125%").replace(",9,", ",9.0,").replace(",1,\n", ",1,-"),
        TABLE.replace(",1,\n", ",1"),
        TABLE
            .to_lowercase()
            .replace("heaven's édge", "HEAVEN'S ÉDGE")
            .replace("hewing arc", "HEWING ARC"),
        TABLE.replace("RISING_EDGE", "Rising Edge").replace(',', " ,\u{a0}"),
        format!("Combo; by style, and tier\n\n,,,\n{}", TABLE.replace('\n', "\n\n,,,,,,,\n")),
        TABLE.replace("Axe", &format!("{}\nAxe", TABLE.lines().next().unwrap())),
        by_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        by_line(|line| format!(",\"{}\",Notes", line.replace(',', "\",\""))),
    ];
    for form in forms {
        assert_eq!(import(&form), import(TABLE), "{form}");
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = format!("\u{feff}{semicolons}").encode_utf16().flat_map(unit).collect();
        assert_eq!(import(bytes), import(TABLE));
    }
}

#[test]
fn every_bad_cell_is_named_by_row_and_column() {
    let bad = TABLE.replace("Master,9", ",9.5").replace("L H", "L ?").replace(",1,", ",,");
    let found = errors(&format!("\"A title\non two lines\"\n\n{}", bad.replace("Axe", "\nAxe")));
    let expected = [
        "5 row 4, column C (Tier): the cell is empty",
        "5 row 4, column D (Level): \"9.5\" is not",
        "7 row 6, column E (Keys): \"L ?\" is not a pattern",
        "7 row 6, column G (Power): the cell is empty",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    assert!(found.iter().zip(expected).all(|(a, b)| a.starts_with(b)), "{found:#?}");
}

#[test]
fn a_table_that_would_be_misread_is_refused() {
    let faults = [
        ("1.25", "1,25", "more cells than the header"),
        ("1.25,SUNDER", "1,25", "decimal comma"),
        ("ARC", "ARC\0", "control character"),
        ("1.25", "NaN", "not a number"),
        ("SUNDER", "#REF!", "formula or its error"),
        ("SUNDER", "\"SUNDER", "closing quote"),
        ("Power", "Powr", "no heading \"Power\""),
        ("Effect", "Effect,Keys", "column E has this heading too"),
        ("HEWING ARC", "Heavens Édge", "row 2 has the id"),
        ("HEWING ARC", "???", "no id can be made"),
        (TABLE, "a,b\n", "no row has the headings"),
        (TABLE, "PK\u{3}\u{4}", "save the sheet as CSV"),
    ];
    for (good, bad, cause) in faults {
        let found = errors(&TABLE.replace(good, bad));
        assert!(found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn a_heading_between_rows_is_passed_over_with_a_warning() {
    let read = import_table("other.tsv", TABLE.replace("Axe", "Heavy styles\nAxe").as_bytes());
    assert_eq!(read.ron, Some(import(TABLE)));
    assert_eq!((read.findings[0].severity, read.findings[0].line), (Severity::Warning, 3));
}

#[test]
fn the_built_in_catalog_survives_a_round_trip() {
    let table = export_table(&Rules::built_in());
    assert_eq!(
        table.lines().nth(1),
        Some("Sword,RISING STRIKE,Basic,1,L L H,RISING_EDGE,1,LAUNCH,rising_strike,")
    );
    assert_eq!(rules(&import(&table)).combos(), Rules::built_in().combos());
}

#[test]
fn awkward_text_survives_a_round_trip_and_never_runs_as_a_formula() {
    let texts = [
        "=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "a;=1", "a,=1", "＝1", "'=1", "`a`",
        "`", "", "a  b ", "a\r\nb", "\"a\", b", "a\\n", "None", "-", "MyMove", "a-b", "42", "雷",
        "ß", "#N/A", "Style",
    ];
    for text in texts {
        let id = Some(text)
            .filter(|it| !it.is_empty() && !it.contains(char::is_whitespace))
            .unwrap_or("x");
        let others = format!(
            "styles: [(id: {id:?}, name: {text:?}, weapons: [\"sword\"])], moves: [(id: {id:?})], effects: [(id: {id:?})],"
        );
        let own = rules(&format!(
            "({others} combos: [(id: {id:?}, name: {text:?}, style: {id:?}, keys: \"L\", finisher: {id:?},
                effect: {id:?}, clip: {text:?}, power: 0.30000000000000004)])"
        ));
        let table = export_table(&own);
        let runs =
            |cell: &str| cell.trim_matches(['"', ' ']).starts_with(['=', '+', '-', '@', '＝']);
        assert!(!table.split([',', ';', '\t', '\r', '\n']).any(runs), "{table}");
        let back = rules(&import(&table).replacen('(', &format!("({others}"), 1));
        assert_eq!(back.combos(), own.combos(), "{table}");
    }
}
