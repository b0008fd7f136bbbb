// One end of the pipes between the tests and the answer. They take turns, a line of JSON each.
// A message holds what it says, and the contents of each array or object that is new or has
// changed, so a function that alters its argument behaves as it would in one process.
// Functions and instances stay where they are, and the other side gets a proxy.
const { readSync, writeSync, readFileSync, closeSync } = require("node:fs");
const { types } = require("node:util");
const vm = require("node:vm");

const ERRORS = [Error, TypeError, RangeError, SyntaxError, ReferenceError, URIError, AggregateError];
const PROTOTYPES = new Map(
  [Object, Function, Array, Map, Set, ...ERRORS].map((kind) => [kind.name, kind.prototype]),
);
const PROTOTYPE_NAMES = new Map([...PROTOTYPES].map(([name, prototype]) => [prototype, name]));
const define = (object, key, value, enumerable = true) =>
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
const inPairs = (items, use) => items.forEach((item, n) => n % 2 || use(item, items[n + 1]));

const record = (prototype) => ({
  prototype,
  make: () => Object.create(prototype),
  items: (object) => Object.entries(object).flat(),
  fill(object, items) {
    for (const key of Object.keys(object)) delete object[key];
    inPairs(items, (key, value) => define(object, key, value));
  },
});
const typed = (kind) => ({
  prototype: kind.prototype,
  make: (length) => (kind === Buffer ? Buffer.alloc(length) : new kind(length)),
  items: (array) => Array.from(array),
  fill: (array, items) => array.set(items),
});
const CONTAINERS = [
  record(Object.prototype),
  record(null),
  {
    prototype: Array.prototype,
    make: () => [],
    items: (array) => Array.from(array),
    fill: (array, items) => ((array.length = 0), items.forEach((item) => array.push(item))),
  },
  {
    prototype: Map.prototype,
    make: () => new Map(),
    items: (map) => [...map].flat(),
    fill: (map, items) => (map.clear(), inPairs(items, (key, value) => map.set(key, value))),
  },
  {
    prototype: Set.prototype,
    make: () => new Set(),
    items: (set) => [...set],
    fill: (set, items) => (set.clear(), items.forEach((item) => set.add(item))),
  },
  {
    prototype: Date.prototype,
    make: () => new Date(0),
    items: (date) => [date.getTime()],
    fill: (date, [time]) => date.setTime(time),
  },
  ...[Buffer, Uint8Array, Uint16Array, Uint32Array, Int8Array, Int16Array, Int32Array].map(typed),
  ...[Uint8ClampedArray, Float32Array, Float64Array].map(typed),
  // What a regular expression matched. It comes last, and has no prototype of its own.
  {
    make: () => [],
    items: (match) => [match.index, match.input, match.groups, ...match],
    fill(match, [index, input, groups, ...items]) {
      match.splice(0, Infinity, ...items);
      Object.assign(match, { index, input, groups });
    },
  },
];
const stateOf = (value, kind) => [Object.isFrozen(value), ...CONTAINERS[kind].items(value)];

// An object with methods or accessors has behaviour, so it is not copied.
const kindOf = (value) => {
  if (typeof value === "function" || types.isProxy(value)) return -1;
  if (Array.isArray(value) && Object.hasOwn(value, "input")) return CONTAINERS.length - 1;
  const prototype = Object.getPrototypeOf(value);
  const kind = CONTAINERS.findIndex((each) => each.prototype === prototype);
  if (kind !== 0 && kind !== 1) return kind;
  const isData = (key) => {
    const found = Object.getOwnPropertyDescriptor(value, key);
    const plain = "value" in found && typeof found.value !== "function";
    return plain && found.enumerable && typeof key === "string";
  };
  return Reflect.ownKeys(value).every(isData) ? kind : -1;
};

class Peer {
  // Containers that both sides hold, each with its state as last sent or received.
  shared = new Map();
  numbers = new Map();
  // Own objects by number, and the stand-ins for the other side's.
  lent = [];
  lentNumbers = new Map();
  standIns = new Map();
  borrowed = new Map();
  // The other side's promises that have not settled.
  unsettled = new Map();
  depth = 0;
  buffer = Buffer.allocUnsafe(65536);

  constructor(reading, writing, parity) {
    Object.assign(this, { reading, writing, parity });
  }

  // Serves the other side's requests until its reply comes.
  ask(operation, ...given) {
    this.depth += 1;
    try {
      this.send(operation, given);
      for (;;) {
        const [kind, values] = this.receive();
        if (kind === "return") return values;
        if (kind === "throw") throw values[0];
        this.serve(kind, values);
      }
    } finally {
      this.depth -= 1;
    }
  }

  serve(operation, given) {
    let reply;
    try {
      reply = ["return", this.operate(operation, ...given)];
    } catch (error) {
      reply = ["throw", [error]];
    }
    this.send(...reply);
  }

  // Returns a list of values, which is empty for a property that is not there.
  operate(operation, target, key, ...rest) {
    if (operation === "apply") return [Reflect.apply(target, key, rest)];
    if (operation === "construct") return [Reflect.construct(target, rest)];
    if (operation === "set") return [Reflect.set(target, key, rest[0])];
    if (operation === "delete") return [Reflect.deleteProperty(target, key)];
    if (operation === "has") return [Reflect.has(target, key)];
    if (operation === "keys") return Reflect.ownKeys(target);
    if (operation === "prototype") return [this.prototypeOf(target)];
    if (operation === "enumerable") {
      const found = Reflect.getOwnPropertyDescriptor(target, key);
      return found ? [found.enumerable] : [];
    }
    if (operation === "settle") {
      this.unsettled.get(target)[key ? 0 : 1](rest[0]);
      return [this.unsettled.delete(target)];
    }
    if (operation !== "get") throw new TypeError(`There is no operation ${operation}.`);
    // What every object or function inherits, the other side takes from its own prototypes.
    const inherited = (owner) => owner === Object.prototype || owner === Function.prototype;
    let owner = target;
    while (owner && !Object.hasOwn(owner, key)) owner = Object.getPrototypeOf(owner);
    return inherited(owner) || (!owner && !types.isProxy(target)) ? [] : [target[key]];
  }

  prototypeOf(value) {
    const prototype = Object.getPrototypeOf(value);
    return PROTOTYPE_NAMES.get(prototype) ?? prototype;
  }

  forget() {
    this.shared.clear();
    this.numbers.clear();
  }

  send(operation, given) {
    try {
      const [said, changes] = [given.map((value) => this.encoded(value)), []];
      // A Map's iteration reaches the containers that are added on the way.
      for (const [number, entry] of this.shared) {
        const [before, now] = [entry.state, stateOf(entry.value, entry.kind)];
        if (now.length === before?.length && now.every((v, n) => Object.is(v, before[n]))) continue;
        entry.state = now;
        changes.push([number, now.map((item) => this.encoded(item))]);
      }
      const line = Buffer.from(`${JSON.stringify([operation, said, changes])}\n`);
      for (let sent = 0; sent < line.length; ) sent += writeSync(this.writing, line, sent);
    } catch (error) {
      this.lost(error?.code === "EPIPE" ? undefined : error);
    }
  }

  receive() {
    try {
      let line = "";
      for (let size = 0; !size || this.buffer[size - 1] !== 10; ) {
        if (!(size = readSync(this.reading, this.buffer))) this.lost();
        line += this.buffer.latin1Slice(0, size);
      }
      const [operation, said, changes] = JSON.parse(Buffer.from(line, "latin1").toString());
      const given = said.map((value) => this.decoded(value));
      for (const [number, state] of changes) {
        const [frozen, ...items] = state.map((item) => this.decoded(item));
        const entry = this.shared.get(number);
        CONTAINERS[entry.kind].fill(entry.value, items);
        if (frozen && !ArrayBuffer.isView(entry.value)) Object.freeze(entry.value);
        entry.state = stateOf(entry.value, entry.kind);
      }
      return [operation, given];
    } catch (error) {
      this.lost(error);
    }
  }

  encoded(value) {
    const type = typeof value;
    if (value === null || type === "string" || type === "boolean") return value;
    if (type === "number") {
      if (Object.is(value, -0)) return ["number", "-0"];
      return Number.isFinite(value) ? value : ["number", `${value}`];
    }
    if (type === "undefined" || type === "bigint") return [type, `${value}`];
    if (this.borrowed.has(value)) return ["yours", this.borrowed.get(value)];
    if (type === "symbol") {
      const name = value.description?.replace("Symbol.", "");
      if (Symbol[name] === value) return ["well-known", name];
      return ["symbol", this.lend(value), value.description];
    }
    if (types.isRegExp(value)) return ["pattern", value.source, value.flags];
    const kind = this.shared.get(this.numbers.get(value))?.kind ?? kindOf(value);
    if (kind >= 0) {
      if (!this.numbers.has(value)) this.share(2 * this.shared.size + this.parity, value, kind);
      return ["shared", this.numbers.get(value), kind, types.isTypedArray(value) ? value.length : 0];
    }
    const known = this.lentNumbers.has(value);
    const number = this.lend(value);
    if (types.isPromise(value)) {
      const settle = (kept) => (result) => this.ask("settle", number, kept, result);
      if (!known) value.then(settle(true), settle(false));
      return ["promise", number];
    }
    if (!types.isNativeError(value)) return [type, number];
    const keys = known ? [] : new Set(["name", "message", ...Object.getOwnPropertyNames(value)]);
    const shown = (key) => Object.prototype.propertyIsEnumerable.call(value, key);
    const own = [...keys].map((key) => [key, this.encoded(value[key]), shown(key)]);
    return ["error", number, this.encoded(this.prototypeOf(value)), own];
  }

  lend(value) {
    if (!this.lentNumbers.has(value)) this.lentNumbers.set(value, this.lent.push(value) - 1);
    return this.lentNumbers.get(value);
  }

  share(number, value, kind, state) {
    this.numbers.set(value, number);
    this.shared.set(number, { value, kind, state });
  }

  decoded(said) {
    if (said === null || typeof said !== "object") return said;
    const [tag, first, second, third] = said;
    if (tag === "undefined") return undefined;
    if (tag === "number") return Number(first);
    if (tag === "bigint") return BigInt(first);
    if (tag === "pattern") return new RegExp(first, second);
    if (tag === "well-known" && typeof Symbol[first] === "symbol") return Symbol[first];
    if (!Number.isInteger(first)) throw new TypeError("This is no reference.");
    if (tag === "yours") return this.lent[first];
    if (tag === "shared") {
      if (!this.shared.has(first)) {
        const value = CONTAINERS[+second].make(+third);
        this.share(first, value, +second, stateOf(value, +second));
      }
      return this.shared.get(first).value;
    }
    if (!this.standIns.has(first)) {
      const made = this.standIn(tag, first, second, third);
      this.standIns.set(first, made);
      this.borrowed.set(made, first);
    }
    return this.standIns.get(first);
  }

  standIn(tag, number, second, third) {
    const prototype = (sent) => (typeof sent === "string" ? PROTOTYPES.get(sent) : sent);
    if (tag === "symbol") return Symbol(second ?? undefined);
    if (tag === "promise") return new Promise((...ends) => this.unsettled.set(number, ends));
    if (tag === "error") {
      const error = new Error();
      for (const [key, value, shown] of third) define(error, key, this.decoded(value), shown);
      return Object.setPrototypeOf(error, prototype(this.decoded(second)));
    }
    const ask = (operation, ...given) => this.ask(operation, proxy, ...given);
    const get = (target, key) => {
      const found = key === Symbol.hasInstance ? [] : ask("get", key);
      return found.length ? found[0] : Reflect.get(Object.getPrototypeOf(target), key, proxy);
    };
    // A bound function can be constructed, and has no property that a proxy must agree with.
    const proxy = new Proxy(tag === "function" ? function () {}.bind() : {}, {
      get,
      apply: (_, self, given) => ask("apply", this.receiver(self), ...given)[0],
      construct: (_, given) => ask("construct", null, ...given)[0],
      set: (_, key, value) => ask("set", key, value)[0],
      deleteProperty: (_, key) => ask("delete", key)[0],
      has: (_, key) => ask("has", key)[0],
      ownKeys: () => ask("keys"),
      getPrototypeOf: () => prototype(ask("prototype")[0]),
      getOwnPropertyDescriptor(target, key) {
        const [enumerable] = ask("enumerable", key);
        if (enumerable === undefined) return undefined;
        return { value: get(target, key), enumerable, writable: true, configurable: true };
      },
    });
    return proxy;
  }

  receiver(self) {
    return self === globalThis ? undefined : self;
  }
}
