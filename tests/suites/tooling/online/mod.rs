//! Real processes over ENet, each client behind a relay that delays, reorders and drops.

mod peer;
mod relay;

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use riposte_tests::{Stage, project_with_package};
use serde_json::Value;

use self::peer::Peer;
use self::relay::Relay;
use crate::assert_has;
use crate::manual::{code_in, page};

const PATIENCE: Duration = Duration::from_secs(120);
/// ENet's, with the headers of IP and UDP.
const MTU: usize = 1392 + 28;

/// A dedicated server of `harness/online/SCRIPT`, and its clients.
struct Session {
    script: &'static str,
    settings: Vec<String>,
    server: Peer,
    port: u16,
    clients: Vec<(Peer, Relay)>,
    joins: u64,
}

impl Session {
    fn host(script: &'static str, settings: &[String]) -> Result<Self> {
        let mut server = start(script, settings, "role=server")?;
        let port = server.wait_for("port", PATIENCE)?.as_u64().context("no port")? as u16;
        Ok(Self { script, settings: settings.into(), server, port, clients: Vec::new(), joins: 0 })
    }

    fn join(&mut self) -> Result<()> {
        self.joins += 1;
        let relay = Relay::to(self.port, self.joins)?;
        let client = start(self.script, &self.settings, &format!("port={}", relay.port))?;
        self.clients.push((client, relay));
        Ok(())
    }

    fn run_until(&mut self, limit: Duration, is_over: impl Fn(&Self) -> bool) -> Result<()> {
        let began = Instant::now();
        while !is_over(self) {
            self.server.listen()?;
            self.clients.iter_mut().try_for_each(|it| it.0.listen())?;
            ensure!(began.elapsed() < limit, "it took too long");
        }
        Ok(())
    }

    fn run(&mut self, seconds: u64) -> Result<()> {
        let end = Instant::now() + Duration::from_secs(seconds);
        self.run_until(Duration::MAX, |_| Instant::now() > end)
    }

    fn until_all_say(&mut self, kind: &str, limit: Duration) -> Result<()> {
        self.run_until(limit, |it| it.clients.iter().all(|it| !it.0.said(kind).is_empty()))
    }

    /// The most bytes a second that any client is sent in the next while.
    fn measure(&mut self, seconds: u64) -> Result<usize> {
        let began = Instant::now();
        self.run(seconds)?;
        let rate = |(_, relay): &(Peer, Relay)| {
            let sent = relay.to_client.lock().unwrap();
            assert!(sent.iter().all(|it| it.1 <= MTU));
            let bytes: usize = sent.iter().filter(|it| it.0 >= began).map(|it| it.1).sum();
            (bytes as f64 / began.elapsed().as_secs_f64()) as usize
        };
        self.clients.iter().map(rate).max().context("no clients")
    }
}

fn start(script: &str, settings: &[String], role: &str) -> Result<Peer> {
    let arguments = ["--", role].into_iter().chain(settings.iter().map(String::as_str));
    Peer::start(Stage::Bare.project()?, script, &Vec::from_iter(arguments))
}

/// Four players fight wave after wave. Every so often one is cut off, and another joins. Returns
/// the bytes a second to the one who is sent most, as a mean over those stretches.
fn brawl(enemies: u32, seconds: u64, drops: u64) -> Result<usize> {
    let stretch = seconds / (drops + 1);
    let folder = tempfile::tempdir()?;
    let stop = folder.path().join("stop");
    let waves = format!("encounters={}", 1 + seconds * 20 / (25 * u64::from(enemies)));
    let settings = [format!("enemies={enemies}"), waves, format!("stop={}", stop.display())];
    let mut session = Session::host("brawl.gd", &settings)?;
    (0..4).try_for_each(|_| session.join())?;
    let (mut rates, mut gone) = (Vec::new(), Vec::new());
    for round in 0..=drops {
        session.until_all_say("playing", PATIENCE)?;
        rates.push(session.measure(stretch)?);
        if round < drops {
            // The first stays throughout.
            gone.push(session.clients.remove(1).0);
            session.join()?;
        }
    }
    fs::write(stop, "")?;
    session.until_all_say("end", PATIENCE)?;
    let (end, news) = (session.server.wait_for("end", PATIENCE)?, session.server.said("news"));
    let count = |what: &str| news.iter().filter(|it| it[0] == what).count();
    println!("{} deaths, {} rewards, bytes a second: {rates:?}", count("died"), count("rewarded"));
    assert!(count("died") >= enemies as usize && count("rewarded") > 0);
    assert_eq!(session.server.said("dropped"), [Value::Null; 0]);
    // A player hears of their own death a little sooner than of what else is shown.
    let split = |news: &[Value], client: &Peer| -> (Vec<_>, Vec<_>) {
        let hero = client.said("playing").remove(0);
        news.iter().cloned().partition(|it| it[1] == hero)
    };
    for (place, (client, _)) in session.clients.iter().enumerate() {
        let (heard, told) = (split(&client.said("news"), client), split(&news, client));
        assert_eq!(heard.0, told.0);
        let missed = if place == 0 { 0 } else { told.1.len() - heard.1.len() };
        assert_eq!(heard.1, told.1[missed..]);
        let (own, hero) = (client.said("end").remove(0), client.said("playing").remove(0));
        assert_eq!(own["health"], end["health"]);
        let hero = hero.as_str().context("no name")?;
        assert_eq!(own["books"][hero], end["books"][hero]);
    }
    for client in &gone {
        let (heard, told) = (split(&client.said("news"), client), split(&news, client));
        assert!(heard.0.len() <= told.0.len());
        let is_a_stretch = (0..=told.1.len()).any(|from| told.1[from..].starts_with(&heard.1));
        assert!(is_a_stretch, "{:?} in {:?}", heard.1, told.1);
    }
    Ok(rates.iter().sum::<usize>() / rates.len())
}

#[test]
fn four_players_agree_through_a_drop_and_a_join() -> Result<()> {
    // A rate by the wall clock needs the ten minutes. The core's tests hold it in game time.
    brawl(20, 20, 1).map(drop)
}

#[test]
#[ignore = "it takes ten minutes"]
fn ten_minutes_with_joins_and_drops_end_alike_on_every_peer() -> Result<()> {
    assert!(brawl(20, 600, 9)? <= 16_000);
    Ok(())
}

#[test]
#[ignore = "five engines with 200 enemies need cores of their own"]
fn two_hundred_enemies_take_under_64_kb_a_second() -> Result<()> {
    assert!(brawl(200, 30, 0)? <= 64_000);
    Ok(())
}

#[test]
#[ignore = "it takes seven minutes"]
fn lag_costs_no_combos_or_parries() -> Result<()> {
    const TRIES: usize = 150;
    let limit = Duration::from_secs(900);
    let mut all = Vec::new();
    for drill in ["combos", "parries"] {
        let settings = [format!("drill={drill}"), format!("tries={TRIES}")];
        let mut online = Session::host("drill.gd", &settings)?;
        online.join()?;
        all.push((drill, start("drill.gd", &settings, "role=offline")?, online));
    }
    let points = |peer: &Peer| 100.0 * peer.said("made").len() as f64 / TRIES as f64;
    for (drill, offline, online) in &mut all {
        offline.wait_for("end", limit)?;
        online.until_all_say("end", limit)?;
        let (offline, online) = (points(offline), points(&online.server));
        println!("{drill}: {offline:.1}% offline, {online:.1}% online");
        assert!((50.0..98.0).contains(&offline), "the noise must matter");
        assert!((online - offline).abs() <= 5.0);
    }
    Ok(())
}

#[test]
fn the_online_tutorial_works_as_written_in_15_lines() -> Result<()> {
    let (folder, online) = (tempfile::tempdir()?, page("first_fight_online.md")?);
    assert!(code_in(&online, "gdscript").lines().count() <= 15);
    let project = project_with_package(folder.path())?;
    // The test keeps to loopback, and to a port that is free.
    let port = std::net::UdpSocket::bind("127.0.0.1:0")?.local_addr()?.port();
    let bound = "ENetMultiplayerPeer.new(); peer.set_bind_ip(\"127.0.0.1\")";
    let online = online.replace("ENetMultiplayerPeer.new()", bound);
    fs::write(folder.path().join("online.md"), online.replace("7777", &port.to_string()))?;
    fs::write(folder.path().join("page.md"), page("first_fight_2d.md")?)?;
    let mut server = Peer::start(&project, "tutorial.gd", &[])?;
    server.wait_for("ready", PATIENCE)?;
    let mut client = Peer::start(&project, "tutorial.gd", &["--join"])?;
    assert_eq!(client.wait_for("won", PATIENCE)?, true);
    server.wait_for("won", PATIENCE)?;

    fs::write(folder.path().join("combat.ron"), "(format: 2)")?;
    fs::write(folder.path().join("override.cfg"), "[riposte]\ndata/file=\"res://combat.ron\"\n")?;
    let why = Peer::start(&project, "tutorial.gd", &["--join"])?.wait_for("refused", PATIENCE)?;
    let differs = "data file is not set on the server and res://combat.ron on the client";
    assert_has(why.as_str().unwrap_or_default(), differs);
    Ok(())
}
