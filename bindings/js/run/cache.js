// Remembers the last few ways in which a function was called, so that a repeat is neither checked nor
// planned again. A key lists, as numbers, all that compiling depends on.
/** @import { Operand } from '../operands/operand.js' */
/** @import { Compiled } from '../compile/compile.js' */
/** @import { Settings } from '../compile/op.js' */
import { sameShape } from '../basics/shapes.js';

/** @typedef {{ key: number[], compiled: Compiled }[]} Cache Most recently used first. */

const MAX_ENTRIES = 16;

/** @type {(key: number[], operand: Operand) => void} */
function addOperand(key, operand) {
  const { shape } = operand;
  if (!operand.data) {
    key.push(
      -1 - operand.kind,
      shape[0] ?? 0,
      Number(operand.values.some((value) => typeof value === 'bigint')),
    );
    return;
  }
  // Classes that share a dtype have names of different lengths.
  key.push(
    operand.kind + 4 * (operand.type.code + 16 * (operand.className.length + 32 * shape.length)),
  );
  if (operand.type.size === 1) key.push(operand.scale, operand.zeroPoint);
  for (let axis = 0; axis < shape.length; axis++) key.push(shape[axis], operand.stride[axis]);
}

/** @type {(settings: Settings | undefined, operands: Operand[], inputCount: number) => number[]} */
export function keyOf(settings, operands, inputCount) {
  const key = [inputCount];
  if (settings) {
    const { relu, keepDims, skipNaN, smallest, axes } = settings;
    const flags = (relu ? 1 : 0) | (keepDims ? 2 : 0) | (skipNaN ? 4 : 0) | (smallest ? 8 : 0);
    key.push(flags + 16 * (settings.type?.code ?? 0), axes ? axes.length : -1);
    key.push(settings.k ?? settings.ddof ?? settings.scale ?? 0, settings.zeroPoint ?? 0);
    if (axes) for (const axis of axes) key.push(axis);
  }
  for (const operand of operands) addOperand(key, operand);
  return key;
}

/** @type {(cache: Cache, key: number[]) => Compiled | undefined} */
export function lookUp(cache, key) {
  for (let index = 0; index < cache.length; index++) {
    const entry = cache[index];
    if (sameShape(entry.key, key)) {
      for (; index > 0; index--) cache[index] = cache[index - 1];
      cache[0] = entry;
      return entry.compiled;
    }
  }
  return undefined;
}

/** @type {(cache: Cache, key: number[], compiled: Compiled) => Compiled} */
export function remember(cache, key, compiled) {
  if (cache.unshift({ key, compiled }) > MAX_ENTRIES) cache.pop();
  return compiled;
}
