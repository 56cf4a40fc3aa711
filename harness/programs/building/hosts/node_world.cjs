// What a JavaScript program sees of Node during one board in the warm host: the usual ways to read
// and print, and nothing that lasts. Reaching for anything else gives the warm mode up.
'use strict';

const path = require('path');
const readline = require('readline');
const { Readable, Writable } = require('stream');
const { formatWithOptions } = require('util');

/** Thrown to unwind the program when it calls process.exit(). */
const EXITED = Symbol('exited');

/** Paths that surely give the board in a fresh process too. Any other is left to one. */
const BOARD_FILE = /^\/dev\/stdin$|^(?!\/(dev|proc|sys|etc)\/)(.*\/)?([^./]+|[^./][^/]*\.(txt|in))$/;

/** Node refuses some values that merely count as false. */
const isSuccess = (status) => status === undefined || status === 0;

class World {
  /** `refuse(what)` must not return. */
  constructor(board, filename, refuse) {
    this.board = board;
    this.filename = filename;
    this.refuse = refuse;
    this.output = '';
    this.exited = false;
    this.inputRead = false;
    this.pendingReads = 0;
    this.stdin = null;
    this.writers = {};
    this.process = this.makeProcess();
  }

  /** `members`, guarded against the use of any other. */
  only(name, members) {
    return new Proxy(members, {
      get: (target, key) =>
        key in target || typeof key === 'symbol' ? target[key] : this.refuse(`${name}.${key}`),
      has: (target, key) => key in target || this.refuse(`${name}.${String(key)}`),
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

  /** The board, if `file` is a name that gives it. */
  fileNamed(file) {
    if (typeof file !== 'string' || !BOARD_FILE.test(file)) this.refuse('a file other than the input');
    return Buffer.from(this.board);
  }

  streamOf(takeBytes) {
    const stream = new Readable({
      read: () => {
        this.pendingReads++;
        setImmediate(() => {
          this.pendingReads--;
          stream.push(takeBytes());
          stream.push(null);
        });
      },
    });
    return stream;
  }

  /** A real stream, so that it rejects what Node's own would. */
  writerOf(fd) {
    const write = (chunk, _encoding, done) => {
      if (fd === 1) this.print(chunk);
      done();
    };
    const refused = (name) => () => this.refuse(`${name}() on a standard stream`);
    this.writers[fd] ??= Object.assign(new Writable({ write }), {
      fd,
      end: refused('end'),
      destroy: refused('destroy'),
      cork: refused('cork'),
    });
    return this.writers[fd];
  }

  /** Whether the program has ended with status 0, once nothing is pending. */
  succeeded() {
    return this.exited || isSuccess(this.process.exitCode);
  }

  makeProcess() {
    const world = this;
    return this.only('process', {
      platform: process.platform,
      argv: [process.argv[0], this.filename],
      env: Object.create(process.env),
      exitCode: undefined,
      cwd: () => process.cwd(),
      get stdin() {
        world.stdin ??= Object.assign(world.streamOf(() => world.takeInput()), { fd: 0 });
        return world.stdin;
      },
      get stdout() {
        return world.writerOf(1);
      },
      get stderr() {
        return world.writerOf(2);
      },
      exit: (status = this.process.exitCode) => {
        if (!this.exited && !isSuccess(status)) process.exit(1);
        this.exited = true;
        throw EXITED;
      },
    });
  }

  makeFs() {
    return this.only('fs', {
      readFileSync: (file, options) => {
        const bytes = file === 0 ? this.takeInput() : this.fileNamed(file);
        const { encoding, flag = 'r', ...others } =
          typeof options === 'object' ? { ...options } : { encoding: options };
        if (flag !== 'r' || Object.keys(others).length > 0) this.refuse('file options');
        return encoding === undefined || encoding === null ? bytes : bytes.toString(`${encoding}`);
      },
      createReadStream: (file, options) => {
        const bytes = options === undefined ? this.fileNamed(file) : this.refuse('stream options');
        return this.streamOf(() => bytes);
      },
      writeSync: (fd, data, ...rest) => {
        const isText = typeof data === 'string' || Buffer.isBuffer(data);
        if (!isText || rest.length > 0 || (fd !== 1 && fd !== 2)) this.refuse('writeSync unusually');
        if (fd === 1) this.print(data);
        return Buffer.byteLength(data);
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
    // The program may have replaced a stream's write(), which console goes through.
    const logTo = (fd) => (...values) => {
      const line = `${formatWithOptions({}, ...values)}\n`;
      if (this.writers[fd]) this.writers[fd].write(line);
      else if (fd === 1) this.print(line);
    };
    const [log, error] = [logTo(1), logTo(2)];
    return {
      console: this.only('console', { log, info: log, debug: log, error, warn: error }),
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
