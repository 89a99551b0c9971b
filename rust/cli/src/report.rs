//! A simulation's report, for people and for spreadsheets.

use anyhow::Result;
use riposte_workbench::{KillRow, PolicyReport, PolicyRow, Report, safe_cell};

const COMBO_HEADINGS: [&str; 9] =
    ["Weapon", "Combo", "Keys", "Level", "Success", "Finisher", "Damage/s", "/stamina", "/mana"];
const CSV_HEADINGS: &str = "kind,style,weapon,id,keys,level,success_rate,finisher_damage,\
    damage_per_second,damage_per_stamina,damage_per_mana,kill_rate,seconds_to_kill,damage_taken";
const POLICY_TITLE: &str = "Damage taken by";
const POLICY_CSV_HEADINGS: &str = "build,policy,enemy,taken,returned,mana";

/// Whether a text is a report in any format, which can be made again.
pub fn is_one(text: &str) -> bool {
    let first = text.lines().next().unwrap_or_default();
    let json: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    first.split_whitespace().eq(COMBO_HEADINGS)
        || first.starts_with(POLICY_TITLE)
        || [CSV_HEADINGS, POLICY_CSV_HEADINGS].contains(&first)
        || json["options"]["timing_error"].is_number() && json["kills"].is_array()
        || json["rows"][0]["policy"].is_string()
}

fn figure(value: Option<f64>) -> String {
    value.map_or("-".to_owned(), |it| format!("{it:.1}"))
}

fn rounded(figure: f64) -> String {
    ((figure * 1e4).round() / 1e4).to_string()
}

pub fn tables(report: &Report) -> String {
    let mut rows = vec![COMBO_HEADINGS.map(str::to_owned).to_vec()];
    rows.extend(report.combos.iter().map(|it| {
        vec![
            it.weapon.clone(),
            it.combo.clone(),
            it.keys.clone(),
            it.level.to_string(),
            format!("{:.0}%", it.success_rate * 100.0),
            figure(Some(it.finisher_damage)),
            figure(Some(it.damage_per_second)),
            figure(it.damage_per_stamina),
            figure(it.damage_per_mana),
        ]
    }));
    let combos = aligned(&rows, 3);
    match (report.combos.is_empty(), report.kills.is_empty()) {
        (_, true) => combos,
        (true, false) => kills(&report.kills),
        (false, false) => format!("{combos}\n{}", kills(&report.kills)),
    }
}

/// A row for each enemy and a column for each weapon.
fn kills(kills: &[KillRow]) -> String {
    let mut rows = vec![vec!["Seconds to kill".to_owned()]];
    for weapon in kills.chunk_by(|a, b| (&a.style, &a.weapon) == (&b.style, &b.weapon)) {
        rows[0].push(weapon[0].weapon.clone());
        for (index, kill) in weapon.iter().enumerate() {
            if rows.len() == index + 1 {
                rows.push(vec![kill.enemy.clone()]);
            }
            let won =
                (kill.kill_rate < 1.0).then(|| format!(" ({:.0}% won)", kill.kill_rate * 100.0));
            rows[index + 1].push(figure(kill.seconds_to_kill) + &won.unwrap_or_default());
        }
    }
    aligned(&rows, 1)
}

/// The first `words` columns stand to the left, and the figures to the right.
fn aligned(rows: &[Vec<String>], words: usize) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column < words { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join("  ") + "\n"
    };
    rows.iter().map(line).collect()
}

/// One table, so that any reader takes it: a row is a combo or an enemy, and leaves the other's
/// columns empty.
pub fn csv(report: &Report) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(CSV_HEADINGS.split(','))?;
    let mut write = |words: [&str; 5], of_combo: [Option<f64>; 6], of_enemy: [Option<f64>; 3]| {
        let figures =
            of_combo.into_iter().chain(of_enemy).map(|it| it.map(rounded).unwrap_or_default());
        writer.write_record(words.into_iter().map(safe_cell).chain(figures))
    };
    for it in &report.combos {
        let figures = [
            Some(it.level.into()),
            Some(it.success_rate),
            Some(it.finisher_damage),
            Some(it.damage_per_second),
            it.damage_per_stamina,
            it.damage_per_mana,
        ];
        write(["combo", &it.style, &it.weapon, &it.combo, &it.keys], figures, [None; 3])?;
    }
    for it in &report.kills {
        let figures = [Some(it.kill_rate), it.seconds_to_kill, Some(it.damage_taken)];
        write(["enemy", &it.style, &it.weapon, &it.enemy, ""], [None; 6], figures)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A table for each build, with a row for each policy and a column for each enemy.
pub fn policy_tables(report: &PolicyReport) -> String {
    let percent = |share: f64| format!("{:.1}%", share * 100.0);
    let row = |cells: &[PolicyRow]| {
        let mean =
            |of: fn(&PolicyRow) -> f64| cells.iter().map(of).sum::<f64>() / cells.len() as f64;
        let taken = cells.iter().map(|it| it.taken).chain([mean(|it| it.taken)]);
        let shares = taken.chain([mean(|it| it.returned)]).map(percent);
        let mana = figure(Some(mean(|it| it.mana)));
        [cells[0].policy.clone()].into_iter().chain(shares).chain([mana]).collect()
    };
    let table = |cells: &[PolicyRow]| {
        let enemies = cells.iter().take_while(|it| it.policy == cells[0].policy);
        let mut headings = vec![format!("{POLICY_TITLE} {}", cells[0].build)];
        headings.extend(enemies.map(|it| it.enemy.clone()));
        let rows = cells.chunks(headings.len() - 1).map(row);
        headings.extend(["Mean", "Dealt back", "Mana"].map(str::to_owned));
        aligned(&[headings].into_iter().chain(rows).collect::<Vec<_>>(), 1)
    };
    report.rows.chunk_by(|a, b| a.build == b.build).map(table).collect::<Vec<_>>().join("\n")
}

pub fn policy_csv(report: &PolicyReport) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(POLICY_CSV_HEADINGS.split(','))?;
    for it in &report.rows {
        let words = [&it.build, &it.policy, &it.enemy].map(|word| safe_cell(word));
        let figures = [it.taken, it.returned, it.mana].map(rounded);
        writer.write_record(words.into_iter().chain(figures))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
