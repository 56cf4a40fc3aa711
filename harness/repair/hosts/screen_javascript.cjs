// Screens the candidates of a JavaScript program, as screen.h describes.
// Usage: screen_javascript.cjs CANDIDATES
'use strict';

const fs = require('fs');
const vm = require('vm');
const { EXITED, World } = require('./node_world.cjs');

const STEPS_A_BITE = 20000;
const COUNTS_AS_MISSES = { '+': 0, '-': 1, '!': 4 };
const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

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

async function mark(program, [answer, bites, ...board]) {
  const world = new World(Buffer.from(board.join(' ').replace(/,/g, '\n')), 'candidate', refuse);
  const { console, process } = world.globals();
  // The program counts it down in every loop and branch, and throws once it is negative.
  const screen = { fuel: STEPS_A_BITE * (Number(bites) + 1) };
  hasThrown = false;
  try {
    program(console, process, screen)(...world.moduleArguments());
  } catch (thrown) {
    onThrow(thrown);
  }
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
  if (screen.fuel < 0) return '!';
  return !hasThrown && world.output.trim().split(/\s/).pop() === answer ? '+' : '-';
}

async function marksOf(text, boards, missesAllowed) {
  let program;
  try {
    const body = `return function (${PARAMETERS}) {${asScript(text)}\n}`;
    program = vm.compileFunction(body, ['console', 'process', 'sharkcheck']);
  } catch (_syntaxError) {
    return '';
  }
  let marks = '';
  for (let left = missesAllowed; left > 0 && marks.length < boards.length; ) {
    marks += await mark(program, boards[marks.length]);
    left -= COUNTS_AS_MISSES[marks[marks.length - 1]];
  }
  return marks;
}

async function main() {
  process.on('uncaughtException', onThrow);
  process.on('unhandledRejection', onThrow);
  const texts = fs.readFileSync(process.argv[2], 'utf8').split('\0');
  const [missesAllowed, picks, ...lines] = fs.readFileSync(0, 'utf8').trim().split('\n');
  const boards = lines.map((line) => line.split(' '));
  for (const pick of picks.split(' ')) {
    fs.writeSync(1, `=${await marksOf(texts[pick], boards, Number(missesAllowed))}\n`);
  }
  process.exit(0);
}

main();
