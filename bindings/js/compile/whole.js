// The engine works on one shape, the whole, with one set of axes that make a slice, and it keeps every
// axis of a reduced value. Separate calls drop those axes, and then broadcast from the last. So each
// value is given a landing: the axes of the whole on which its own long axes lie, as bits. An axis is
// long unless its length is 1, and broadcasting never changes their order.
/** @import { Value, Work } from './infer.js' */
import { showShape } from '../basics/messages.js';
import { MAX_ELEMENTS, countOf, hasAxis, sameShape } from '../basics/shapes.js';
import { isNumber, keepDimsHint } from './infer.js';

/**
 * @typedef {object} Whole
 * @property {number[]} shape
 * @property {number} landing Of a value of that shape.
 * @property {number} reducedLanding Of a reduction's value.
 */

/** @typedef {{ shape: number[], stride: number[] }} Layout */

/** @param {number[]} shape */
const longAxesOf = (shape) =>
  shape.reduce((axes, length, axis) => (length === 1 ? axes : axes | (1 << axis)), 0);

/** @type {(shape: number[], axes: number) => number[]} */
const lengthsOf = (shape, axes) => shape.filter((_, axis) => hasAxis(axes, axis));

/** @type {(name: string, sliced: Work[], results: Value[]) => Whole} */
export function findWhole(name, sliced, results) {
  const { shape } = sliced[0] ?? results.find((value) => !isNumber(value)) ?? results[0];
  const axes = sliced[0]?.axes ?? 0;
  for (const work of sliced) {
    const { label } = work.step;
    if (!sameShape(work.shape, shape)) {
      const hint = keepDimsHint(work.operands.some((value) => value.hasDroppedAxes));
      throw new RangeError(
        `${label}: reductions must share one shape, not ${showShape(shape)} and ${showShape(work.shape)}${hint}`,
      );
    }
    if (work.axes !== axes) throw new RangeError(`${label}: reductions must share their axes`);
  }
  if (countOf(shape) > MAX_ELEMENTS) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} has more than the limit of 2^36 elements`,
    );
  }
  const landing = longAxesOf(shape);
  return { shape, landing, reducedLanding: landing & ~axes };
}

/** @type {(label: string, whole: Whole, result: Value) => number} */
export function landingOfResult(label, whole, { shape, followsReduction, hasDroppedAxes }) {
  if (sameShape(shape, whole.shape)) return whole.landing;
  const lengths = lengthsOf(shape, longAxesOf(shape));
  for (const landing of followsReduction ? [whole.reducedLanding, whole.landing] : []) {
    if (sameShape(lengths, lengthsOf(whole.shape, landing))) return landing;
  }
  throw new RangeError(
    `${label}: results must share one shape, or be reduced from it, not ${showShape(whole.shape)} ` +
      `and ${showShape(shape)}${keepDimsHint(hasDroppedAxes)}`,
  );
}

/**
 * For each axis of a shape, the whole's that it lies on, or -1 if it isn't long.
 * @type {(shape: number[], landing: number) => number[]}
 */
function axesLandedOn(shape, landing) {
  let next = 0;
  return shape.map((length) => {
    if (length === 1) return -1;
    while (!hasAxis(landing, next)) next++;
    return next++;
  });
}

/**
 * The landing of an operand that broadcasts to `shape`, which has `landing`.
 * @type {(operand: Value, shape: number[], landing: number) => number}
 */
export function landingOfOperand(operand, shape, landing) {
  const axes = axesLandedOn(shape, landing).slice(shape.length - operand.shape.length);
  return axes.reduce(
    (bits, axis, own) => (operand.shape[own] === 1 ? bits : bits | (1 << axis)),
    0,
  );
}

/**
 * An array's layout at the whole's rank. A stride that is never taken is 0.
 * @type {(whole: Whole, layout: Layout, landing: number) => Layout}
 */
export function spread(whole, { shape, stride }, landing) {
  const layout = { shape: whole.shape.map(() => 1), stride: whole.shape.map(() => 0) };
  axesLandedOn(shape, landing).forEach((axis, own) => {
    if (axis < 0) return;
    layout.shape[axis] = shape[own];
    if (countOf(shape) > 0) layout.stride[axis] = stride[own];
  });
  return layout;
}
