// Loaded before a JavaScript program that uses files. Whatever it reads is the board, whatever it
// writes lands in the current folder, and its require() also looks beside the original source.
'use strict';

const fs = require('fs');
const Module = require('module');
const path = require('path');

const { existsSync } = fs;

function redirected(file, writes) {
  if (typeof file === 'number') return file;
  const name = String(file);
  const isCode = /\.([cm]?js|json|node)$/.test(name);
  if (/^\/(dev|proc|sys)\//.test(name) || (isCode && !writes)) return file;
  const base = path.win32.basename(name);
  // The functions below call one another, so a name may come here twice.
  const local = base.startsWith('_') ? base : `_${base}`;
  return writes || existsSync(local) ? local : '/dev/stdin';
}

function redirect(owner, names, writes) {
  for (const name of names.filter((each) => each in owner)) {
    const real = owner[name];
    owner[name] = (file, ...rest) => real(redirected(file, writes(rest[0])), ...rest);
  }
}

const opensForWriting = (flags) =>
  typeof flags === 'number' ? (flags & fs.constants.O_CREAT) !== 0 : /^[wa]/.test(flags);

for (const owner of [fs, fs.promises]) {
  redirect(owner, ['readFile', 'readFileSync', 'createReadStream'], () => false);
  redirect(owner, ['writeFile', 'writeFileSync', 'createWriteStream'], () => true);
  redirect(owner, ['appendFile', 'appendFileSync'], () => true);
  redirect(owner, ['open', 'openSync'], opensForWriting);
}
Module.syncBuiltinESMExports();

const realRequire = Module.prototype.require;
Module.prototype.require = function (name) {
  const isSibling = this === process.mainModule && name.startsWith('.');
  const folder = process.env.SHARKCHECK_SOURCE_FOLDER;
  return realRequire.call(this, isSibling ? path.resolve(folder, name) : name);
};
