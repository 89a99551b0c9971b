// One visit to the game's page, and what a test can see of it from outside.

const assert = require("node:assert/strict");
const { giveArguments } = require("./browser.js");

/** Software rendering takes many seconds over a first frame. */
const PATIENCE = 240_000;

/** Asks until the answer is truthy, and returns that. */
async function until(what, ask) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; ) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  assert.fail(`timed out waiting for ${what}`);
}

class Visit {
  log = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => this.log.push(message.text()));
    page.on("pageerror", (error) => this.log.push(`ERROR: ${error.stack}`));
  }

  async open(address, args) {
    await giveArguments(this.page, address, args);
    await this.page.goto(address);
  }

  async reload() {
    this.assertClean();
    this.log = [];
    await this.page.reload();
  }

  /** Waits for the loading screen to go. It runs no script, which would count as a gesture. */
  async started() {
    await this.said(/^Build configuration/);
    await this.page.waitForTimeout(1000);
  }

  said(pattern) {
    const find = () => this.log.find((line) => pattern.test(line));
    return until(pattern, () => find() ?? this.assertClean());
  }

  frames(count) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(4);
    }
  }

  /** The files that the browser keeps for `user://`, by name. */
  stored() {
    return this.page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("/userfs"));
      const files = database.transaction("FILE_DATA").objectStore("FILE_DATA");
      const [paths, entries] = await Promise.all([done(files.getAllKeys()), done(files.getAll())]);
      database.close();
      const text = (entry) => new TextDecoder().decode(entry.contents);
      return Object.fromEntries(paths.map((path, at) => [path.split("/").pop(), text(entries[at])]));
    });
  }

  assertClean() {
    assert.deepEqual(this.log.filter((line) => /^(USER |SCRIPT |SHADER )?(ERROR|WARNING):/.test(line)), []);
  }
}

module.exports = { Visit, until };
