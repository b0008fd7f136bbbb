// The answer's process. It holds neither the tests nor the pipe that their result goes through.
// Its timers and promises advance only while the tests wait for a `tick`.
const leave = process.reallyExit.bind(process);
const nextTurn = setImmediate;

class Answer extends Peer {
  operate(operation, ...given) {
    if (operation === "load") return this.load(...given);
    if (operation === "name") return this.named(...given);
    if (operation === "exports") return typeof module.exports === "function" ? [module.exports] : [];
    return operation === "forget" ? [] : super.operate(operation, ...given);
  }

  // Returns the syntax error, if there is one.
  load(code, entry, folder) {
    if (folder) globalThis.require = require("node:module").createRequire(`${folder}/answer.js`);
    let script;
    try {
      script = new vm.Script(code, { filename: "answer.js" });
    } catch (error) {
      return [`${error}`];
    }
    this.entry = entry;
    script.runInThisContext();
    return [];
  }

  named(name) {
    if (Object.hasOwn(Object(module.exports), name)) return [module.exports[name]];
    try {
      return [vm.runInThisContext(name)];
    } catch {
      return name === this.entry ? this.operate("exports") : [];
    }
  }

  lost(error) {
    if (error) writeSync(2, `Its result could not be passed on: ${error}\n`);
    leave(1);
  }
}

const answer = new Answer(...process.argv.splice(1).map(Number), 1);
// Output is written at once, so that a loop that prints meets the output limit.
for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
process.on("uncaughtException", (error) => answer.ask("crash", error));
(async () => {
  for (;;) {
    const [operation, given] = answer.receive();
    if (operation === "tick") {
      await new Promise((resolve) => nextTurn(resolve));
      answer.send("return", [process.getActiveResourcesInfo().some((kind) => kind !== "PipeWrap")]);
    } else {
      answer.serve(operation, given);
      if (operation === "forget") answer.forget();
    }
  }
})();
