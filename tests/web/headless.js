// node headless.js ADDRESS ARGUMENT...: runs a web export as if it were a program, with the page's
// console for its output and the engine's exit code for its own.

const { launch, giveArguments, unthrottle } = require("./browser.js");

// Without threads, the engine never frees the groups of its own WorkerThreadPool.
const ENGINES_OWN = /PagedAllocator: N16WorkerThreadPool5GroupE|at: ~PagedAllocator/;

async function main([address, ...args]) {
  const browser = await launch();
  const page = browser.pages()[0];
  const ended = new Promise((resolve) => {
    page.on("console", (message) => {
      const exit = message.text().match(/^@exit (\d+)$/);
      if (exit) resolve(Number(exit[1]));
      else if (!ENGINES_OWN.test(message.text())) console.log(message.text());
    });
    page.on("pageerror", (error) => resolve(console.log(`handle_crash: ${error.stack}`) ?? 1));
    page.on("crash", () => resolve(console.log("handle_crash: the tab has crashed") ?? 1));
  });
  await giveArguments(page, address, args);
  await unthrottle(page);
  await page.goto(address);
  process.exitCode = await ended;
  await browser.close();
}

main(process.argv.slice(2));
