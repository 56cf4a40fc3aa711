// Adds calls of node_tracer.cjs to a program, and moves nothing to another line.
// Usage, in place: node --expose-internals node_instrument.cjs FILE
'use strict';

const fs = require('fs');
// The parser that Node itself carries, which knows all the syntax that this Node does.
const acorn = require('internal/deps/acorn/acorn/dist/acorn');
const walk = require('internal/deps/acorn/acorn-walk/dist/walk');

const CHANGING = /^(Call|New|Await|Yield|TaggedTemplate)Expression$/;

let insertions;
let lineOffset;
const lineOf = (node) => lineOffset + node.loc.start.line;
const insert = (at, text) => insertions.push({ at, text });

/** The variables that can be read at a place in one function. */
class Scope {
  constructor(depth, outer) {
    this.depth = depth;
    this.frame = `$sharkcheck${depth}`;
    this.names = new Set(outer ? outer.names : []);
    this.hoisted = outer ? outer.hoisted : new Set();
  }

  /** A name that the block declares cannot be read before its declaration. */
  inner(statements) {
    const scope = new Scope(this.depth, this);
    for (const name of statements.flatMap(declaredBy)) scope.names.delete(name);
    return scope;
  }

  /** Their names, and a function that gives their values. */
  variables() {
    const names = [...new Set([...this.hoisted, ...this.names])];
    return `"${names.join(' ')}",()=>[${names}]`;
  }

  /** `parts` are what runs before the next hook. They can change only what they mention. */
  hook(node, parts) {
    const touched = parts.some(canChangeObjects) ? mentionedIn(parts.filter(Boolean)) : [];
    return `${this.frame}.line(${lineOf(node)},"${touched.join(' ')}",${this.variables()})`;
  }
}

function namesIn(pattern) {
  const names = [];
  const visitors = { VariablePattern: (node) => names.push(node.name), Expression() {} };
  walk.recursive(pattern, null, visitors, walk.base, 'Pattern');
  return names;
}

function declaredBy(node) {
  const isDeclaration = node && node.type === 'VariableDeclaration';
  return isDeclaration ? node.declarations.flatMap(({ id }) => namesIn(id)) : [];
}

function mentionedIn(parts) {
  const names = new Set();
  for (const part of parts) {
    walk.full(part, (node) => names.add(node.type === 'ThisExpression' ? 'this' : node.name));
  }
  return [...names].filter(Boolean);
}

function canChangeObjects(part) {
  const changes = (type, node) =>
    CHANGING.test(type) ||
    node.operator === 'delete' ||
    (type === 'AssignmentExpression' && node.left.type !== 'Identifier') ||
    (type === 'UpdateExpression' && node.argument.type !== 'Identifier');
  return Boolean(part && walk.findNodeAt(part, null, null, changes));
}

const headOf = (node) =>
  node.body || node.consequent || node.cases || node.block
    ? [node.init, node.test, node.update, node.right, node.discriminant]
    : [node];

function addStatement(node, scope, visit) {
  const runs = !/^(Block|Empty|Function|Class|Import|Export)/.test(node.type) && !node.directive;
  const labelled = node.type === 'LabeledStatement' ? node.body : node;
  if (runs) insert(node.start, `${scope.hook(node, headOf(labelled))};`);
  visit(node, scope);
}

/** The body of a branch or a loop, which may have had no braces. */
function addBody(node, scope, visit, opening = '') {
  insert(node.start, `{${opening}`);
  addStatement(node, scope.inner([]), visit);
  insert(node.end, '}');
}

function wrap(node, before, after, scope, visit) {
  insert(node.start, before);
  visit(node, scope);
  insert(node.end, after);
}

/** `entry` makes the frame, after any 'use strict'. */
function addFrameBody(statements, end, entry, scope, visit) {
  const first = statements.find((statement) => !statement.directive);
  insert(first ? first.start : end, `;${entry}`);
  for (const statement of statements) addStatement(statement, scope, visit);
}

function addLoop(node, outer, visit) {
  const scope = outer.inner([node.init, node.left]);
  const head = headOf(node);
  // Each round shows the line of the loop, so that what its head changes is put down to it.
  const repeated = node.update || node.test;
  const opening = repeated ? '' : `${scope.hook(node, head)};`;
  for (const part of [node.init, node.left, node.right, node.test, node.update]) {
    if (part && part === repeated) wrap(part, `(${scope.hook(part, head)},`, ')', scope, visit);
    else if (part && !part.type.endsWith('Pattern')) visit(part, scope);
  }
  addBody(node.body, scope, visit, opening);
}

const functionNames = new Map();

function nameFunction(node, key) {
  if (node && key.type === 'Identifier') functionNames.set(node, key.name);
}

function addFunction(node, outer, visit) {
  const scope = new Scope(outer.depth + 1);
  const mentioned = mentionedIn([node.body]);
  if (mentioned.includes('this')) scope.hoisted.add('this');
  for (const name of node.params.flatMap(namesIn)) scope.hoisted.add(name);
  const name = node.id ? node.id.name : functionNames.get(node) || '<anonymous>';
  const entry =
    `const ${scope.frame}=${outer.frame}.call("${name}",${lineOf(node)},` +
    `"${mentioned.join(' ')}",${scope.variables()});`;
  if (node.expression) {
    const opening = `{${entry}${scope.hook(node.body, [node.body])};return ${scope.frame}.leave(`;
    wrap(node.body, opening, ')}', scope, visit);
  } else {
    addFrameBody(node.body.body, node.body.end - 1, entry, scope, visit);
    insert(node.body.end - 1, `;${scope.frame}.leave()`);
  }
}

const visitors = {
  Program(node, scope, visit) {
    const entry = `const ${scope.frame}=$sharkcheck();`;
    addFrameBody(node.body, node.end, entry, scope, visit);
    insert(node.end, `\n;${scope.frame}.finish(${scope.variables()})`);
  },
  Function: addFunction,
  BlockStatement(node, outer, visit) {
    const scope = outer.inner(node.body);
    for (const statement of node.body) addStatement(statement, scope, visit);
  },
  VariableDeclaration(node, scope, visit) {
    for (const { id, init } of node.declarations) {
      nameFunction(init, id);
      if (init) visit(init, scope);
    }
    const names = node.kind === 'var' ? scope.hoisted : scope.names;
    for (const name of declaredBy(node)) names.add(name);
  },
  MethodDefinition(node, scope, visit) {
    nameFunction(node.value, node.key);
    visit(node.value, scope);
  },
  IfStatement(node, scope, visit) {
    visit(node.test, scope);
    addBody(node.consequent, scope, visit);
    if (node.alternate) addBody(node.alternate, scope, visit);
  },
  SwitchStatement(node, outer, visit) {
    visit(node.discriminant, outer);
    const statements = node.cases.flatMap(({ consequent }) => consequent);
    for (const { consequent } of node.cases) {
      const scope = outer.inner(statements);
      for (const statement of consequent) addStatement(statement, scope, visit);
    }
  },
  ReturnStatement(node, scope, visit) {
    if (node.argument) wrap(node.argument, ` ${scope.frame}.leave((`, '))', scope, visit);
    else insert(node.start, `${scope.frame}.leave();`);
  },
  ForStatement: addLoop,
  ForInStatement: addLoop,
  ForOfStatement: addLoop,
  WhileStatement: addLoop,
  DoWhileStatement: addLoop,
};

/** `offset` is added to the number of each line. */
function instrument(text, file, offset) {
  insertions = [];
  lineOffset = offset;
  const program = acorn.parse(text, {
    ecmaVersion: 'latest',
    sourceType: file.endsWith('.mjs') ? 'module' : 'script',
    allowReturnOutsideFunction: true,
    allowHashBang: true,
    locations: true,
    preserveParens: true,
  });
  walk.recursive(program, new Scope(0), visitors);

  // The sort is stable, so what goes in at one place stays in the order of the walk.
  insertions.sort((one, other) => one.at - other.at);
  const pieces = insertions.map(
    (piece, index) => text.slice(index && insertions[index - 1].at, piece.at) + piece.text
  );
  return pieces.join('') + text.slice(insertions[insertions.length - 1].at);
}

module.exports = instrument;
if (require.main === module) {
  const file = process.argv[2];
  fs.writeFileSync(file, instrument(fs.readFileSync(file, 'utf8'), file, 0));
}
