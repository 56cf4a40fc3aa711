// Makes a JavaScript program report its comparisons, as probe.h describes.
// Node must be started with --expose-internals, for its own copy of Acorn.
'use strict';

const fs = require('fs');

function load(internal, packaged) {
  try {
    return require(`internal/deps/acorn/${internal}`);
  } catch {
    return require(packaged); // Debian's Node keeps it in a package.
  }
}

const [PROBE_FILE, SITES, END_OF_BOARD, ENTRY_NUMBERS] = [6, 4096, -1, 7];
const [LOWEST, HIGHEST, NEAREST, LESS, EQUAL, GREATER] = [1, 2, 3, 4, 5, 6];
const COMPARISONS = new Set(['<', '<=', '>', '>=', '==', '!=', '===', '!==']);

/** An entry for each site, for the present board. */
const entries = new Float64Array(SITES * ENTRY_NUMBERS);
const gathered = new Float64Array(entries.length + ENTRY_NUMBERS);
let sites = 0;

function clear(at) {
  entries[at] = at / ENTRY_NUMBERS;
  entries[at + LOWEST] = entries[at + NEAREST] = Infinity;
  entries[at + HIGHEST] = -Infinity;
  entries[at + LESS] = entries[at + EQUAL] = entries[at + GREATER] = 0;
}

function note(at, difference) {
  if (difference < entries[at + LOWEST]) entries[at + LOWEST] = difference;
  if (difference > entries[at + HIGHEST]) entries[at + HIGHEST] = difference;
  if (Math.abs(difference) < entries[at + NEAREST]) entries[at + NEAREST] = Math.abs(difference);
  entries[at + (difference < 0 ? LESS : difference > 0 ? GREATER : EQUAL)]++;
}

/** What the instrumented program calls, by the names that it uses. Each returns its last value. */
const probes = {
  $$compare(at, first, second, outcome) {
    const areNumbers = typeof first === 'number' && typeof second === 'number';
    note(at, areNumbers ? first - second : +outcome);
    return outcome;
  },
  $$test(at, value) {
    note(at, value ? 1 : 0);
    return value;
  },
};

function endBoard() {
  let size = 0;
  for (let at = 0; at < Math.min(sites, SITES) * ENTRY_NUMBERS; at += ENTRY_NUMBERS) {
    if (entries[at + LOWEST] > entries[at + HIGHEST]) continue;
    for (let field = 0; field < ENTRY_NUMBERS; field++) gathered[size++] = entries[at + field];
    clear(at);
  }
  gathered[size] = END_OF_BOARD;
  size += ENTRY_NUMBERS;
  const count = new Float64Array(1);
  fs.readSync(PROBE_FILE, count, 0, 8, 0);
  fs.writeSync(PROBE_FILE, gathered, 0, 8 * size, 8 * (1 + count[0] * ENTRY_NUMBERS));
  count[0] += size / ENTRY_NUMBERS;
  fs.writeSync(PROBE_FILE, count, 0, 8, 0);
}

function newSite() {
  const at = (sites++ % SITES) * ENTRY_NUMBERS;
  clear(at);
  return at;
}

function childrenOf(node) {
  const children = Object.values(node).flat().filter((child) => typeof child?.type === 'string');
  return children.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** `source`, with its comparisons and tests sent through `probes`. */
function instrument(source) {
  let helpers = '';
  function textOf(node, isTest) {
    if (node.type === 'BinaryExpression' && COMPARISONS.has(node.operator)) {
      // A function for each site, so that V8 sees the types of that site alone.
      const name = `$$${sites}`;
      helpers += `function ${name}(a, b) {
        return $$compare(${newSite()}, a, b, a ${node.operator} b); }`;
      return ` ${name}(${textOf(node.left)}, ${textOf(node.right)})`;
    }
    const passesOn = isTest && (['&&', '||', '!'].includes(node.operator) ||
      node.type === 'ParenthesizedExpression');
    let [text, copied] = ['', node.start];
    for (const child of childrenOf(node)) {
      if (child.start < copied) continue; // A shorthand property is both key and value.
      const isItsTest = child === node.test && node.type !== 'SwitchCase';
      text += source.slice(copied, child.start) + textOf(child, passesOn || isItsTest);
      copied = child.end;
    }
    text += source.slice(copied, node.end);
    return isTest && !passesOn ? ` $$test(${newSite()}, (${text}))` : text;
  }
  const options = { ecmaVersion: 'latest', allowReturnOutsideFunction: true, preserveParens: true };
  return `${textOf(load('acorn/dist/acorn', 'acorn').parse(source, options))}\n;${helpers}`;
}

module.exports = { endBoard, instrument, probes };
