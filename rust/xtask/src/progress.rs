//! Signs of life during long steps: a spinner or a bar on a terminal, plain lines in a log.

use std::io::Read;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Announces a step that prints its own progress, lined up with cargo's output.
pub fn say(verb: &str, subject: impl std::fmt::Display) {
    eprintln!("{verb:>12} {subject}");
}

/// Does silent `work`, showing the time that it has taken so far.
pub fn step<T>(verb: &str, subject: &str, work: impl FnOnce() -> T) -> T {
    say(verb, subject);
    show(ProgressBar::new_spinner(), "{spinner:>12} {elapsed}", work)
}

/// Lets `work` read `source`, showing how much of `length` bytes it has read.
pub fn transfer<T>(
    source: impl Read,
    length: Option<u64>,
    work: impl FnOnce(&mut dyn Read) -> T,
) -> T {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{percent:>11}% {bar:30} {bytes} of {total_bytes}, {eta} left",
        ),
        None => (ProgressBar::no_length(), "{spinner:>12} {bytes}"),
    };
    let mut source = bar.wrap_read(source);
    show(bar, template, || work(&mut source))
}

fn show<T>(bar: ProgressBar, template: &str, work: impl FnOnce() -> T) -> T {
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.enable_steady_tick(Duration::from_millis(120));
    let (working, finished) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        let bar = &bar;
        if bar.is_hidden() {
            scope.spawn(move || {
                while finished.recv_timeout(LOG_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    match (bar.elapsed().as_secs(), bar.position()) {
                        (seconds, 0) => say("...", format_args!("{seconds} s")),
                        (seconds, bytes) => {
                            say("...", format_args!("{seconds} s, {}", HumanBytes(bytes)))
                        }
                    }
                }
            });
        }
        let _working = working;
        work()
    });
    bar.finish_and_clear();
    result
}
