// Takes the short way of flat.js for plain row-major tensors of one shape, and numbers.
/** @import { Op } from '../compile/op.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Activation } from './flat.js' */
import { typeOfClass } from '../basics/dtypes.js';
import { classNameOf, lengthOf } from '../basics/typed-arrays.js';
import { LW_MAX_RANK } from '../generated/engine.js';
import { mayBeTensor } from '../operands/operand.js';
import { callFlat } from './flat.js';

/** @typedef {Record<string, unknown>} Fields */

/** @type {(lengths: unknown, shape: unknown[]) => boolean} */
function isShape(lengths, shape) {
  if (!Array.isArray(lengths) || lengths.length !== shape.length) return false;
  for (let axis = 0; axis < shape.length; axis++) if (lengths[axis] !== shape[axis]) return false;
  return true;
}

/**
 * The elements in a valid shape, or else 0.
 * @param {unknown[]} shape
 */
function checkedCount(shape) {
  let count = shape.length <= LW_MAX_RANK ? 1 : 0;
  for (let axis = 0; count > 0 && axis < shape.length; axis++) {
    const length = /** @type {number} */ (shape[axis]);
    count = Number.isInteger(length) && length > 0 ? count * length : 0;
  }
  return count;
}

/**
 * The `data` of a tensor that has this shape, and says nothing else that its data doesn't.
 * @type {(tensor: Fields, shape: unknown[]) => TypedArray | undefined}
 */
function plainData(tensor, shape) {
  if (
    tensor.stride !== undefined ||
    tensor.offset !== undefined ||
    tensor.scale !== undefined ||
    tensor.zeroPoint !== undefined ||
    tensor.strides !== undefined ||
    !isShape(tensor.shape ?? tensor.dims, shape)
  ) {
    return undefined;
  }
  const { data } = tensor;
  const dtype = tensor.dtype ?? tensor.type;
  const type = typeOfClass(classNameOf(data));
  const agrees = type !== undefined && (dtype === undefined || dtype === type.name);
  return agrees ? /** @type {TypedArray} */ (data) : undefined;
}

/**
 * Returns `out`, or undefined if the call doesn't suit. A unary op has no `b`.
 * @type {(op: Op, a: unknown, b: unknown, out: unknown, activation: Activation) => unknown}
 */
export function callFlatOnTensors(op, a, b, out, activation) {
  const needsB = op.arity > 1 && typeof b !== 'number';
  if (!mayBeTensor(a) || !mayBeTensor(out) || (needsB && !mayBeTensor(b))) return undefined;
  const shape = a.shape ?? a.dims;
  if (!Array.isArray(shape)) return undefined;
  const second = needsB ? plainData(/** @type {Fields} */ (b), shape) : b;
  if (needsB && second === undefined) return undefined;
  const first = plainData(a, shape);
  const target = first && plainData(out, shape);
  // The length is read after the tensors' getters have run, and callFlat holds the others to it.
  if (!target || checkedCount(shape) !== lengthOf(target)) return undefined;
  return callFlat(op, first, second, undefined, target, activation) && out;
}
