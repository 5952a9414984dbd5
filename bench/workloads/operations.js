// Single calls, at any size.
/** @import { Bind, Data, Workload } from './workload.js' */
import * as lw from 'lanewise';
import { nextTokenByLoop } from '../../examples/next-token.js';
import { fillRandom } from '../support/random.js';
import { directly, withOut } from './calls.js';
import * as loops from './loops.js';

export const SIZES = [16, 1024, 65536, 4 << 20];

const chain = lw.fuse((a, b, c) => lw.relu(lw.add(lw.mul(lw.sub(a, b), c), 0.5)));

/** @type {(call: (...args: any[]) => unknown, options?: object) => Bind} */
function onRowsOfThree(call, options) {
  return (x, ...rest) => withOut(call, options)(lw.reshape(x, [-1, 3]), ...rest);
}

/**
 * @param {number} size
 * @returns {Workload[]}
 */
export function operationsOf(size) {
  const rowsOfThree = size - (size % 3);
  /** @type {(lengths: number[], low?: number, high?: number) => () => Data[]} */
  const floats = (lengths, low, high) => () =>
    lengths.map((length, seed) => fillRandom(new Float32Array(length), seed, low, high));
  /** @type {(count: number) => () => Data[]} */
  const samples = (count) => () =>
    Array.from({ length: count }, (_, seed) =>
      fillRandom(new Int16Array(size), seed, -32768, 32768),
    );
  const [one, two, three] = [1, 2, 3].map((count) => floats(Array(count).fill(size)));
  const logits = floats([size], -8, 8);
  const words = () => [fillRandom(new Uint32Array(size), 0, 0, 2 ** 32)];
  const whole = () => new Float32Array(size);
  const single = () => new Float32Array(1);

  /** @type {[keyof loops | 'softmax', string, () => Data[], () => Data, Bind][]} */
  const rows = [
    ['add', 'add', two, whole, withOut(lw.add)],
    ['maximum', 'maximum', two, whole, withOut(lw.maximum)],
    ['divRelu', 'div with ReLU', two, whole, withOut(lw.div, { activation: 'relu' })],
    ['chain', 'relu((a - b) * c + 0.5)', three, whole, withOut(chain)],
    [
      'scaleRows',
      '[N,3] * [3]',
      floats([rowsOfThree, 3]),
      () => new Float32Array(rowsOfThree),
      onRowsOfThree(lw.mul),
    ],
    ['exp', 'exp', logits, whole, withOut(lw.exp)],
    ['sigmoid', 'sigmoid', logits, whole, withOut(lw.sigmoid)],
    ['softmax', 'softmax', logits, whole, withOut(lw.softmax)],
    ['logSoftmax', 'logSoftmax', logits, whole, withOut(lw.logSoftmax)],
    ['sum', 'sum', floats([size], 0), single, (x, out) => () => (out[0] = lw.sum(x))],
    [
      'sumColumns',
      'sum of [N,3], axis 0',
      floats([rowsOfThree], 0),
      () => new Float32Array(3),
      onRowsOfThree(lw.sum, { axis: 0 }),
    ],
    ['std', 'std', one, single, (x, out) => () => (out[0] = lw.std(x))],
    ['max', 'max', one, single, (x, out) => () => (out[0] = lw.max(x))],
    ['argmax', 'argmax', one, () => new Int32Array(1), (x, out) => () => (out[0] = lw.argmax(x))],
    ['dot', 'dot', floats([size, size], 0), single, (a, b, out) => () => (out[0] = lw.dot(a, b))],
    [
      'cast',
      'cast int16 to float32',
      samples(1),
      whole,
      (x, out) => withOut(lw.cast)(x, 'float32', out),
    ],
    ['qmul', 'Q15 multiply', samples(2), () => new Int16Array(size), withOut(lw.qmul)],
    ['popcount', 'popcount of uint32', words, () => new Uint32Array(size), withOut(lw.popcount)],
  ];
  return rows.map(([id, name, inputs, output, ours]) => {
    const plain = directly(id === 'softmax' ? nextTokenByLoop : loops[id]);
    return { id, name, size, inputs, outputs: () => [output()], ours, plain };
  });
}
