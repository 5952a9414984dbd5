/** @typedef {{ dtype: string, range: number[], shape: number[] }} NativeArray Filled evenly over its range. */

/**
 * @typedef {object} NativeRow
 * @property {string} id What the contenders know it by.
 * @property {string} name
 * @property {number} [size] In elements. An algorithm has none.
 * @property {NativeArray[]} arrays The inputs, then the output.
 * @property {boolean} [isExact] Its results are correctly rounded.
 * @property {number} [slack] How far two results may be apart, beyond the relative tolerance.
 */

/**
 * An operation on vectors of one dtype.
 * @typedef {object} Operation
 * @property {string} id
 * @property {string} [name]
 * @property {number[]} inputs Their lengths.
 * @property {number} [out] Its length, if not the first input's.
 * @property {string} [dtype] Float32 by default.
 * @property {string} [outDtype]
 * @property {number[]} [range] Of the inputs' values.
 */

const POSITIVE = [0.01, 2];
const SAMPLES = [-32768, 32768];

/** As in bench.hpp. */
const HEADS = 8;

/** @type {(operation: Operation, size: number) => NativeRow} */
function rowOf(operation, size) {
  const { id, name = id, inputs, out = inputs[0] } = operation;
  const { dtype = 'float32', outDtype = dtype, range = [-4, 4] } = operation;
  const operands = inputs.map((length) => ({ dtype, range, shape: [length] }));
  return {
    id,
    name,
    size,
    arrays: [...operands, { dtype: outDtype, range: [0, 0], shape: [out] }],
  };
}

/**
 * The rotary position embeddings, if the size holds a whole token.
 * @param {number} size
 */
function rotationsOf(size) {
  const table = size / HEADS / 2;
  return ['Pairs', 'Halves'].flatMap((kind) =>
    [64, 128]
      .filter((width) => size >= HEADS * width)
      .map((width) => ({
        id: `rotate${kind}${width}`,
        name: `rotary embedding of [N,${HEADS},${width}] by ${kind.toLowerCase()}`,
        inputs: [size, table, table],
      })),
  );
}

/**
 * @param {number} size
 * @returns {NativeRow[]}
 */
export function rowsOf(size) {
  const [one, two, three] = [1, 2, 3].map((count) => Array(count).fill(size));
  const triples = size - (size % 3);
  const exact = [
    { id: 'add', inputs: two },
    { id: 'mul', inputs: two },
    { id: 'maximum', inputs: two },
    { id: 'divRelu', name: 'div with ReLU', inputs: two },
    { id: 'sqrt', inputs: one, range: POSITIVE },
    { id: 'chain', name: 'relu((a - b) * c + 0.5)', inputs: three },
    { id: 'scaleColumns', name: '[N,3] * [3]', inputs: [triples, 3] },
    { id: 'scaleRows', name: '[N,3] * [N,1]', inputs: [triples, triples / 3] },
    { id: 'addHalf', name: 'float16 add', inputs: two, dtype: 'float16' },
    {
      id: 'cast',
      name: 'cast int16 to float32',
      inputs: one,
      dtype: 'int16',
      outDtype: 'float32',
      range: SAMPLES,
    },
    { id: 'qmul', name: 'Q15 multiply', inputs: two, dtype: 'int16', range: SAMPLES },
  ];
  const others = [
    { id: 'addQuantised', name: 'quantised add', inputs: two, dtype: 'uint8', range: [0, 256] },
    ...['exp', 'tanh', 'sigmoid', 'softmax'].map((id) => ({ id, inputs: one })),
    { id: 'log', inputs: one, range: POSITIVE },
    ...['sum', 'max'].map((id) => ({ id, inputs: one, out: 1, range: POSITIVE })),
    { id: 'argmax', inputs: one, out: 1, outDtype: 'int32' },
    { id: 'dot', inputs: two, out: 1, range: POSITIVE },
    { id: 'sumColumns', name: 'sum of [N,3], axis 0', inputs: [triples], out: 3, range: POSITIVE },
    ...rotationsOf(size),
  ];
  return [
    ...exact.map((operation) => ({ ...rowOf(operation, size), isExact: true })),
    ...others.map((operation) => rowOf(operation, size)),
  ];
}

/** @type {(id: string, size: number, out?: number) => NativeRow} */
export const singleRow = (id, size, out) =>
  rowOf({ id, inputs: [size], out, range: POSITIVE }, size);

/**
 * The line that asks a contender to time the row.
 * @param {NativeRow} row
 */
export function requestFor({ id, arrays }) {
  const descriptions = arrays.map(({ dtype, range, shape }) =>
    [dtype, ...range, ...shape].join(' '),
  );
  return [id, ...descriptions].join(',');
}
