// What a JavaScript program sees of Node during one board in the warm host: the usual ways to read
// and print, and nothing that lasts. Reaching for anything else gives the warm mode up.
'use strict';

const path = require('path');
const readline = require('readline');
const { Readable, Writable } = require('stream');
const { formatWithOptions } = require('util');

/** Thrown to unwind the program when it calls process.exit(). */
const EXITED = Symbol('exited');

class World {
  /** `refuse(what)` must not return. */
  constructor(board, filename, refuse) {
    this.board = board;
    this.filename = filename;
    this.refuse = refuse;
    this.output = '';
    this.exited = false;
    this.inputRead = false;
    this.stdin = null;
    this.stdout = null;
    this.process = this.makeProcess();
  }

  /** `members`, guarded against the use of any other. */
  only(name, members) {
    return new Proxy(members, {
      get: (target, key) =>
        key in target || typeof key === 'symbol' ? target[key] : this.refuse(`${name}.${key}`),
    });
  }

  print(text) {
    if (!this.exited) this.output += text;
  }

  /** The board, once: descriptor 0 is at its end afterwards. */
  takeInput() {
    const bytes = this.inputRead ? Buffer.alloc(0) : this.board;
    this.inputRead = true;
    return bytes;
  }

  streamOf(takeBytes) {
    return new Readable({
      read() {
        setImmediate(() => {
          this.push(takeBytes());
          this.push(null);
        });
      },
    });
  }

  makeProcess() {
    const world = this;
    const write = (chunk, _encoding, done) => {
      this.print(chunk);
      done();
    };
    return this.only('process', {
      platform: process.platform,
      argv: [process.argv[0], this.filename],
      env: Object.create(process.env),
      exitCode: undefined,
      stderr: { write: () => true },
      cwd: () => process.cwd(),
      get stdin() {
        world.stdin ??= Object.assign(world.streamOf(() => world.takeInput()), { fd: 0 });
        return world.stdin;
      },
      get stdout() {
        world.stdout ??= Object.assign(new Writable({ write }), { fd: 1 });
        return world.stdout;
      },
      exit: (status = this.process.exitCode) => {
        if (!this.exited && status) process.exit(1);
        this.exited = true;
        throw EXITED;
      },
    });
  }

  makeFs() {
    return this.only('fs', {
      readFileSync: (file, options) => {
        const bytes = file === 0 ? this.takeInput() : Buffer.from(this.board);
        const encoding = options?.encoding ?? options;
        return typeof encoding === 'string' ? bytes.toString(encoding) : bytes;
      },
      createReadStream: (_file, options) =>
        options ? this.refuse('stream options') : this.streamOf(() => this.board),
      writeSync: (descriptor, text) => {
        if (descriptor === 1) this.print(text);
      },
    });
  }

  require(request) {
    const name = request.replace(/^node:/, '');
    if (name === 'fs') return this.makeFs();
    if (name === 'process') return this.process;
    if (name === 'path') return { ...path };
    if (name === 'readline') return this.only(name, { createInterface: readline.createInterface });
    return this.refuse(`the module ${request}`);
  }

  /** The globals that Node adds to those of the language. */
  globals() {
    const log = (...values) => this.print(`${formatWithOptions({}, ...values)}\n`);
    const ignore = () => {};
    return {
      console: this.only('console', { log, info: log, debug: log, error: ignore, warn: ignore }),
      process: this.process,
    };
  }

  /** The arguments of a CommonJS module's function. */
  moduleArguments() {
    const module = { exports: {} };
    const require = Object.assign((request) => this.require(request), { main: module });
    return [module.exports, require, module, this.filename, path.dirname(this.filename)];
  }
}

module.exports = { EXITED, World };
