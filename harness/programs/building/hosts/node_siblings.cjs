// Loaded before a JavaScript program that requires a file of its own. The copy's require() then
// looks beside the original source.
'use strict';

const Module = require('module');
const path = require('path');

const realRequire = Module.prototype.require;
Module.prototype.require = function (name) {
  const isSibling = this === process.mainModule && name.startsWith('.');
  const folder = process.env.SHARKCHECK_SOURCE_FOLDER;
  return realRequire.call(this, isSibling ? path.resolve(folder, name) : name);
};
