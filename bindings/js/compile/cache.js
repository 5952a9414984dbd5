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

/** @typedef {{ settings: Settings, inputCount: number, operands: OperandKey[], compiled: Compiled }} Entry */

/** A function keeps this many entries whatever their size, and more while they are small. */
const ALWAYS_KEPT = 16;
/** About 250 calls of one op. */
const MAX_WEIGHT = 1024;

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
const sameSettings = (a, b) =>
  (a.axes && b.axes ? sameShape(a.axes, b.axes) : a.axes === b.axes) &&
  a.type === b.type &&
  a.relu === b.relu &&
  a.keepDims === b.keepDims &&
  a.skipNaN === b.skipNaN &&
  a.ddof === b.ddof &&
  a.k === b.k &&
  a.smallest === b.smallest &&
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

/**
 * Of the shapes, in which calls differ most often. It is FNV-1a, cut to a small integer.
 * @param {{ shape: number[] }[]} operands
 */
function hashOf(operands) {
  let hash = operands.length;
  for (let index = 0; index < operands.length; index++) {
    const { shape } = operands[index];
    for (let axis = 0; axis < shape.length; axis++) hash = Math.imul(hash ^ shape[axis], 16777619);
  }
  return hash >> 2;
}

/** @param {Entry} entry */
const weightOf = ({ compiled }) => compiled.views.length + compiled.instructions.length;

/** The ways in which one function has lately been called. */
export class Cache {
  /**
   * By their hash, oldest first.
   * @type {Map<number, Entry[]>}
   */
  #buckets = new Map();
  /** @type {Entry | undefined} */
  #last;
  #count = 0;
  #weight = 0;

  /**
   * @param {Settings} settings
   * @param {Operand[]} operands The inputs, then the outputs if there are any.
   * @param {number} inputCount
   */
  find(settings, operands, inputCount) {
    const last = this.#last;
    if (last && matches(last, settings, operands, inputCount)) return last.compiled;
    const bucket = this.#buckets.get(hashOf(operands));
    for (let index = 0; bucket && index < bucket.length; index++) {
      const entry = bucket[index];
      if (entry !== last && matches(entry, settings, operands, inputCount)) {
        this.#last = entry;
        return entry.compiled;
      }
    }
    return undefined;
  }

  /** @type {(settings: Settings, operands: Operand[], inputCount: number, compiled: Compiled) => void} */
  add(settings, operands, inputCount, compiled) {
    const entry = { settings, inputCount, operands: operands.map(keyOf), compiled };
    const hash = hashOf(operands);
    const bucket = this.#buckets.get(hash) ?? [];
    this.#buckets.delete(hash);
    this.#buckets.set(hash, [...bucket, entry]);
    this.#last = entry;
    this.#count++;
    this.#weight += weightOf(entry);
    while (this.#weight > MAX_WEIGHT && this.#count > ALWAYS_KEPT) this.#dropOldest();
  }

  #dropOldest() {
    const [[hash, bucket]] = this.#buckets;
    this.#weight -= weightOf(/** @type {Entry} */ (bucket.shift()));
    this.#count--;
    if (bucket.length === 0) this.#buckets.delete(hash);
  }
}
