import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { assertRefuses, assertValues } from './support/assertions.js';
import { detach, zeros } from './support/tensors.js';

const x = new Float32Array(6);
const bytes = new Uint8Array(6);
const matrix = { data: x, shape: [2, 3] };
const out = new Float32Array(6).fill(7);
const negate = (fields) => lw.neg({ ...matrix, ...fields }, { out });
const into = (fields) => lw.neg(matrix, { out: { data: out, shape: [2, 3], ...fields } });

// Each row has what is wrong, the call, and the words that its message must hold.
const TYPE_ERRORS = [
  ['mixed dtypes', () => lw.add(x, bytes, { out }), 'add', 'float32', 'uint8', 'cast'],
  ['mixed dtypes in dot', () => lw.dot(x, bytes), 'dot', 'float32', 'uint8'],
  ['a missing operand', () => lw.add(x), 'add', 'undefined'],
  ['a string operand', () => lw.add(x, '1', { out }), 'add', "'1'"],
  ['a null operand', () => lw.sum(null), 'sum', 'null'],
  ['a DataView', () => lw.neg(new DataView(x.buffer), { out }), 'neg'],
  ['a nested array', () => lw.add(x, [[1]], { out }), 'add', 'plain array'],
  ['an array with holes', () => lw.add(x, Array(6), { out }), 'add', 'undefined'],
  ['a detached operand', () => lw.neg(detach(x.slice()), { out }), 'neg', 'detached'],
  ['a detached out', () => lw.neg(x, { out: detach(x.slice()) }), 'neg', 'detached'],
  ['plain data in a tensor', () => negate({ data: [1, 2, 3, 4, 5, 6] }), 'data'],
  ['a tensor with no shape', () => negate({ shape: undefined }), 'shape'],
  ['an unknown dtype', () => negate({ dtype: 'bfloat16' }), 'bfloat16'],
  ['a dtype that contradicts data', () => negate({ dtype: 'int32' }), 'int32', 'Float32Array'],
  ['strides without stride', () => negate({ strides: [3, 1] }), 'stride'],
  ['a scale on floats', () => negate({ scale: 1 }), 'scale'],
  ['a zeroPoint with no scale', () => negate({ data: bytes, zeroPoint: 1 }), 'scale'],
  ['a mask that is not uint8', () => lw.where(x, x, x, { out }), 'where', 'uint8'],
  ['a narrow accumulator', () => lw.mulWideAdd(bytes, bytes, bytes), 'uint16'],
  ['an array where options belong', () => lw.add(x, x, out), 'add', '{ out }'],
  ['a tensor where options belong', () => lw.sum(x, matrix), 'sum', '{ out }'],
  ['a number where options belong', () => lw.sum(matrix, 0), 'sum', 'options'],
  ['an unknown option', () => lw.add(x, x, { out, activaton: 'relu' }), 'add', 'activaton'],
  ["another function's option", () => lw.exp(x, { out, activation: 'relu' }), 'exp', 'activation'],
  ['ddof outside variance', () => lw.mean(x, { ddof: 1 }), 'mean', 'ddof'],
  ['an unknown activation', () => lw.add(x, x, { out, activation: 'tanh' }), 'tanh'],
  ['an activation of one bound', () => lw.add(x, x, { out, activation: [0] }), 'activation'],
  ['an alpha that is no number', () => lw.elu(x, { out, alpha: '1' }), 'elu', 'alpha'],
  ['a flag that is no boolean', () => lw.sum(x, { keepDims: 1 }), 'keepDims'],
  ['an axis that is no number', () => lw.sum(x, { axis: '0' }), 'axis'],
  ['an out of another dtype', () => lw.neg(bytes, { out }), 'uint8', 'float32'],
  ['a float out for a mask', () => lw.less(x, x, { out }), 'less', 'uint8'],
  ['a float out for indices', () => lw.argmax(x, { out: out.subarray(5) }), 'argmax', 'integer'],
  ['a plain array as out', () => lw.neg(x, { out: [] }), 'neg', 'out'],
  ['a null out', () => lw.neg(x, { out: null }), 'neg', 'out'],
  ['a cast to no dtype', () => lw.cast(x, 'float', { out }), 'cast', 'float'],
  ['quantize with no scale', () => lw.quantize(x, {}), 'quantize', 'scale'],
  ['quantize to int16', () => lw.quantize(x, { scale: 1, dtype: 'int16' }), 'int16'],
  ['quantize of float64', () => lw.quantize(new Float64Array(1), { scale: 1 }), 'float64'],
  ['dequantize of plain bytes', () => lw.dequantize(bytes, { out }), 'dequantize', 'scale'],
  ['dot of a matrix with no axis', () => lw.dot(matrix, matrix), 'dot', 'axis'],
  ['softmax of integers', () => lw.softmax(bytes), 'softmax', 'uint8'],
  ['logSoftmax of integers', () => lw.logSoftmax(bytes), 'logSoftmax', 'uint8'],
  ['topk with no k', () => lw.topk(x), 'topk', 'k'],
  ['topk with half an out', () => lw.topk(x, 6, { out: { values: out } }), 'topk', 'out'],
];

const RANGE_ERRORS = [
  ['lengths that differ', () => lw.add(x, x.subarray(1), { out }), 'add', '[6]', '[5]'],
  ["shapes that don't broadcast", () => lw.mul(matrix, [1, 2], { out }), 'mul', '[2, 3]', '[2]'],
  ["a shape that doesn't fill its data", () => negate({ shape: [2, 2] }), '[2, 2]'],
  ['a negative length', () => negate({ shape: [-2, -3] }), '[-2, -3]'],
  ['a fractional length', () => negate({ shape: [4, 1.5] }), '1.5'],
  ['rank 9', () => negate({ shape: [6, 1, 1, 1, 1, 1, 1, 1, 1] }), 'rank'],
  ['a stride of the wrong rank', () => negate({ stride: [1] }), 'stride'],
  ['a stride past the end', () => negate({ stride: [4, 1] }), 'stride', '[4, 1]'],
  ['a stride before the start', () => negate({ stride: [-3, 1] }), 'stride'],
  ['an offset past the end', () => negate({ offset: 1 }), 'offset'],
  ['a scale of 0', () => negate({ data: bytes, scale: 0 }), 'scale'],
  ['a scale that float32 rounds to 0', () => negate({ data: bytes, scale: 1e-60 }), 'scale'],
  [
    'a zeroPoint outside the dtype',
    () => negate({ data: bytes, scale: 1, zeroPoint: -1 }),
    'zeroPoint',
  ],
  ['an out of another length', () => lw.neg(x.subarray(1), { out }), '[5]', '[6]'],
  ['an out of another shape', () => into({ shape: [3, 2] }), '[2, 3]', '[3, 2]'],
  ['an out with a stride of 0', () => into({ stride: [0, 1] }), 'overlap'],
  ['an out whose rows meet', () => into({ stride: [2, 1] }), 'overlap'],
  ['a fractional integer activation', () => lw.add(bytes, 1, { activation: [0, 0.5] }), '0.5'],
  ['an axis past the rank', () => lw.sum(matrix, { axis: 2 }), 'sum', 'axis 2', '[2, 3]'],
  ['a fractional axis', () => lw.softmax(x, { axis: 0.5, out }), 'softmax', 'axis'],
  ['a repeated axis', () => lw.sum(matrix, { axis: [1, -1] }), 'twice'],
  ['argmax over two axes', () => lw.argmax(matrix, { axis: [0, 1] }), 'argmax', 'one axis'],
  ['a negative ddof', () => lw.variance(x, { ddof: -1 }), 'ddof'],
  ['an infinite ddof', () => lw.std(x, { ddof: Infinity }), 'std', 'ddof'],
  ['a k past the length', () => lw.topk(x, 7), 'topk', '7'],
  ['a negative k', () => lw.topk(x, -1), 'topk', '-1'],
  ['softmax of rank 0', () => lw.softmax(zeros('float32', [])), 'softmax', 'axis'],
  [
    'over 2^36 elements',
    () => lw.sum({ data: x, shape: [2 ** 36 + 1], stride: [0] }),
    'sum',
    '2^36',
  ],
];

for (const [Class, rows] of [
  [TypeError, TYPE_ERRORS],
  [RangeError, RANGE_ERRORS],
]) {
  for (const [fault, call, ...words] of rows) {
    test(`${fault}: a ${Class.name} that says so, with out untouched`, () => {
      assertRefuses(call, Class, ...words);
      assertRefuses(call, Class, ...words); // Nothing half-made was remembered.
      assertValues(out, Array(6).fill(7));
      assert.equal(lw.sum(out), 42);
    });
  }
}

test('a message for a common slip points to the cure', () => {
  const x = Float32Array.of(1);
  const slips = [
    [() => lw.max(x, x), /use maximum/],
    [() => lw.min(x, 0), /use minimum/],
    [() => lw.fuse((a, b) => lw.max(a, b))(x, x), /use maximum/],
    [() => lw.topk(x, 1, { out: x }), /\{ values, indices \}/],
    [
      () => lw.add(Uint8Array.of(1), Uint8ClampedArray.of(1)),
      /Uint8ClampedArray counts as float32/,
    ],
    [() => lw.sum(Promise.resolve(x)), /Promise \(await/],
    [() => lw.fuse((a) => a)(Promise.resolve(x)), /Promise \(await/],
    [() => lw.cast(x, 'float'), /float32, float64/],
  ];
  for (const [slip, message] of slips) assert.throws(slip, { name: 'TypeError', message });
});
