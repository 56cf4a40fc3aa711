// Loaded before a JavaScript program that uses a file of its own, so that its copy looks beside the
// original source: with --require for require(), and as a loader for an ES module's imports.
'use strict';

const Module = require('module');
const path = require('path');
const { pathToFileURL } = require('url');

const beside = (name) => path.resolve(process.env.SHARKCHECK_SOURCE_FOLDER, name);

const realRequire = Module.prototype.require;
Module.prototype.require = function (name) {
  const isSibling = this === process.mainModule && name.startsWith('.');
  return realRequire.call(this, isSibling ? beside(name) : name);
};

/** The first that is resolved. */
let mainUrl = null;

exports.resolve = async (name, context, next) => {
  const isSibling = context.parentURL === mainUrl && name.startsWith('.');
  const found = await next(isSibling ? pathToFileURL(beside(name)).href : name, context);
  mainUrl ??= found.url;
  return found;
};
