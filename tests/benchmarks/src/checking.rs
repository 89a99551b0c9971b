//! The checker on files in which every combo names a move that the file lacks.

use std::error::Error;
use std::fmt::Write;
use std::time::Instant;

use crate::ROUNDS;

const SIZES: [usize; 2] = [1_000, 10_000];

/// Prints the time for each unknown id. The sizes take turns.
pub fn measure() -> Result<(), Box<dyn Error>> {
    let files = SIZES.map(file);
    for _ in 0..ROUNDS {
        for (size, file) in SIZES.into_iter().zip(&files) {
            let began = Instant::now();
            let findings = riposte_workbench::check("unknown.ron", file.as_bytes());
            println!("sample check_{size} {}", began.elapsed().as_nanos() as f64 / size as f64);
            let named = findings.iter().filter(|it| it.code == "missing").count();
            if named != size {
                return Err(format!("the checker named {named} of {size} unknown ids").into());
            }
        }
    }
    Ok(())
}

/// The moves grow with the combos, since each unknown id may be compared with each of them.
fn file(size: usize) -> String {
    let (mut moves, mut combos) = (String::new(), String::new());
    for it in 0..size {
        _ = writeln!(moves, r#"(id: "cut_{it}", damage: 9),"#);
        let rest = r#"name: "CUT", style: "sword", keys: "L H""#;
        _ = writeln!(combos, r#"(id: "combo_{it}", {rest}, finisher: "cutt_{it}"),"#);
    }
    format!("(moves: [\n{moves}], combos: [\n{combos}])")
}
