// Starts the answer's process, and runs the tests. It trusts nothing that the answer sends.
const assert = require("node:assert");
const [report, requests, toAnswer, replies, toTests] = process.argv.splice(1).map(Number);
const job = JSON.parse(readFileSync(0, "utf8"));
const [later, soon] = [setTimeout, setImmediate];
// Containers stay shared between calls until they weigh this: their items, and 10 for each.
const SHARED_WEIGHT = 3000;
// Ways from an object that the tests passed in, to the code that runs them.
const NEVER_READ = ["constructor", "prototype", "caller", "callee", "arguments"];
const NEVER_LENT = [globalThis, process, require, module, eval, Function, assert, assert.strict];
const RUNNER = ["test", "it", "describe", "before", "after", "beforeEach", "afterEach"];

// Without a listener, this signal would open a debugger to the answer.
process.on("SIGUSR1", () => {});
const say = (text) => writeSync(report, `${text}\n`);
const finish = (cause, detail) => {
  say(`${cause}\n${detail}`.slice(0, 1500));
  process.reallyExit(1);
};
const causeOf = (error) => {
  if (error?.code === "ERR_ASSERTION") return "failed";
  if (error?.code === "ENOSPC") return "disk";
  return /allocation failed/i.test(error?.message) ? "memory" : "error";
};
const fail = (error) => {
  try {
    const place = /(answer|tests)\.js:\d+/.exec(error?.stack)?.[0];
    finish(causeOf(error), `${place ? `${place}: ` : ""}${error}`);
  } finally {
    finish("error", "It threw what cannot be shown.");
  }
};

class Guard extends Peer {
  ticking = false;

  ask(operation, ...given) {
    if (!this.depth) {
      let weight = 0;
      for (const { state } of this.shared.values()) weight += 10 + state.length;
      if (weight > SHARED_WEIGHT) {
        super.ask("forget");
        this.forget();
      }
    }
    if (!this.ticking) soon(() => this.tick());
    this.ticking = true;
    return super.ask(operation, ...given);
  }

  // Goes on while the answer has work or owes a result, so the tests cannot end before either.
  tick() {
    const [busy] = this.ask("tick");
    if (busy || this.unsettled.size) return later(() => this.tick(), 2);
    // What the tick has settled runs first, and may call the answer again.
    this.ticking = false;
  }

  operate(operation, target, key, ...rest) {
    if (operation === "crash") fail(target);
    if (operation === "settle") return super.operate(operation, target, key, ...rest);
    const keyed = operation === "get" || operation === "set" || operation === "delete";
    if (!this.lentNumbers.has(target) || (keyed && !["string", "symbol"].includes(typeof key))) {
      throw new TypeError("The tests did not pass this in.");
    }
    if (keyed && (NEVER_READ.includes(key) || key === "__proto__")) return [];
    if (keyed && operation !== "get" && [target, target[key]].some((v) => typeof v === "function")) {
      return [false];
    }
    try {
      return super.operate(operation, target, key, ...rest);
    } catch (error) {
      // The answer could catch it.
      if (error?.code === "ERR_ASSERTION") fail(error);
      throw error;
    }
  }

  prototypeOf(value) {
    let prototype = value;
    do prototype = Object.getPrototypeOf(prototype);
    while (prototype && !PROTOTYPE_NAMES.has(prototype));
    return PROTOTYPE_NAMES.get(prototype) ?? null;
  }

  receiver(self) {
    return self === scope ? undefined : super.receiver(self);
  }

  encoded(value) {
    const own = typeof value === "function" && !this.borrowed.has(value);
    const compiles = own && Object.getPrototypeOf(value) === Function;
    if (compiles || NEVER_LENT.includes(value) || PROTOTYPE_NAMES.has(value)) return ["undefined"];
    if (types.isNativeError(value) && value.code === "ERR_ASSERTION") fail(value);
    return super.encoded(value);
  }

  lost(error) {
    if (error) fail(error);
    finish("exited", "The answer's process ended.");
  }
}

// A name is the tests' own, else a built-in unless it was asked for, else the answer's.
const guard = new Guard(replies, toAnswer, 0);
const functions = new Map();
const ofAnswer = (name) => {
  const found = functions.get(name) ?? (typeof name === "string" ? guard.ask("name", name) : []);
  if (typeof found[0] === "function") functions.set(name, found);
  return found;
};
const lookUp = (name) => {
  if (job.names.includes(name)) return ofAnswer(name);
  if (RUNNER.includes(name)) return [require("node:test")[name]];
  return name in globalThis || typeof name !== "string" ? [] : ofAnswer(name);
};
const scope = new Proxy({}, { has: (_, n) => lookUp(n).length > 0, get: (_, n) => lookUp(n)[0] });
// Never a file, since the answer can write to /tmp.
const load = (name) => {
  if (require("node:module").isBuiltin(name)) return require(name);
  if (!name.startsWith(".")) throw new Error(`Cannot find module '${name}'`);
  return guard.ask("exports")[0] ?? new Proxy({}, { get: (_, key) => ofAnswer(key)[0] });
};
// It fails where it would only print.
const strictConsole = { ...console, assert: (value, ...why) => assert.ok(value, why.join(" ")) };

let tests;
try {
  const body = `{${job.given}{${job.tests}\n;${job.calls}}}`;
  const source = `(scope) => {with (scope) return async (assert, console, require) => ${body}}`;
  const lineOffset = 1 - job.given.split("\n").length;
  tests = new vm.Script(source, { filename: "tests.js", lineOffset }).runInThisContext()(scope);
} catch (error) {
  finish("broken", error);
}

// The answer gets its two pipes. In the place of each of the tests' own, it finds the output.
const stdio = ["ignore", 1, 2];
for (const own of [report, toAnswer, replies]) stdio[own] = 2;
for (const its of [requests, toTests]) stdio[its] = its;
const child = require("node:child_process").spawn(
  process.execPath,
  ["--v8-pool-size=1", "-e", job.harness, requests, toTests],
  { stdio: Array.from(stdio, (each) => each ?? "ignore") },
);
if (!child.pid) process.reallyExit(1);
child.unref();
[requests, toTests].forEach((each) => closeSync(each));
say("started");

for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
let [through, drained] = [false, false];
process.on("uncaughtException", fail);
// Only once nothing is pending, since a timer may still hold an assertion.
process.on("beforeExit", () => (drained = true));
process.on("exit", () => through && drained && say("passed"));
(async () => {
  const [fault] = guard.ask("load", job.code, job.entry_point, job.folder);
  if (fault) finish("syntax", fault);
  await tests(assert, strictConsole, load);
  through = true;
})().catch(fail);
