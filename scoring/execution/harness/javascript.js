// Runs an answer and then its tests, inside the sandbox. The job comes on standard input.
// It reports `started` before the answer runs, and then the job's proof or the cause of failure.
(() => {
  const { readFileSync, ftruncateSync, writeSync } = require("node:fs");
  const { Script } = require("node:vm");
  const assert = require("node:assert");
  const job = JSON.parse(readFileSync(0, "utf8"));
  ftruncateSync(0);
  const leave = process.reallyExit.bind(process);
  const say = (text) => writeSync(job.report, `${text}\n`);
  const finish = (cause, detail) => {
    say(`${cause}\n${detail}`);
    leave(1);
  };

  const causeOf = (error) => {
    if (error?.code === "ERR_ASSERTION") return "failed";
    if (error?.code === "ENOSPC") return "disk";
    return /allocation failed/i.test(error?.message) ? "memory" : "error";
  };
  const fail = (error) => {
    const place = /(answer|tests)\.js:\d+/.exec(error?.stack)?.[0];
    finish(causeOf(error), `${place ? `${place}: ` : ""}${error}`.slice(0, 1500));
  };

  // The tests have a scope of their own, so both may declare `assert`, and they may await.
  const entry = job.entry_point;
  // A helper of the answer's may be called `check` too.
  const hasCheck = /^(async )?(function|const|let|var) check\b/m.test(job.tests);
  const checked = entry && hasCheck ? `await check(${entry});` : "";
  let tests, answer;
  try {
    const source = `(async (assert, console, require) => {{${job.tests}\n;${checked}}})`;
    tests = new Script(source, { filename: "tests.js" }).runInThisContext();
  } catch (error) {
    finish("broken", error);
  }
  say("started");
  try {
    answer = new Script(job.code, { filename: "answer.js" });
  } catch (error) {
    finish("syntax", error);
  }

  // The answer cannot replace the assertions, and console.assert fails where it would only print.
  [assert, assert.strict].forEach(Object.freeze);
  const strictConsole = { ...console, assert: (value, ...why) => assert.ok(value, why.join(" ")) };
  const load = require;
  // Output is written at once, so that a loop that prints meets the output limit.
  for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);

  let through = false;
  process.on("uncaughtException", fail);
  // Only once nothing is pending, since a timer may still hold an assertion.
  process.on("exit", () => through && drained && say(job.proof));
  let drained = false;
  process.on("beforeExit", () => (drained = true));
  (async () => {
    answer.runInThisContext();
    for (const [name, value] of Object.entries(module.exports ?? {})) globalThis[name] ??= value;
    if (entry && typeof module.exports === "function") globalThis[entry] ??= module.exports;
    await tests(assert, strictConsole, load);
    through = true;
  })().catch(fail);
})();
