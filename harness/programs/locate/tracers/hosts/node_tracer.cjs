// Loaded before a program that node_instrument.cjs has prepared. Reports its variables as
// tracers.h describes.
'use strict';

const EventEmitter = require('events');
const { openSync, writeSync } = require('fs');
const Module = require('module');
const { isMap, isProxy, isSet, isTypedArray } = require('util').types;

const [MOST_LINES, MOST_ITEMS, FIRST_OFFSET] =
  process.env.SHARKCHECK_TRACE_LIMITS.split(' ').map(Number);
const INDICES = Array.from({ length: MOST_ITEMS }, (_, index) => String(index));

const file = openSync(process.env.SHARKCHECK_TRACE, 'w');
const known = new WeakMap();
const frames = [];
const nodesGlobals = new Set(Object.keys(global));
let buffered = '';
let objects = 0;
let visit = 0;
let lines = 0;

function flush() {
  writeSync(file, buffered);
  buffered = '';
}

function send(event) {
  buffered += `${event}\n`;
}

const unreadTypes = new Set();
function unread(type) {
  if (!unreadTypes.has(type)) send(`U ${type}`);
  unreadTypes.add(type);
}

const splits = new Map([['', []]]);
function split(names) {
  if (!splits.has(names)) splits.set(names, names.split(' '));
  return splits.get(names);
}

// Reading a value must run none of the program's getters, traps or methods.
const { __lookupGetter__: getterOf } = Object.prototype;
const typedLength = getterOf.call(Int8Array.prototype, 'length');
const dataOf = (object, key) => (getterOf.call(object, key) ? undefined : object[key]);
const hasProxy = (value) =>
  value !== null && (isProxy(value) || hasProxy(Object.getPrototypeOf(value)));

function itemsOf(sequence) {
  const isTyped = isTypedArray(sequence);
  const count = Math.min(isTyped ? typedLength.call(sequence) : sequence.length, MOST_ITEMS);
  const items = [];
  for (let at = 0; at < count; at++) items.push(isTyped ? sequence[at] : dataOf(sequence, at));
  return items;
}

const isSequence = (value) => Array.isArray(value) || isTypedArray(value);

/** Whether it is the program's data, and not a module or a stream. */
function isShown(value) {
  if (hasProxy(value)) return unread('Proxy');
  if (value instanceof EventEmitter || value === global || Buffer.isBuffer(value)) return false;
  if (isSequence(value)) return true;
  const properties = Object.values(Object.getOwnPropertyDescriptors(value));
  if (properties.every(({ get }) => !get)) return true;
  return value !== require('fs') && unread('object with a getter');
}

/** A whole number, a Traced, or undefined. `before` is what the slot held. */
function slotFor(value, before) {
  if (typeof value === 'string') return /^\d{1,3}$/.test(value) ? Number(value) : unread('string');
  if (typeof value !== 'object') {
    const number = typeof value === 'boolean' || typeof value === 'bigint' ? Number(value) : value;
    return Number.isSafeInteger(number) ? number : undefined;
  }
  if (value === null) return undefined;
  if (typeof before === 'object' && before.value === value) return before;
  if (!known.has(value)) {
    known.set(value, isShown(value) ? new Traced(value) : undefined);
    if (known.get(value)) send(`O ${known.get(value).id}`);
  }
  const traced = known.get(value);
  if (traced) traced.read();
  return traced;
}

function spell(slot) {
  if (slot === undefined) return '_';
  return typeof slot === 'object' ? `@${slot.id}` : slot;
}

/** An array, map, object or frame, as it was last reported. */
class Traced {
  constructor(value) {
    this.id = objects++;
    this.value = value;
    /** There may be more keys than slots. */
    this.keys = INDICES;
    this.slots = [];
    this.visit = -1;
  }

  report(key, slot, before) {
    if (slot !== before && /^\S{1,40}$/.test(key)) send(`S ${this.id} ${key} ${spell(slot)}`);
  }

  /** Puts the slots in the order of `keys`. */
  rearrange(keys) {
    const moved = new Map(this.slots.map((slot, at) => [this.keys[at], slot]));
    this.slots = keys.map((key) => moved.get(key));
    for (const key of keys) moved.delete(key);
    for (const [key, slot] of moved) this.report(key, undefined, slot);
  }

  update(keys, values) {
    const old = this.keys;
    if (keys !== old && (keys.length !== old.length || keys.some((key, at) => key !== old[at]))) {
      this.rearrange(keys);
    }
    this.keys = keys;
    const { slots } = this;
    const count = Math.min(values.length, this.value ? MOST_ITEMS : keys.length);
    for (let at = 0; at < count; at++) {
      const before = slots[at];
      slots[at] = slotFor(values[at], before);
      this.report(keys[at], slots[at], before);
    }
    while (slots.length > count) this.report(keys[slots.length - 1], undefined, slots.pop());
  }

  readVariable(name) {
    const slot = this.slots[this.keys.indexOf(name)];
    if (typeof slot === 'object') slot.read();
  }

  read() {
    if (this.visit === visit) return;
    this.visit = visit;
    const { value } = this;
    if (isSequence(value)) {
      this.update(INDICES, itemsOf(value));
    } else if (isMap(value) || isSet(value)) {
      const entries = new Map();
      for (const [key, item] of (isMap(value) ? Map : Set).prototype.entries.call(value)) {
        if (entries.size === MOST_ITEMS) break;
        if (Object(key) !== key) entries.set(String(key), isSet(value) ? 1 : item);
      }
      this.update([...entries.keys()], [...entries.values()]);
    } else {
      const keys = Object.keys(value);
      this.update(keys, keys.map((key) => dataOf(value, key)));
    }
    for (const slot of this.slots) if (typeof slot === 'object') slot.read();
  }
}

const globals = new Traced();
/** The outermost frame of each file. */
const modules = [];
const owners = new Map();

/** One call of a function. `outer` is the call in which the function was made. */
class Frame {
  constructor(name, outer, mentioned) {
    this.name = name;
    this.outer = outer;
    this.mentioned = mentioned;
    this.names = [];
    this.values = () => [];
    /** The variables through which the present line can write, and its last call's result. */
    this.touched = [];
    this.result = undefined;
  }

  setVariables(names, values) {
    this.names = split(names);
    this.values = values;
  }

  readValues() {
    try {
      return this.values();
    } catch (error) {
      return this.names.map(() => undefined); // `this` before super() has made it.
    }
  }

  /** Its own variables, and those of the functions around it that it mentions. */
  updateVariables() {
    let { names } = this;
    const values = this.readValues();
    for (let { outer } = this; outer.outer; { outer } = outer) {
      const outerValues = outer.readValues();
      for (const [at, name] of outer.names.entries()) {
        if (!this.mentioned.includes(name) || names.includes(name)) continue;
        names = [...names, name];
        values.push(outerValues[at]);
      }
    }
    this.variables.update(names, values);
  }

  enter(line) {
    this.variables = new Traced();
    frames.push(this);
    send(`C ${this.variables.id} ${this.name}`);
    startLine(line);
  }

  /** An exception, a yield or an await leaves a frame without a return, and may come back to it. */
  makeInnermost(line) {
    if (frames[frames.length - 1] === this) return;
    if (!frames.includes(this)) return this.enter(line);
    for (; frames[frames.length - 1] !== this; frames.pop()) send('R _');
  }

  call(name, line, mentioned, names, values) {
    reportChanges();
    const frame = new Frame(name, this, split(mentioned));
    frame.setVariables(names, values);
    frame.enter(line);
    frame.updateVariables();
    return frame;
  }

  line(line, touched, names, values) {
    this.makeInnermost(line);
    this.setVariables(names, values);
    reportChanges();
    this.lastLine = line;
    this.touched = split(touched);
    this.result = undefined;
    startLine(line);
  }

  leave(result) {
    this.makeInnermost(this.lastLine);
    reportChanges();
    const slot = slotFor(result);
    send(`R ${spell(slot)}`);
    flush();
    frames.pop();
    if (typeof slot === 'object' && frames.length > 0) frames[frames.length - 1].result = slot;
    return result;
  }

  /** The program's last line has run. Its callbacks may yet use its variables. */
  finish(names, values) {
    this.setVariables(names, values);
    this.leave();
  }
}

/** Of all that the innermost frame can have written to. */
function reportChanges() {
  const frame = frames[frames.length - 1];
  if (frame === undefined) return;
  if (frame.touched.length > 0) {
    visit++;
    for (const name of frame.touched) {
      (frame.variables.keys.includes(name) ? frame.variables : globals).readVariable(name);
    }
    if (frame.result) frame.result.read();
  }
  updateGlobals();
  if (frame.outer) frame.updateVariables();
}

/** A name is its first module's. Another's variable of that name gets a prime. */
function updateGlobals() {
  const merged = new Map();
  const values = modules.map((frame) => frame.readValues());
  modules.forEach((frame, index) => {
    frame.names.forEach((name, at) => {
      if (!owners.has(name)) owners.set(name, index);
      const owner = owners.get(name);
      const isSame =
        owner === index ||
        Object.is(values[owner][modules[owner].names.indexOf(name)], values[index][at]);
      merged.set(isSame ? name : name + "'".repeat(index + 1), values[index][at]);
    });
  });
  for (const name of Object.keys(global)) {
    if (!nodesGlobals.has(name) && !merged.has(name)) merged.set(name, dataOf(global, name));
  }
  globals.update([...merged.keys()], [...merged.values()]);
}

function startLine(line) {
  send(`L ${line}`);
  if (++lines === MOST_LINES) send('T');
  flush();
  if (lines === MOST_LINES) process.reallyExit(0);
}

function describe(error) {
  if (Object(error) !== error) return String(error);
  const parts = hasProxy(error) ? [] : [dataOf(error, 'name'), dataOf(error, 'message')];
  return parts.filter((part) => typeof part === 'string').join(': ') || 'an object is thrown';
}

// The program's own modules are prepared as they are loaded.
let nextOffset = FIRST_OFFSET;
const compile = Module.prototype._compile;
Module.prototype._compile = function (text, path, ...rest) {
  if (modules.length > 0 && this.parent !== module && !path.includes('/node_modules/')) {
    const offset = nextOffset;
    send(`F ${offset} ${path}`);
    nextOffset += text.split(/\r\n?|\n/).length + 1;
    text = require('./node_instrument.cjs')(text, path, offset);
  }
  return compile.call(this, text, path, ...rest);
};

Object.defineProperty(global, '$sharkcheck', {
  value: () => modules[modules.push(new Frame('<module>')) - 1],
});
process.on('uncaughtExceptionMonitor', (error) => {
  reportChanges();
  send(`X ${describe(error).replace(/\s+/g, ' ')}`);
  flush();
});
