// Turns an op, a dtype and a layout into a call in an arena and the plain loop that it must beat.
/** @import { Type } from './dtypes.js' */
/** @import { Fold } from './folds.js' */
/** @import { Formula } from './formulas.js' */
/** @import { Layout, View } from './layouts.js' */
/** @import { Workload } from '../workloads/workload.js' */
import * as lw from 'lanewise';
import { checkClose } from '../support/check.js';
import { seededRandom } from '../support/random.js';
import { countOf, rowMajor } from './layouts.js';
import { foldLoop, mapLoop } from './loops.js';

const POSITIVE_ONLY = ['sqrt', 'rsqrt', 'log', 'pow'];
const arena = lw.arena(64 << 20);

/** @type {Map<string, any>} */
const samples = new Map();

/**
 * Values that are never 0, and whose sums and products stay in the normal range.
 * @type {(type: Type, op: string, seed: number, length: number) => any}
 */
function sample(type, op, seed, length) {
  const isSigned = type.isSigned && !POSITIVE_ONLY.includes(op);
  const isNearOne = op === 'prod';
  const key = `${type.name} ${isSigned} ${isNearOne} ${seed}`;
  if (!(samples.get(key)?.length >= length)) {
    const random = seededRandom(seed);
    const next = () => {
      const isReal = type.name.startsWith('float');
      const wide = isReal ? 0.25 + random() : Math.floor(1 + 100 * random());
      const narrow = isReal ? 1 + (random() - 0.5) / 256 : 1;
      const value = (isNearOne ? narrow : wide) * (isSigned && random() < 0.5 ? -1 : 1);
      return type.isBig ? BigInt(value) : value;
    };
    samples.set(key, type.Array.from({ length }, next));
  }
  return samples.get(key).subarray(0, length);
}

/** @param {View} view */
function extentOf({ shape, stride, offset }) {
  return shape.reduce(
    (end, length, axis) => end + Math.max(stride[axis] * (length - 1), 0),
    offset + 1,
  );
}

/**
 * What a caller would pass: a number, a typed array, or a tensor with no more fields than it needs.
 * @type {(data: any, view: View) => unknown}
 */
function operandOf(data, view) {
  const { shape } = view;
  const isPlain = JSON.stringify(view) === JSON.stringify(rowMajor(shape));
  if (!isPlain) return { data, ...view };
  if (shape.length === 0) return data[0];
  return shape.length === 1 ? data : { data, shape };
}

/** @type {(op: string, operands: unknown[], options?: object) => () => unknown} */
function callOf(op, operands, options) {
  const [name, dtype] = op.split(':');
  const call = Reflect.get(lw, name);
  const [a, b, c, d] = [...operands, ...(dtype ? [dtype] : []), options];
  return () => call(a, b, c, d);
}

/** @type {(work: Formula | Fold, layout: Layout) => boolean} */
export function suits(work, { shape, input }) {
  return work.inputs.length > 1 || !input || countOf(input.shape) === countOf(shape);
}

/**
 * The two contenders, whose results agree. They last until the next case is made.
 * @type {(label: string, work: Formula | Fold, layout: Layout) => { ours: () => unknown, plain: () => void, loop: Function }}
 */
export function makeCase(label, work, layout) {
  const { op, inputs, result } = work;
  const { shape, axes = [...shape.keys()] } = layout;
  const isFold = 'step' in work;
  const views = inputs.map(() => rowMajor(shape));
  views[views.length - 1] = layout.input ?? views[0];
  const outShape = isFold ? shape.filter((_, axis) => !axes.includes(axis)) : shape;
  const outView = layout.out ?? rowMajor(outShape);

  arena.reset();
  const data = inputs.map((type, at) => arena.from(sample(type, op, at, extentOf(views[at]))));
  const expected = new result.Array(extentOf(outView));
  const actual = arena.from(expected);
  const operands = data.map((array, at) => operandOf(array, views[at]));
  // A whole reduction gives a number, which needs no options.
  const givesNumber = isFold && !layout.axes && !(op === 'dot' && shape.length > 1);
  const out = outShape.length > 0 ? operandOf(actual, outView) : actual;
  const options = isFold ? { axis: axes, out } : { out };
  const ours = callOf(op, operands, givesNumber ? undefined : options);
  const loop = isFold ? foldLoop(work, views, axes) : mapLoop(work, views, outView);
  const [a, b, c] = data;
  const plain = () => loop(expected, a, b, c);

  const returned = ours();
  plain();
  checkClose(
    label,
    givesNumber ? [Number(returned)] : actual,
    expected,
    result.isFloat ? (result.bits > 16 ? 2e-3 : 2e-2) : 0,
  );
  return { ours, plain, loop };
}

/**
 * The same for an algorithm.
 * @type {(dtype: string, workload: Workload) => Record<string, () => unknown>}
 */
export function makeAlgorithmCase(dtype, { name, filled, slack, ...make }) {
  arena.reset();
  const inputs = make.inputs().map((input) => arena.from(input));
  const [expected] = make.outputs();
  const actual = arena.from(expected);
  const ours = make.ours(...inputs, actual);
  const plain = make.plain(...inputs, expected);
  ours();
  plain();
  checkClose(`${dtype} ${name}`, actual.slice(0, filled), expected.slice(0, filled), 0, slack);
  return { ours, plain };
}
