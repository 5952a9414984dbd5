// Tells whether an argument would be read as an earlier one was, for less than reading it costs.
/** @import { ArrayOperand } from './operand.js' */
/** @import { Placement } from './placements.js' */
import { TENSOR, mayBeTensor } from './operand.js';
import { placements } from './placements.js';

/**
 * All that was read of an operand in an arena. It refers to no array, and so keeps none alive. The
 * `address` and `length` are those of its `data`.
 * @typedef {Omit<ArrayOperand, 'data' | 'placement' | 'first' | 'end'> & { address: number, length: number }} Likeness
 */

/** @type {(operand: ArrayOperand, placement: Placement) => Likeness} */
export function likenessOf(operand, { address, operand: whole }) {
  const { kind, className, type, shape, stride, offset, scale, zeroPoint } = operand;
  const length = whole.end;
  return { kind, className, type, shape, stride, offset, scale, zeroPoint, address, length };
}

/**
 * Of a typed array, or of a tensor's `data`.
 * @param {unknown} value
 */
export const placementOf = (value) =>
  placements.get(/** @type {object} */ (mayBeTensor(value) ? value.data : value));

/** @type {(tensor: Record<string, unknown>, known: Likeness) => boolean} */
function hasLayout(tensor, known) {
  const { stride, offset } = tensor;
  const shape = tensor.shape ?? tensor.dims;
  const rank = known.shape.length;
  if (!Array.isArray(shape) || shape.length !== rank) return false;
  const steps = Array.isArray(stride) && stride.length === rank ? stride : undefined;
  if (!steps && (stride !== undefined || tensor.strides !== undefined)) return false;
  let count = 1;
  for (let axis = rank - 1; axis >= 0; count *= known.shape[axis--]) {
    if (shape[axis] !== known.shape[axis]) return false;
    if ((steps ? steps[axis] : count) !== known.stride[axis]) return false;
  }
  return offset === undefined
    ? known.offset === 0 && (steps !== undefined || count === known.length)
    : offset === known.offset;
}

/** @type {(tensor: Record<string, unknown>, known: Likeness) => boolean} */
function hasQuantization({ scale, zeroPoint }, known) {
  if (known.scale === 0) return scale === undefined && zeroPoint === undefined;
  return (
    typeof scale === 'number' &&
    Math.fround(scale) === known.scale &&
    (zeroPoint === undefined ? 0 : zeroPoint) === known.zeroPoint
  );
}

/**
 * The value must have that placement, in the arena that `known` is from. The rarer ways of writing a tensor
 * count as unlike.
 * @type {(value: unknown, placement: Placement, known: Likeness) => boolean}
 */
export function isLike(value, { address, operand: whole }, known) {
  if (address !== known.address || whole.end !== known.length) return false;
  if (whole.className !== known.className) return false;
  if (value === whole.data) return known.kind !== TENSOR;
  const tensor = /** @type {Record<string, unknown>} */ (value);
  const dtype = tensor.dtype ?? tensor.type;
  return (
    known.kind === TENSOR &&
    (dtype === undefined ? known.type === whole.type : dtype === known.type.name) &&
    hasQuantization(tensor, known) &&
    hasLayout(tensor, known)
  );
}
