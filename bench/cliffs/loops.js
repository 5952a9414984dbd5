// Writes a plain loop for each case. Every loop is a function of its own with its strides as
// constants, as one written for the job would be: a shared loop would turn megamorphic and flatter us.
/** @import { Fold } from './folds.js' */
/** @import { Formula } from './formulas.js' */
/** @import { View } from './layouts.js' */
import { compileFunction } from 'node:vm';
import { countOf, rowMajor } from './layouts.js';

/** @typedef {(...arrays: unknown[]) => void} Loop Takes the output, then the inputs. */

const NAMES = ['a', 'b', 'c'];
let loopCount = 0;

/** @type {(view: View, rank: number) => string} */
function indexOf({ shape, stride, offset }, rank) {
  const terms = shape.flatMap((length, axis) =>
    length > 1 && stride[axis] ? [`i${axis + rank - shape.length} * ${stride[axis]}`] : [],
  );
  return [offset, ...terms].join(' + ');
}

/** @type {(views: View[], rank: number) => string} */
function loads(views, rank) {
  const each = views.map((view, at) => `${NAMES[at]} = in${at}[${indexOf(view, rank)}]`);
  return `const ${each.join(', ')}; let t, u;`;
}

/** @type {(shape: number[], axes: number[], body: string) => string} */
function nest(shape, axes, body) {
  const heads = axes.map((axis) => `for (let i${axis} = 0; i${axis} < ${shape[axis]}; i${axis}++)`);
  return `${heads.join(' ')} { ${body} }`;
}

/**
 * The axes, outermost in memory first.
 * @param {View} view
 */
function memoryOrder({ shape, stride }) {
  const axes = [...shape.keys()].filter((axis) => shape[axis] > 1);
  return axes.sort((a, b) => Math.abs(stride[b]) - Math.abs(stride[a]));
}

/** @type {(body: string, setUp?: string) => Loop} */
function compile(body, setUp = '') {
  // Equal source texts would share their type feedback.
  const loop = `function loop${loopCount++}(out, in0, in1, in2) { ${body} }`;
  return compileFunction(`${setUp} return ${loop}`)();
}

/** @type {(formula: Formula, inputs: View[], out: View) => Loop} */
export function mapLoop({ text }, inputs, out) {
  const rank = out.shape.length;
  const body = `${loads(inputs, rank)} out[${indexOf(out, rank)}] = ${text};`;
  return compile(nest(out.shape, memoryOrder(out), body));
}

/** @type {(fold: Fold, inputs: View[], axes: number[]) => Loop} */
export function foldLoop({ inputs: inputTypes, start, step, finish }, inputs, axes) {
  const { shape } = inputs[0];
  const rank = shape.length;
  const kept = shape.map((length, axis) => (axes.includes(axis) ? 1 : length));
  const reduced = shape.map((length, axis) => (axes.includes(axis) ? length : 1));
  const slot = indexOf(rowMajor(kept), rank);
  const term = `${loads(inputs, rank)} const i = ${indexOf(rowMajor(reduced), rank)}; ${step}`;
  const constants = `const n = ${countOf(reduced)};`;

  // The row-major index is that of the first of equals only if the walk is row-major too.
  const order = memoryOrder(finish === '$k' && axes.length > 1 ? rowMajor(shape) : inputs[0]);
  const inner = order.filter((axis) => axes.includes(axis));
  const outer = order.filter((axis) => !axes.includes(axis));
  if (inner.length === 0 || inner.at(-1) === order.at(-1)) {
    const slice = `let $s = ${start}, $k = 0; ${nest(shape, inner, term)} out[${slot}] = ${finish};`;
    return compile(constants + nest(shape, outer, slice));
  }

  // Along an outer axis, a row of running states keeps the walk in memory order.
  const count = countOf(kept);
  const State = start.endsWith('n') ? inputTypes[0].Array.name : 'Float64Array';
  /** @param {string} text */
  const atSlot = (text) => text.replace(/\$([sk])/g, '$1[j]');
  return compile(
    `${constants} s.fill(${start}); k.fill(0);
    ${nest(shape, order, `const j = ${slot}; ${atSlot(term)}`)}
    for (let j = 0; j < ${count}; j++) out[j] = ${atSlot(finish)};`,
    `const s = new ${State}(${count}), k = new Float64Array(${count});`,
  );
}
