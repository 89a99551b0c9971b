// node game.js ADDRESS DESKTOP_GAME SHOTS [NAME]: plays the web export in Chromium, as people would.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { launch, unthrottle } = require("./browser.js");
const { Visit, until } = require("./visit.js");

const [address, desktopGame, shots, only = ""] = process.argv.slice(2);
const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true };
/** Drawing in software is slow, so visits that take no picture go without. */
const UNDRAWN = "--disable-render-loop";

/** `run` gets a function that starts the browser anew, each time with the same storage. */
function scenario(name, run) {
  test(name, { skip: !name.includes(only) }, async (context) => {
    const profile = fs.mkdtempSync(path.join(tmpdir(), "riposte"));
    const visits = [];
    let browser;
    context.after(async () => {
      await browser.close();
      fs.rmSync(profile, { recursive: true });
    });
    await run(async () => {
      await browser?.close();
      browser = await launch(profile, PHONE);
      visits.push(new Visit(browser.pages()[0]));
      return visits.at(-1);
    }, context);
    visits.forEach((visit) => visit.assertClean());
  });
}

const shoot = (visit, name) => visit.page.screenshot({ path: path.join(shots, `web_${name}.png`) });

scenario("the loading screen shows, and says so when a download fails", async (browse) => {
  const { page } = await browse();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/*.pck", (route) => held.then(() => route.fulfill({ status: 404 })));
  await page.goto(address);
  assert.ok(await page.isVisible("#bar"));
  await shoot({ page }, "loading");
  release();
  await page.getByText("The game could not be loaded").waitFor();
});

scenario("sound starts at the first click, and options outlast the tab", async (browse) => {
  let visit = await browse();
  await visit.page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        console.log(`sound is ${this.state}`);
        this.addEventListener("statechange", () => console.log(`sound is ${this.state}`));
      }
    };
  });
  await visit.open(address, []);
  await visit.started();
  assert.deepEqual(visit.log.filter((line) => line.startsWith("sound is")), ["sound is suspended"]);
  await visit.page.mouse.click(800, 20);
  await visit.said(/^sound is running/);
  await shoot(visit, "title");

  // Controls is the title's last button, and Options the one before.
  const raiseFirstOption = async (from) => {
    await visit.frames(10);
    await visit.press("ArrowUp", "ArrowUp", "Enter", "ArrowRight");
    return until("the options to be kept", async () => {
      const scale = JSON.parse((await visit.stored())["settings.json"] ?? "{}").telegraph_scale;
      return scale !== from && scale;
    });
  };
  const first = await raiseFirstOption(1);
  visit = await browse();
  await visit.open(address, [UNDRAWN]);
  await visit.started();
  await raiseFirstOption(first);
});

scenario("keys, a pad and a thumb each go on from the last one's save", async (browse) => {
  const args = ["--", "--scene", "wilds"];
  const place = async () => {
    const found = (await visit.stored())["wilds.ron"]?.match(/position: \[([^,]+), ([^\]]+)\]/);
    return found && [Number(found[1]), Number(found[2])];
  };
  // Walks along one axis, from exactly where the last save had the hero on the other.
  const walk = async (from, axis, way, hold, letGo) => {
    await visit.started();
    await visit.frames(10);
    await hold();
    await visit.page.waitForTimeout(500);
    await visit.frames(4);
    await letGo();
    const to = await until("a save", () => place().then((it) => it && it[axis] !== from[axis] && it));
    console.log(`walked from ${from} to ${to}`);
    assert.ok((to[axis] - from[axis]) * way > 4, "it went the wrong way");
    assert.ok(Math.abs(to[1 - axis] - from[1 - axis]) < 1, "it did not begin where it was saved");
    return to;
  };

  let visit = await browse();
  await visit.open(address, [UNDRAWN, ...args]);
  await visit.started();
  const { keyboard } = visit.page;
  let at = await until("the first save", place);
  at = await walk(at, 0, 1, () => keyboard.down("d"), () => keyboard.up("d"));

  await visit.page.addInitScript(() => {
    const buttons = Array(17).fill({ pressed: false, value: 0 });
    window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  });
  await visit.reload();
  const tilt = (down) => visit.page.evaluate((it) => (window.pad.axes[1] = it), down);
  at = await walk(at, 1, 1, () => tilt(1), () => tilt(0));

  visit = await browse();
  await visit.open(address, args);
  const screen = await visit.page.context().newCDPSession(visit.page);
  const touch = async (type, ...touchPoints) => {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await visit.frames(3);
  };
  const pushLeft = async () => {
    // The first touch brings the controls.
    await visit.page.touchscreen.tap(422, 120);
    await visit.frames(5);
    await touch("touchStart", { x: 190, y: 260 });
    await touch("touchMove", { x: 120, y: 260 });
  };
  await walk(at, 0, -1, pushLeft, () => touch("touchEnd"));
  await shoot(visit, "touch");
  assert.ok(!("wilds.ron.replaced1" in (await visit.stored())), "a save was not read");
});

scenario("the bot wins the duel", async (browse) => {
  const visit = await browse();
  await unthrottle(visit.page);
  await visit.open(address, [UNDRAWN, "--fixed-fps", "60", "--", "--bot", "--scene", "duel"]);
  const outcome = await visit.said(/outcome=/);
  assert.match(outcome, /outcome=won/);
  // The bot then quits, as no player can, and the engine trips over its own closed sound.
  await visit.page.close();
  visit.log.length = visit.log.indexOf(outcome);
});

scenario("a page joins a desktop's fight over WebSocket", async (browse, context) => {
  const hosting = ["--host", "0", "--websocket", "--bind", "127.0.0.1", "--scene", "village"];
  const server = spawn(desktopGame, ["--headless", "--", ...hosting]);
  context.after(() => server.kill());
  let log = "";
  [server.stdout, server.stderr].forEach((stream) => stream.on("data", (text) => (log += text)));
  const [, port] = await until("the host", () => log.match(/Hosting at .*, port (\d+)/));

  const visit = await browse();
  // As a player would, when asked. A page whose arguments we have changed counts as a public one.
  await visit.page.context().grantPermissions(["local-network-access"]);
  const traffic = { framesent: 0, framereceived: 0, close: 0 };
  visit.page.on("websocket", (socket) => {
    Object.keys(traffic).forEach((event) => socket.on(event, () => traffic[event]++));
  });
  await visit.open(address, [UNDRAWN, "--", "--join", `ws://127.0.0.1:${port}`]);
  // Only a client that has the fight's state sends a stream of orders.
  await until("a fight", () => traffic.close || (traffic.framesent > 40 && traffic.framereceived > 300));
  assert.equal(traffic.close, 0, "the connection was closed");
  assert.doesNotMatch(log, /Battle\w+\.|panic|SCRIPT ERROR/);
});
