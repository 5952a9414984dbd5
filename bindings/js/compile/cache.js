// Answers "is this the same call?". A key holds all that compiling and planning depend on: not where
// the arrays are, nor what the numbers and scales are. So no entry refers to a call's arrays.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { Operand } from '../operands/operand.js' */
/** @import { Compiled } from './compile.js' */
/** @import { Settings } from './settings.js' */
import { sameShape } from '../basics/shapes.js';

/**
 * @typedef {object} OperandKey
 * @property {number} kind
 * @property {number[]} shape
 * @property {Type | undefined} type The rest are for typed operands, but for `isBig`.
 * @property {string} className
 * @property {number[]} stride
 * @property {number} scaling
 * @property {boolean} isBig
 */

/**
 * @typedef {object} Entry
 * @property {Settings} settings
 * @property {number} inputCount
 * @property {OperandKey[]} operands
 * @property {Compiled} compiled
 * @property {boolean} recurs The call has come back after others.
 */

/**
 * A function keeps this many entries whatever their size, and more while they are small and recur. Of the
 * others it keeps only the hash, so that calls that never repeat leave little for a collection to copy.
 */
const ALWAYS_KEPT = 16;
/** About 250 calls of one op. */
const MAX_WEIGHT = 1024;
const HASH_WEIGHT = 3;

/** The engine plans differently for no scale, one that changes nothing, and any other. */
const UNSCALED = 0;
const UNIT_SCALE = 1;
const ANY_SCALE = 2;

/** @param {{ scale: number, zeroPoint: number }} quantization */
function scalingOf({ scale, zeroPoint }) {
  if (scale === 0) return UNSCALED;
  return scale === 1 && zeroPoint === 0 ? UNIT_SCALE : ANY_SCALE;
}

/** @type {(operand: Operand) => OperandKey} */
function keyOf(operand) {
  const { kind, shape } = operand;
  if (!operand.data) {
    const { isBig } = operand;
    return { kind, shape, type: undefined, className: '', stride: [], scaling: UNSCALED, isBig };
  }
  const { type, className, stride } = operand;
  return { kind, shape, type, className, stride, scaling: scalingOf(operand), isBig: false };
}

/** @type {(key: OperandKey, operand: Operand) => boolean} */
function sameOperand(key, operand) {
  if (key.kind !== operand.kind || !sameShape(key.shape, operand.shape)) return false;
  if (operand.data === undefined) return key.type === undefined && key.isBig === operand.isBig;
  return (
    key.type === operand.type &&
    key.className === operand.className &&
    key.scaling === scalingOf(operand) &&
    sameShape(key.stride, operand.stride)
  );
}

/** @type {(a: Settings, b: Settings) => boolean} */
export const sameSettings = (a, b) =>
  (a.axes && b.axes ? sameShape(a.axes, b.axes) : a.axes === b.axes) &&
  a.type === b.type &&
  a.relu === b.relu &&
  a.keepDims === b.keepDims &&
  a.skipNaN === b.skipNaN &&
  a.ddof === b.ddof &&
  scalingOf(a) === scalingOf(b);

/** @type {(entry: Entry, settings: Settings, operands: Operand[], inputCount: number) => boolean} */
function matches(entry, settings, operands, inputCount) {
  const keys = entry.operands;
  if (entry.inputCount !== inputCount || keys.length !== operands.length) return false;
  for (let index = 0; index < keys.length; index++) {
    if (!sameOperand(keys[index], operands[index])) return false;
  }
  return entry.settings === settings || sameSettings(entry.settings, settings);
}

/** @type {(hash: number, integers: number[]) => number} */
function mix(hash, integers) {
  for (let at = 0; at < integers.length; at++) hash = Math.imul(hash ^ integers[at], 16777619);
  return hash;
}

/**
 * Of the shapes, strides and `ddof`, in which calls can differ without end. It is FNV-1a, cut to a
 * small integer.
 * @type {(settings: Settings, operands: Operand[]) => number}
 */
function hashOf({ ddof }, operands) {
  let hash = operands.length ^ (ddof * 1e7);
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    hash = mix(hash, operand.shape);
    if (operand.data) hash = mix(hash, operand.stride);
  }
  return hash >> 2;
}

/** @param {Entry | undefined} entry */
const weightOf = (entry) =>
  entry ? entry.compiled.views.length + entry.compiled.instructions.length : HASH_WEIGHT;

let cachesSoFar = 0;

/** The ways in which one function has lately been called. */
export class Cache {
  /** Names the function to a machine, without keeping it alive. */
  serial = cachesSoFar++;
  /**
   * Oldest first. A Map won't do: in V8 each table that it outgrows points to the next, so one in the
   * old generation keeps every later entry alive until a full collection.
   * @type {(Entry | undefined)[]}
   */
  #entries = [];
  /** @type {number[]} */
  #hashes = [];
  /** @type {Entry | undefined} */
  #last;
  #weight = 0;

  /**
   * @param {Settings} settings
   * @param {Operand[]} operands The inputs, then the outputs if there are any.
   * @param {number} inputCount
   */
  find(settings, operands, inputCount) {
    const last = this.#last;
    if (last && matches(last, settings, operands, inputCount)) return last.compiled;
    const hash = hashOf(settings, operands);
    for (let at = -1; (at = this.#hashes.indexOf(hash, at + 1)) >= 0;) {
      const entry = this.#entries[at];
      if (entry && entry !== last && matches(entry, settings, operands, inputCount)) {
        entry.recurs = true;
        this.#last = entry;
        return entry.compiled;
      }
    }
    return undefined;
  }

  /** @type {(settings: Settings, operands: Operand[], inputCount: number, compiled: Compiled) => void} */
  add(settings, operands, inputCount, compiled) {
    const entries = this.#entries;
    const hash = hashOf(settings, operands);
    const recurs = this.#hashes.includes(hash);
    this.#last = { settings, inputCount, operands: operands.map(keyOf), compiled, recurs };
    this.#weight += weightOf(this.#last);
    this.#hashes.push(hash);
    const older = entries.push(this.#last) - 1 - ALWAYS_KEPT;
    if (older >= 0 && !entries[older]?.recurs) {
      this.#weight += HASH_WEIGHT - weightOf(entries[older]);
      entries[older] = undefined;
    }
    while (this.#weight > MAX_WEIGHT && entries.length > ALWAYS_KEPT) {
      this.#hashes.shift();
      this.#weight -= weightOf(entries.shift());
    }
  }
}
