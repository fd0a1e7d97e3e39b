// Calls a function answer once for each case. The protocol is in src/executor/function.rs, and the
// form of values in src/value/wire.rs.
//
// The answer runs as a sloppy-mode script, so it sees none of this module's names. It may
// overwrite any global, so those that are needed later are taken first.
'use strict';

const { fstatSync, readFileSync, readSync, writeSync } = require('node:fs');
const { inspect } = require('node:util');
const { Script, runInThisContext } = require('node:vm');
const { Array, BigInt, Buffer, Number, Object, Promise, Reflect, String } = globalThis;
const { Symbol, TypeError, eval: evaluate, process } = globalThis;
const world = globalThis;

const CONTROL = 3;
const RESULT = 4;
const FILE = 'answer.js';
const CAPTURE = 'globalThis[" anonymous"]';
const WORK = new Script('this[" work"]()');
const NEWLINE = 10;
const IS_FOR_TRIALS = 'GOLFCHECK_TRIALS' in process.env;
const ENTRY = process.env.GOLFCHECK_ENTRY;
const buffer = Buffer.alloc(4096);

// A byte that is not UTF-8 is held as a lone surrogate, this far above its value.
const STRAY_BYTE_OFFSET = 0xdc00;

/** The function does not take its arguments in these groups. */
class Unfit extends Error {}

/** Answers golfcheck, and waits for the next case. Returns whether there is one. @param {string} line */
function reply(line) {
  writeSync(CONTROL, `${line}\n`);
  return readSync(CONTROL, buffer, 0, 1, null) > 0;
}

/** Prints an error, without the wrapper's frames. @param {unknown} error */
function showError(error) {
  if (IS_FOR_TRIALS) return;
  const lines = inspect(error).split('\n');
  const ours = /^\s+at (?!.*answer\.js)/;
  writeSync(2, `${lines.filter((line) => !ours.test(line)).join('\n')}\n`);
}

/** @param {string} source */
function compiles(source) {
  try {
    return Boolean(new Script(source));
  } catch {
    return false;
  }
}

/**
 * Assigns the first anonymous function at the top level to CAPTURE. The engine is the parser: a
 * statement starts where all before it compiles, and only an arrow cannot follow `0||`.
 * @param {string} source
 */
function captureAnonymous(source) {
  const starts = /(?<=^|[;,}\n/])\s*(?=(function\s*\*?\s*\()|async\b|[\w$\x80-\uffff]+\s*=>|\()/g;
  for (const match of source.matchAll(starts)) {
    const at = match.index + match[0].length;
    const before = source.slice(0, at);
    const after = source.slice(at);
    const captured = `${before}${CAPTURE}=${after}`;
    const isFunction = () => (match[1] ? !compiles(source) : !compiles(`${before}0||${after}`));
    if (compiles(before.replace(/,\s*$/, '')) && compiles(captured) && isFunction()) return captured;
  }
  return source;
}

/** @typedef {(name: string) => unknown} Scope Gives the value of a name. */

/** @param {Scope} scope @param {string} name @returns {Function | undefined} */
function lookUp(scope, name) {
  try {
    const value = scope(name);
    return typeof value === 'function' ? value : undefined;
  } catch {
    return undefined;
  }
}

function loadFile() {
  const source = readFileSync(`${__dirname}/${FILE}`, 'utf8');
  let script;
  try {
    script = new Script(captureAnonymous(source), { filename: FILE });
  } catch (error) {
    return showError(error);
  }
  return pick(source, script.runInThisContext(), runInThisContext);
}

/**
 * Picks the anonymous function of a source that has run, else `f`, else the first.
 * @param {string} source @param {unknown} last The value of its last statement. @param {Scope} scope
 */
function pick(source, last, scope) {
  const definitions = /function[\s*]+([\w$\x80-\uffff]+)|([\w$\x80-\uffff]+)\s*=(?![=>])/g;
  const names = Array.from(source.matchAll(definitions), (match) => match[1] ?? match[2]);
  if (ENTRY) {
    const required = names.includes(ENTRY) ? lookUp(scope, ENTRY) : undefined;
    if (!required) writeSync(2, `the source defines no function named ${ENTRY}\n`);
    return required;
  }
  const named = names.map((name) => lookUp(scope, name));
  // An alias such as `p=console.log` is no function of the answer's own.
  const own = named.find((value) => value && source.includes(`${value}`));
  const unnamed = typeof last === 'function' && !named.includes(last) ? last : undefined;
  const anonymous = Reflect.get(world, ' anonymous') ?? unnamed;
  const found = anonymous ?? lookUp(scope, 'f') ?? own ?? named.find((value) => value);
  Reflect.deleteProperty(world, ' anonymous');
  if (!found) writeSync(2, 'the source defines no function\n');
  return found;
}

/** @param {Buffer} bytes */
function decode(bytes) {
  const text = bytes.toString();
  if (!text.includes('\ufffd')) return text;
  const characters = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
  return bytes.toString('latin1').replace(characters, (sequence) => {
    const original = Buffer.from(sequence, 'latin1');
    const character = original.toString();
    if (Buffer.from(character).equals(original)) return character;
    return String.fromCharCode(...Array.from(original, (byte) => byte + STRAY_BYTE_OFFSET));
  });
}

/** The bytes of a text, as a string with one character for each. @param {string} text */
function encode(text) {
  if (Buffer.byteLength(text) === text.length) return text;
  return text.replace(/([\udc80-\udcff])|[^\udc80-\udcff]+/gu, (part, stray) =>
    stray ? String.fromCharCode(stray.charCodeAt(0) - STRAY_BYTE_OFFSET) : Buffer.from(part).toString('latin1'),
  );
}

function readRequest() {
  // Most requests fit one read, which costs a fraction of `readFileSync`.
  const length = readSync(0, buffer, 0, buffer.length, 0);
  return length < buffer.length ? buffer.subarray(0, length) : readFileSync(0);
}

/** The bytes of one request, and how far they have been read. */
class Request {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.position = 0;
    const sizes = this.numbers();
    const [mostItems, resultArgument] = this.numbers();
    this.mostItems = mostItems;
    this.resultArgument = resultArgument;
    this.groups = sizes.map((size) => Array.from({ length: size }, () => this.value()));
  }

  numbers() {
    return this.line().split(' ').map(Number);
  }

  line() {
    const start = this.position;
    const end = this.bytes.indexOf(NEWLINE, start);
    this.position = end + 1;
    return this.bytes.toString('latin1', start, end);
  }

  /** @returns {any} */
  value(line = this.line()) {
    const body = line.slice(1);
    switch (line[0]) {
      case 'i':
        return Number.isSafeInteger(Number(body)) ? Number(body) : BigInt(body);
      case 'f':
        return Number(body);
      case 's': {
        const start = this.position;
        this.position += Number(body);
        return decode(this.bytes.subarray(start, this.position));
      }
      case 'b':
        return body === 'true';
      case 'n':
        return null;
      case '[':
        return this.items(() => this.value());
      default:
        return Object.fromEntries(this.items(() => [this.value(), this.value()]));
    }
  }

  /** @param {() => any} readItem */
  items(readItem) {
    const items = [];
    while (this.bytes[this.position] !== ']'.charCodeAt(0)) items.push(readItem());
    this.line();
    return items;
  }
}

/** Any iterable counts as a list. @param {any} value @returns {string} */
function serialize(value) {
  if (value === null || value === undefined) return 'n\n';
  switch (typeof value) {
    case 'string': {
      const bytes = encode(value);
      return `s${bytes.length}\n${bytes}`;
    }
    case 'number':
      return `${Number.isSafeInteger(value) ? 'i' : 'f'}${value}\n`;
    case 'bigint':
      return `i${value}\n`;
    case 'boolean':
      return `b${value}\n`;
    case 'object':
      if (value instanceof String || value instanceof Number) return serialize(value.valueOf());
      if (value[Symbol.iterator]) return `[\n${Array.from(value, serialize).join('')}]\n`;
      return `{\n${Object.entries(value).flat().map(serialize).join('')}]\n`;
    default:
      throw new TypeError(`the result holds a ${typeof value}`);
  }
}

/** Passes each group of arguments to what the call before it returned. @param {any} answer @param {unknown[][]} groups */
function call(answer, groups) {
  let result = answer;
  for (const values of groups) {
    if (typeof result !== 'function') throw new Unfit('the function takes fewer arguments');
    result = result(...values);
  }
  return result;
}

/** The start of an iterable that may be endless. @param {any} result @param {number} count */
function firstItems(result, count) {
  if (typeof result !== 'object' || !result?.[Symbol.iterator]) return result;
  const items = [];
  for (const item of result) {
    items.push(item);
    if (items.length === count) break;
  }
  return items;
}

/** Returns the reply. @param {unknown} result */
function handOver(result) {
  if (typeof result === 'function') return 'function';
  // What a printing function returns does not count, and may be anything.
  const isIgnored = typeof result !== 'string' && fstatSync(1).size > 0;
  writeSync(RESULT, serialize(isIgnored ? null : result), null, 'latin1');
  return 'value';
}

/** Leaves what the request asks for, and returns the reply. @param {Request} request @param {unknown} result */
function handOverWanted({ groups, mostItems, resultArgument }, result) {
  const wanted = resultArgument ? groups.flat()[resultArgument - 1] : result;
  return handOver(mostItems ? firstItems(wanted, mostItems) : wanted);
}

/** Makes one call. Returns the reply, or a promise of it. @param {unknown} answer @param {Buffer} bytes */
function respond(answer, bytes) {
  try {
    const request = new Request(bytes);
    const result = call(answer, request.groups);
    if (result instanceof Promise) return result.then((value) => handOverWanted(request, value)).catch(replyToError);
    return handOverWanted(request, result);
  } catch (error) {
    return replyToError(error);
  }
}

/** @param {unknown} error */
function replyToError(error) {
  if (error instanceof Unfit) {
    writeSync(2, `${error.message}\n`);
    return 'unfit';
  }
  showError(error);
  return 'threw';
}

async function serve() {
  const answer = loadFile();
  let line = answer ? 'ready for values' : 'invalid';
  while (reply(line) && answer) {
    const response = respond(answer, readRequest());
    line = typeof response === 'string' ? response : await response;
  }
  process.exit();
}

/** Unlike a script, `eval` keeps its `let` and `const` to itself, and its globals can be deleted. @param {string} source */
function loadTrial(source) {
  const captured = captureAnonymous(source);
  if (!/\b(let|const|class)\b/.test(source)) return pick(source, evaluate(captured), evaluate);
  return pick(source, undefined, evaluate(`${captured}\n;golfcheckName => eval(golfcheckName)`));
}

/** Returns `undefined` if `work` throws, or runs out of time. @template T @param {number} milliseconds @param {() => T} work */
function within(milliseconds, work) {
  /** @type {T | undefined} */
  let result;
  Reflect.set(world, ' work', () => (result = work()));
  try {
    WORK.runInThisContext({ timeout: milliseconds });
  } catch {
    // On a busy machine, Node also reports a timeout for work that has ended.
  }
  return result;
}

async function serveTrials() {
  // Most versions throw, and nobody reads their errors.
  Error.stackTraceLimit = 0;
  const ownGlobals = new Set([...Object.keys(world), ' work']);
  /** @type {unknown} */
  let answer;
  let line = 'ready for sources';
  while (reply(line)) {
    const bytes = readRequest();
    const start = bytes.indexOf(NEWLINE) + 1;
    const [task, milliseconds] = bytes.toString('latin1', 0, start).split(' ');
    const body = bytes.subarray(start);
    if (task === 'load') {
      for (const name of Object.keys(world)) if (!ownGlobals.has(name)) Reflect.deleteProperty(world, name);
      answer = within(Number(milliseconds), () => loadTrial(body.toString()));
      line = answer ? 'ready for values' : 'invalid';
    } else {
      line = (await within(Number(milliseconds), () => respond(answer, body))) ?? 'unfit';
    }
  }
  process.exit();
}

Reflect.set(world, 'require', require);
if (IS_FOR_TRIALS) serveTrials();
else serve();
