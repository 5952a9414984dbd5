// The layouts to sweep, each of about `size` elements.

/** @typedef {{ shape: number[], stride: number[], offset: number }} View */

/**
 * @typedef {object} Layout
 * @property {string} name
 * @property {number[]} shape
 * @property {View} [input] The last input's view. All else is row-major.
 * @property {View} [out]
 * @property {number[]} [axes] Those to reduce, if not all.
 * @property {boolean} [isBasic] It is swept for every op and dtype.
 */

const INNER_SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {number[]} shape */
export const countOf = (shape) => shape.reduce((count, length) => count * length, 1);

/** @type {(shape: number[], step?: number, offset?: number) => View} */
export function rowMajor(shape, step = 1, offset = 0) {
  return { shape, stride: shape.map((_, axis) => step * countOf(shape.slice(axis + 1))), offset };
}

/** @type {(shape: number[], stride: number[], offset?: number) => View} */
const view = (shape, stride, offset = 0) => ({ shape, stride, offset });

/** @type {(name: string, input: View) => Layout} */
const reading = (name, input) => ({ name, shape: input.shape, input });

/**
 * The layouts of one operand, which suit every op.
 * @param {number} size
 * @returns {Layout[]}
 */
function operandLayouts(size) {
  const side = Math.sqrt(size);
  return [
    { name: 'flat', shape: [size], isBasic: true },
    { name: 'odd length', shape: [size + 15] },
    reading('misaligned', rowMajor([size], 1, 1)),
    reading('reversed', rowMajor([size], -1, size - 1)),
    ...[2, 3, 4, 7].map((step) => reading(`stride ${step}`, rowMajor([size], step))),
    reading('transposed', view([side, side], [1, side])),
    reading('padded rows', view([side, side - 1], [side + 3, 1])),
  ];
}

/**
 * @param {number} size
 * @returns {Layout[]}
 */
export function mapLayouts(size) {
  const side = Math.sqrt(size);
  const square = [side, side];
  const pixels = Math.ceil(size / 3);
  const shortRows = INNER_SIZES.flatMap((inner) => {
    const shape = [Math.ceil(size / inner), inner];
    return [
      { name: `[N,${inner}] with [${inner}]`, shape, input: rowMajor([inner]) },
      { name: `[N,${inner}] with [N,1]`, shape, input: rowMajor([shape[0], 1]) },
      reading(`[N,${inner}] of [N,${inner + 1}]`, view(shape, [inner + 1, 1])),
    ];
  });
  return [
    ...operandLayouts(size),
    { name: 'scalar', shape: [size], input: rowMajor([]), isBasic: true },
    { name: '[M,M] with [M]', shape: square, input: rowMajor([side]) },
    { name: '[M,M] with [M,1]', shape: square, input: rowMajor([side, 1]) },
    reading('HWC to CHW', view([3, pixels], [1, 3])),
    reading('CHW to HWC', view([pixels, 3], [1, pixels])),
    reading('RGB to BGR', view([pixels, 3], [3, -1], 2)),
    { name: 'out stride 2', shape: [size], out: rowMajor([size], 2) },
    { name: 'out reversed', shape: [size], out: rowMajor([size], -1, size - 1) },
    { name: 'out transposed', shape: square, out: view(square, [1, side]) },
    ...shortRows,
  ];
}

/**
 * @param {number} size
 * @returns {Layout[]}
 */
export function foldLayouts(size) {
  const side = Math.sqrt(size);
  /** @type {(name: string, shape: number[], input?: View) => Layout[]} */
  const eachAxis = (name, shape, input) =>
    shape.map((_, axis) => ({ name: `${name} axis ${axis}`, shape, input, axes: [axis] }));
  /** @type {(layout: Layout) => Layout} */
  const basic = (layout) => ({ ...layout, isBasic: true });
  return [
    ...operandLayouts(size).map((each) => (each.name === 'transposed' ? basic(each) : each)),
    ...eachAxis('[M,M]', [side, side]).map(basic),
    ...eachAxis('transposed', [side, side], view([side, side], [1, side])).map(basic),
    ...eachAxis('[8,N,8]', [8, size / 64, 8]),
    ...eachAxis('[3,N]', [3, Math.ceil(size / 3)]),
    ...[...INNER_SIZES, 21].flatMap((inner) =>
      eachAxis(`[N,${inner}]`, [Math.ceil(size / inner), inner]),
    ),
  ];
}
