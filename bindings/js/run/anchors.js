// Finds the arrays that are neighbours in a record, such as r, g and b. The engine moves them together if
// they have one anchor, which promises that they keep their distances on every run of the plan.
/** @import { Compiled } from '../compile/compile.js' */
/** @import { View } from '../compile/program.js' */
import { sameShape } from '../basics/shapes.js';

/**
 * @typedef {object} Anchoring
 * @property {number[]} anchors For each of the engine's operands, 1 more than the index of the first in
 *   its record, or 0.
 * @property {number[]} distances From that first one, in bytes.
 * @property {string} key Names the plan that relies on them.
 */

/** The most that the engine moves together. */
const MAX_CHANNELS = 16;

/**
 * How close a neighbour is, in bytes, or 0 if there is no room for one. A view that is a whole stride
 * away or more may be sliding along the array, and would need a plan for each distance.
 * @param {View} view
 */
function recordBytes({ type, shape, stride }) {
  let closest = Infinity;
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] > 1 && stride[axis]) closest = Math.min(closest, Math.abs(stride[axis]));
  }
  return closest > 1 && closest < Infinity ? Math.min(closest, MAX_CHANNELS) * type.size : 0;
}

/** @type {(a: View, b: View) => boolean} */
const sameLayout = (a, b) =>
  a.type.size === b.type.size && sameShape(a.stride, b.stride) && sameShape(a.shape, b.shape);

/**
 * Undefined if no arrays are neighbours. Inputs are never moved with outputs, so they aren't compared.
 * @type {(compiled: Compiled, views: View[], addresses: number[], hosts?: number[]) => Anchoring | undefined}
 */
export function anchor(compiled, views, addresses, hosts) {
  const inputCount = compiled.inputs.length;
  let anchors;
  let distances;
  for (let index = 1; index < views.length; index++) {
    const record = recordBytes(views[index]);
    for (let first = index < inputCount ? 0 : inputCount; record && first < index; first++) {
      const distance = addresses[index] - addresses[first];
      if (distance === 0 || Math.abs(distance) >= record || distances?.[first]) continue;
      if (hosts?.[first] !== hosts?.[index] || !sameLayout(views[first], views[index])) continue;
      anchors ??= views.map(() => 0);
      distances ??= anchors.slice();
      anchors[first] = anchors[index] = first + 1;
      distances[index] = distance;
      break;
    }
  }
  if (!anchors || !distances) return undefined;
  const last = compiled.anchoring;
  if (last && sameShape(last.anchors, anchors) && sameShape(last.distances, distances)) return last;
  const key = `${compiled.serial} ${anchors} ${distances}`;
  return (compiled.anchoring = { anchors, distances, key });
}
