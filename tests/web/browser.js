// Starting Chromium, for the scripts beside this one.

const { execFileSync } = require("node:child_process");
const { chromium } = require("playwright-core");

/** With a `profile` folder, storage outlasts the browser. */
exports.launch = (profile = "", options = {}) =>
  chromium.launchPersistentContext(profile, {
    executablePath: execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"],
    ...options,
  });

/** Has the page at `address` start the engine with `args`, and log its exit code. */
exports.giveArguments = (page, address, args) =>
  page.route(address, async (route) => {
    const response = await route.fetch();
    const ours = `"args":${JSON.stringify(args)},"onExit":(code)=>console.log("@exit "+code)`;
    let body = (await response.text()).replace('"args":[]', ours);
    if (args.includes("--headless")) {
      // A headless engine reads stray memory if it is told that the canvas has changed its size.
      body = body.replace('"canvasResizePolicy":2', '"canvasResizePolicy":0');
      body = body.replace('<canvas id="canvas"', '<canvas id="canvas" width="0" height="0"');
    }
    await route.fulfill({ response, body });
  });

/** Frames then come as fast as the engine makes them, and not at the screen's rate. */
exports.unthrottle = (page) =>
  page.addInitScript(() => {
    const [due, channel] = [[], new MessageChannel()];
    channel.port1.onmessage = () => due.shift()(performance.now());
    window.requestAnimationFrame = (callback) => channel.port2.postMessage(due.push(callback));
  });
