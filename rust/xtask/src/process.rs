//! Running other programs, with errors that say which one failed and what it printed.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// Runs `command` on our own terminal. A failure is an error.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(())
}

/// Runs `command` quietly and returns its standard output. A failure is an error.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| cannot_start(command))?;
    ensure!(
        output.status.success(),
        "{} failed ({})\n{}",
        name(command),
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// How a program ended, and both its output streams in the order written.
#[derive(Debug)]
pub struct Finished {
    pub status: ExitStatus,
    pub log: String,
}

/// Runs `command` quietly. Only taking longer than `limit` is an error.
pub fn capture(command: &mut Command, limit: Duration) -> Result<Finished> {
    follow(command, limit, |_| {})
}

/// Like [`capture`], and shows each line to `listener` as it comes.
pub fn follow(
    command: &mut Command,
    limit: Duration,
    mut listener: impl FnMut(&str),
) -> Result<Finished> {
    let deadline = Instant::now() + limit;
    let mut running = Running::start(command)?;
    let mut log = String::new();
    loop {
        match running.next(deadline)? {
            Event::Line(line) => {
                listener(&line);
                log.extend([&line, "\n"]);
            }
            Event::Exited(status) => return Ok(Finished { status, log }),
            Event::TimedOut => {
                bail!("{log}{} was stopped after {} s", name(command), limit.as_secs())
            }
        }
    }
}

/// A listener for [`follow`] that prints. A closed pipe, as after `| head`, is no reason to panic.
pub fn echo(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// What a running program did next.
pub enum Event {
    Line(String),
    Exited(ExitStatus),
    TimedOut,
}

/// A program whose output is read line by line. Dropping this stops it.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let child = command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn();
        // The pipe ends only once the command has let go of its copies.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let child = child.with_context(|| cannot_start(command))?;
        let (sender, lines) = mpsc::sync_channel(1024);
        thread::spawn(move || {
            for line in BufReader::new(reader).split(b'\n').map_while(Result::ok) {
                if sender.send(without_colors(String::from_utf8_lossy(&line).trim_end())).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, lines })
    }

    pub fn next(&mut self, deadline: Instant) -> Result<Event> {
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) => return Ok(Event::Line(line)),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => match self.child.try_wait()? {
                    Some(status) => return Ok(Event::Exited(status)),
                    None => thread::sleep(Duration::from_millis(2)),
                },
            }
        }
        Ok(Event::TimedOut)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail only when it has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn without_colors(line: &str) -> String {
    let mut parts = line.split("\u{1b}[");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once('m').map_or(part, |(_, text)| text));
    [first].into_iter().chain(rest).collect()
}

fn name(command: &Command) -> String {
    command.get_program().to_string_lossy().into_owned()
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", name(command))
}
