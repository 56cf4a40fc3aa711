// The warm host of a JavaScript program: a fresh vm context for each board. It speaks the protocol
// of protocol.h. Usage: node_host.cjs PROGRAM [fast|probed]
// The last word is for a copy that only gives leads. It keeps one context, and so stays compiled.
'use strict';

const fs = require('fs');
const vm = require('vm');
const { EXITED, World } = require('./node_world.cjs');

const [EXCHANGE_FILE, ORDER_PIPE, ANSWER_PIPE] = [3, 4, 5];
const [BOARD_BYTES, KEPT_OUTPUT, MOST_BOARDS] = [71, 124, 4096];
const [DONE_AT, BOARDS_AT] = [4, 64];
const OUTPUTS_AT = BOARDS_AT + MOST_BOARDS * BOARD_BYTES;

const [filename, copyKind] = process.argv.slice(2);
const probe = copyKind === 'probed' ? require('./node_probe.cjs') : null;
const source = fs.readFileSync(filename, 'utf8').replace(/^#!/, '//');
const moduleFunction = `(function (exports, require, module, __filename, __dirname) {${
  probe ? probe.instrument(source) : source}\n})`;

function refuse(what) {
  fs.writeSync(ANSWER_PIPE, `the program uses ${what}`);
  process.exit(1);
}

// A context lacks Node's own globals. Those that the program names are lent to it if they keep no
// state, and otherwise trip when touched, so that it cannot quietly take another path.
const LENT = new Set(['Buffer', 'structuredClone', 'TextDecoder', 'TextEncoder', 'performance']);
const builtIn = new Set(vm.runInNewContext('Object.getOwnPropertyNames(globalThis)'));
const words = new Set(source.match(/\w+/g));
const named = Object.getOwnPropertyNames(globalThis).filter(
  (name) => words.has(name) && !builtIn.has(name) && name !== 'process',
);

function newContext(world) {
  const globals = world.globals();
  for (const name of named) {
    const get = () => (LENT.has(name) ? globalThis[name] : refuse(name));
    Object.defineProperty(globals, name, { get, configurable: true });
  }
  return vm.createContext(globals);
}

/** Returns what gives the program's module function, in a new context for each world. */
function strictLoader() {
  const script = new vm.Script(moduleFunction, { filename });
  return (world) => script.runInContext(newContext(world));
}

/** The same in one context. Its globals are slow to reach, so they become constants. */
function copyLoader() {
  const context = Object.assign(newContext({ globals: () => ({}) }), probe?.probes);
  const constants = [...builtIn, ...Object.keys(context)].filter(
    (name) => /^[A-Z$]|^parse/.test(name) && moduleFunction.includes(name),
  );
  const load = vm.runInContext(
    `{ const { ${constants} } = globalThis; ({ console, process }) => ${moduleFunction} }`,
    context,
  );
  return (world) => load(world.globals());
}

const load = copyKind ? copyLoader() : strictLoader();

function onThrow(thrown) {
  if (thrown !== EXITED) process.exit(1);
}

const nextTurn = () => new Promise(setImmediate);

async function runBoard(board) {
  const world = new World(board, filename, refuse);
  const moduleArguments = world.moduleArguments();
  try {
    load(world).apply(moduleArguments[0], moduleArguments);
  } catch (thrown) {
    onThrow(thrown);
  }
  // With no timers, all that can be pending is a read of the input and what follows from it.
  for (let turn = 0; turn < 3 || world.pendingReads > 0; turn++) await nextTurn();
  if (!world.succeeded()) process.exit(1);
  probe?.endBoard();
  return Buffer.from(world.output);
}

function readExchange(at, size) {
  const bytes = Buffer.alloc(size);
  fs.readSync(EXCHANGE_FILE, bytes, 0, size, at);
  return bytes;
}

async function runBatch() {
  const count = readExchange(0, 4).readUInt32LE();
  const slot = Buffer.alloc(4 + KEPT_OUTPUT);
  for (let index = 0; index < count; index++) {
    const output = await runBoard(readExchange(BOARDS_AT + index * BOARD_BYTES, BOARD_BYTES));
    slot.writeUInt32LE(output.length);
    output.subarray(-KEPT_OUTPUT).copy(slot, 4);
    fs.writeSync(EXCHANGE_FILE, slot, 0, slot.length, OUTPUTS_AT + index * slot.length);
    slot.writeUInt32LE(index + 1);
    fs.writeSync(EXCHANGE_FILE, slot, 0, 4, DONE_AT);
  }
}

async function main() {
  process.on('uncaughtException', onThrow);
  process.on('unhandledRejection', onThrow);
  while (fs.writeSync(ANSWER_PIPE, '.') && fs.readSync(ORDER_PIPE, Buffer.alloc(1))) {
    await runBatch();
  }
}

main();
