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
const { Symbol, TypeError, process } = globalThis;

const CONTROL = 3;
const RESULT = 4;
const FILE = 'answer.js';
const CAPTURE = 'globalThis[" anonymous"]';
const NEWLINE = 10;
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

/** @param {string} name @returns {Function | undefined} */
function lookUp(name) {
  try {
    const value = runInThisContext(name);
    return typeof value === 'function' ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Runs the source, and picks the anonymous function, else `f`, else the first. */
function load() {
  const source = readFileSync(`${__dirname}/${FILE}`, 'utf8');
  let script;
  try {
    script = new Script(captureAnonymous(source), { filename: FILE });
  } catch (error) {
    return showError(error);
  }
  const definitions = /function[\s*]+([\w$\x80-\uffff]+)|([\w$\x80-\uffff]+)\s*=(?![=>])/g;
  const names = Array.from(source.matchAll(definitions), (match) => match[1] ?? match[2]);
  const world = globalThis;
  Reflect.set(world, 'require', require);
  const entry = process.env.GOLFCHECK_ENTRY;
  const last = script.runInThisContext();
  if (entry) {
    const required = names.includes(entry) ? lookUp(entry) : undefined;
    if (!required) writeSync(2, `the source defines no function named ${entry}\n`);
    return required;
  }
  const named = names.map(lookUp);
  // An alias such as `p=console.log` is no function of the answer's own.
  const own = named.find((value) => value && source.includes(`${value}`));
  const unnamed = typeof last === 'function' && !named.includes(last) ? last : undefined;
  const anonymous = Reflect.get(world, ' anonymous') ?? unnamed;
  const found = anonymous ?? lookUp('f') ?? own ?? named.find((value) => value);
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

/** The bytes of one request, and how far they have been read. */
class Request {
  constructor() {
    // Most requests fit one read, which costs a fraction of `readFileSync`.
    const length = readSync(0, buffer, 0, buffer.length, 0);
    this.bytes = length < buffer.length ? buffer : readFileSync(0);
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

async function serve() {
  const answer = load();
  let line = answer ? 'ready for values' : 'invalid';
  while (reply(line) && answer) {
    try {
      const { groups, mostItems, resultArgument } = new Request();
      let result = call(answer, groups);
      if (result instanceof Promise) result = await result;
      if (resultArgument) result = groups.flat()[resultArgument - 1];
      line = handOver(mostItems ? firstItems(result, mostItems) : result);
    } catch (error) {
      if (error instanceof Unfit) {
        writeSync(2, `${error.message}\n`);
        line = 'unfit';
      } else {
        showError(error);
        line = 'threw';
      }
    }
  }
  process.exit();
}

serve();
