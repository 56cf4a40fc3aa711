// Screens the candidates of a JavaScript program, as screen.h describes.
// Usage: screen_javascript.cjs CANDIDATES EDITED_FILE MAIN_FILE [MODULE_FILE...]
'use strict';

const fs = require('fs');
const { createRequire } = require('module');
const vm = require('vm');
const { EXITED, World } = require('./node_world.cjs');

const STEPS_A_BITE = 20000;
const COUNTS_AS_MISSES = { '+': 0, '-': 1, '!': 4 };
const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
const [CANDIDATES, EDITED_FILE, ...FILES] = process.argv.slice(2);
/** The program's own files, compiled, by their paths. */
const compiled = new Map();

let hasThrown = false;
function onThrow(thrown) {
  if (thrown !== EXITED) hasThrown = true;
}

function refuse(what) {
  throw new Error(what);
}

/** A function cannot import, so an ES module's imports of Node's own modules become require(). */
function asScript(text) {
  const toRequire = (_all, names, from) =>
    `const ${names.replace(/\*\s*as/, '').replace(/\bas\b/g, ':')} = require(${from})`;
  return text.replace(/^#!/, '//').replace(/^import\b([^'"]+)\bfrom\s*(['"].*?['"])/gm, toRequire);
}

function compile(file, text) {
  const body = `return function (${PARAMETERS}) {${asScript(text)}\n}`;
  compiled.set(file, vm.compileFunction(body, ['console', 'process', 'sharkcheck']));
}

/** Runs one of the program's files, unless `modules` has it already, and gives its exports. */
function load(file, world, globals, modules) {
  if (modules.has(file)) return modules.get(file).exports;
  const [exports, requireOfNode, module, ...names] = world.moduleArguments();
  modules.set(file, module);
  const requireAny = (name) =>
    name.startsWith('.')
      ? load(createRequire(file).resolve(name), world, globals, modules)
      : requireOfNode(name);
  requireAny.main = modules.get(FILES[0]);
  compiled.get(file)(...globals)(exports, requireAny, module, ...names);
  return module.exports;
}

async function mark([answer, bites, ...board]) {
  const world = new World(Buffer.from(board.join(' ').replace(/,/g, '\n')), 'candidate', refuse);
  const { console, process } = world.globals();
  // The program counts it down in every loop and branch, and throws once it is negative.
  const screen = { fuel: STEPS_A_BITE * (Number(bites) + 1) };
  hasThrown = false;
  try {
    load(FILES[0], world, [console, process, screen], new Map());
  } catch (thrown) {
    onThrow(thrown);
  }
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
  if (screen.fuel < 0) return '!';
  return !hasThrown && world.output.trim().split(/\s/).pop() === answer ? '+' : '-';
}

async function marksOf(text, boards, missesAllowed) {
  try {
    compile(EDITED_FILE, text);
  } catch (_syntaxError) {
    return '';
  }
  let marks = '';
  for (let left = missesAllowed; left > 0 && marks.length < boards.length; ) {
    marks += await mark(boards[marks.length]);
    left -= COUNTS_AS_MISSES[marks[marks.length - 1]];
  }
  return marks;
}

async function main() {
  process.on('uncaughtException', onThrow);
  process.on('unhandledRejection', onThrow);
  for (const file of FILES) compile(file, fs.readFileSync(file, 'utf8'));
  const texts = fs.readFileSync(CANDIDATES, 'utf8').split('\0');
  const [missesAllowed, picks, ...lines] = fs.readFileSync(0, 'utf8').trim().split('\n');
  const boards = lines.map((line) => line.split(' '));
  for (const pick of picks.split(' ')) {
    fs.writeSync(1, `=${await marksOf(texts[pick], boards, Number(missesAllowed))}\n`);
  }
  process.exit(0);
}

main();
