// Writes the syntax tree of a JavaScript program, as tree.h describes.
// Usage: node --expose-internals parse_javascript.cjs FILE TREE
'use strict';

const fs = require('fs');

/** Node's own copy knows all the syntax that this Node runs. */
function loadAcorn() {
  try {
    return require('internal/deps/acorn/acorn/dist/acorn');
  } catch (_absent) {
    return require('acorn'); // Debian's package node-acorn.
  }
}

const KINDS = {
  Program: 'block', BlockStatement: 'block', FunctionDeclaration: 'function',
  FunctionExpression: 'function', ArrowFunctionExpression: 'function', ClassDeclaration: 'record',
  VariableDeclaration: 'declaration', ExpressionStatement: 'statement', IfStatement: 'if',
  ForStatement: 'loop', ForOfStatement: 'loop', ForInStatement: 'loop', WhileStatement: 'loop',
  DoWhileStatement: 'loop', BreakStatement: 'break', ContinueStatement: 'continue',
  ReturnStatement: 'return', AssignmentExpression: 'assign', VariableDeclarator: 'assign',
  BinaryExpression: 'binary', LogicalExpression: 'binary', UnaryExpression: 'unary',
  UpdateExpression: 'unary', ConditionalExpression: 'choice', ParenthesizedExpression: 'group',
  Identifier: 'name', CallExpression: 'call', NewExpression: 'call', ArrayExpression: 'list',
  ArrayPattern: 'list',
};

const source = fs.readFileSync(process.argv[2], 'utf8');
const byteOffsets = [0];
for (const character of source) {
  const end = byteOffsets[byteOffsets.length - 1] + Buffer.byteLength(character);
  byteOffsets.push(...Array(character.length).fill(end));
}

function kindOf(node, declares) {
  if (node.type === 'MemberExpression') return node.computed ? 'index' : 'member';
  if (node.type === 'Identifier' && declares) return 'variable';
  if (node.type === 'Literal' && ['number', 'boolean'].includes(typeof node.value)) {
    return typeof node.value;
  }
  return KINDS[node.type] || 'other';
}

function roleOf(kind, field) {
  if (field === 'test') return 'test';
  if (kind === 'assign') return field === 'left' || field === 'id' ? 'target' : '';
  const isBranch = field === 'body' || field === 'consequent' || field === 'alternate';
  return isBranch && ['if', 'loop', 'function'].includes(kind) ? 'body' : '';
}

/** A method has the name of its key. */
function nameOf(node, kind, parent) {
  if (kind === 'member') return node.property.name;
  if (kind === 'function' || kind === 'record') return (node.id || parent.key || node).name;
  return (node.key || node).name;
}

const lines = [];
function show(node, depth, role, declares, parent) {
  const kind = kindOf(node, declares);
  const name = nameOf(node, kind, parent);
  lines.push([depth, kind, role, byteOffsets[node.start], byteOffsets[node.end], name, ''].join('\t'));
  for (const [field, value] of Object.entries(node)) {
    const isLabel = field === 'label' || (field === 'id' && kind !== 'assign');
    if (isLabel || ((field === 'key' || field === 'property') && !node.computed)) continue;
    const childDeclares = field === 'id' || field === 'params' || (declares && field !== 'right');
    for (const child of [value].flat()) {
      if (child && child.type) show(child, depth + 1, roleOf(kind, field), childDeclares, node);
    }
  }
}

const options = {
  ecmaVersion: 'latest', preserveParens: true, allowHashBang: true,
  allowReturnOutsideFunction: true, allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
};
show(loadAcorn().parse(source, options), 0, '', false);
fs.writeFileSync(process.argv[3], lines.join('\n'));
