//! Every `func test_*` under `tests/cases`, as a cargo test.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use libtest_mimic::{Arguments, Trial};
use riposte_tests::cases::{CaseFile, Verdict};
use riposte_tests::exported;

fn main() -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    let mut trials: Vec<(usize, Trial)> = Vec::new();
    let platform = exported::platform()?;
    for mut file in CaseFile::all()? {
        let is_left_out = |name: &str| platform.is_some_and(|it| exported::leaves_out(it, name));
        let (left_out, kept): (Vec<_>, _) =
            file.tests.iter().cloned().partition(|test| is_left_out(&file.full_name(test)));
        let ignored = |test| Trial::test(file.full_name(test), || Err("it can't run here".into()));
        trials.extend(left_out.iter().map(|test| (1, ignored(test).with_ignored_flag(true))));
        file.tests = kept;
        trials.extend(trials_of(&file, &arguments).into_iter().enumerate());
    }
    // A file's first test runs the whole file. With those at the front, files run side by side.
    trials.sort_by_key(|(place, _)| *place > 0);
    let trials = trials.into_iter().map(|(_, trial)| trial).collect();
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}

fn trials_of(file: &CaseFile, arguments: &Arguments) -> Vec<Trial> {
    let mut chosen = file.clone();
    chosen
        .tests
        .retain(|test| !arguments.is_filtered_out(&Trial::test(file.full_name(test), || Ok(()))));
    let verdicts = Arc::new(LazyLock::new(move || -> Result<BTreeMap<String, Verdict>, String> {
        chosen.run().map_err(|why| format!("{why:#}"))
    }));
    let trial = |test: &String| {
        let (verdicts, test) = (Arc::clone(&verdicts), test.clone());
        Trial::test(file.full_name(&test), move || Ok((**verdicts).as_ref()?[&test].clone()?))
    };
    file.tests.iter().map(trial).collect()
}
