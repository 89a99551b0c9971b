//! Each way in which an engine test should fail really fails it.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::Result;
use riposte_tests::cases::{CaseFile, Verdict};
use xtask::{files, library, workspace};

use crate::{assert_has, fails};

/// Runs a file of `tests/harness/failing`. The tests in `reasons` must fail so, and the others pass.
fn assert_fails(file: &str, reasons: &[(&str, &str)]) -> Result<()> {
    let verdicts: BTreeMap<String, Verdict> =
        CaseFile::read(&format!("harness/failing/{file}.gd"))?.run()?;
    for (test, reason) in reasons {
        let report = verdicts[*test].as_ref().expect_err(test);
        assert_has(report.split("--- the end of the log").next().unwrap_or_default(), reason);
    }
    for (test, verdict) in verdicts {
        let must_fail = reasons.iter().any(|(failing, _)| *failing == test);
        assert!(must_fail || verdict.is_ok(), "{test}: {verdict:?}");
    }
    Ok(())
}

#[test]
fn mistakes_fail_their_own_test_only() -> Result<()> {
    assert_fails(
        "mistakes",
        &[
            ("test_wrong_values", "tests/harness/failing/mistakes.gd:10: plain: expected true"),
            ("test_wrong_values", "expected [1, 3], got [1, 2]"),
            ("test_wrong_values", "expected anything but 1.0, got 1"),
            ("test_wrong_values", "expected within 0.001 of 1.0, got nan"),
            ("test_wrong_values", "expected more than 1, got 1"),
            ("test_wrong_values", "expected less than 2, got 2"),
            ("test_wrong_values", "expected something that holds \"axe\""),
            ("test_wrong_values", "still false after 0.1 s"),
            ("test_asserts_nothing", "asserted nothing"),
            ("test_script_error", "a script error"),
            ("test_undeclared_error", "ERROR: not that one"),
            ("test_undeclared_warning", "WARNING: careful"),
            ("test_declared_error_never_comes", "never came"),
            ("test_leaked_node", "a leak"),
        ],
    )
}

#[test]
fn a_test_with_no_result_fails_and_the_rest_still_run() -> Result<()> {
    assert_fails(
        "endings",
        &[
            ("test_waits_for_ever", "timed out"),
            ("test_spins_for_ever", "timed out"),
            ("test_quits", "no result: the engine stopped"),
            ("test_is_killed", "no result: the engine stopped"),
        ],
    )
}

#[test]
fn a_leak_at_exit_is_traced_to_its_test() -> Result<()> {
    assert_fails("leak", &[("test_leaked_object", "a leak")])
}

#[test]
fn a_file_that_does_not_compile_fails() -> Result<()> {
    assert_fails("broken", &[("test_never_runs", "no_such_variable")])
}

#[test]
fn a_real_panic_fails() -> Result<()> {
    let library = library::compile("riposte-panicking", "panicking", &[])?;
    let manifest = format!(
        "[configuration]\nentry_symbol = \"gdext_rust_init\"\ncompatibility_minimum = \"4.5\"\n\
         [libraries]\neditor = {}\n",
        serde_json::to_string(&library)?
    );
    files::write(&workspace::output("stage").join("panicking/panicking.gdextension"), manifest)?;
    assert_fails("panic", &[("test_panics", "a panic"), ("test_panics", "the alarm went off")])
}

#[test]
fn a_missing_engine_fails_and_does_not_skip() -> Result<()> {
    let mut tests = Command::new(std::env::current_exe()?);
    tests
        .env("GODOT", "no-such-godot")
        .args(["--exact", "harness::a_file_that_does_not_compile_fails"]);
    let log = fails(&mut tests)?;
    assert_has(&log, "GODOT is set to no-such-godot: there is no such program");
    assert_has(&log, "1 failed");
    Ok(())
}
