// All that users can name, by the version that first had it. Whatever is added here we keep for good.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { ELEMENTWISE } from './reference/elementwise.js';

/** The functions, by their parameters. */
const FUNCTIONS = {
  '0.1.0': {
    'x, { out }': `
      abs ceil cos dequantize erf exp floor gelu hardswish isNaN log neg reciprocal relu roundEven
      rsqrt sigmoid sign sin sqrt square tanh trunc`,
    'a, b, { out }': `
      addSat bitwiseAnd bitwiseOr bitwiseXor copysign equal floorDiv floorMod greater greaterEqual
      less lessEqual mulWide mulx notEqual pow prelu qmul qmulFloor qmulWide shiftLeft shiftRight
      subSat`,
    'a, b, c, { out }': `
      clamp fma fnma mulAdd mulWideAdd mulWideSub qmulWideAdd qmulWideSub where`,
    'a, b, { activation, out }': 'add div maximum minimum mul squaredDifference sub',
    'x, { alpha, out }': 'elu leakyRelu',
    'x, dtype, { out }': 'cast',
    'x, { dtype, out, scale, zeroPoint }': 'quantize',
    'x, { axis, keepDims, out, skipNaN }': 'argmax argmin max mean min norm prod sum sumSquares',
    'a, b, { axis, keepDims, out, skipNaN }': 'dot',
    'x, { axis, ddof, keepDims, out, skipNaN }': 'variance',
    'x, { axis, out }': 'softmax',
    'x, k, { axis, largest, out }': 'topk',
    'no options': 'arena backend backends fuse init reshape setBackend slice tensor transpose',
  },
  '0.2.0': {
    'x, { out }': 'expm1 fft ifft isFinite log10 log1p log2 nonzero popcount silu',
    'a, b, { out }': 'atan2',
    'x, { axis, keepDims, out, skipNaN }': 'median',
    'x, q, { axis, keepDims, out, skipNaN }': 'quantile',
    'x, { axis, ddof, keepDims, out, skipNaN }': 'std',
    'x, { axis, out }': 'concat logSoftmax stack',
    'x, { axis, descending, out }': 'argsort sort',
    'x, { axis, dtype, out }': 'cumsum',
    'x, indices, { axis, clamp, out }': 'take',
    'mask, x, { axis, out }': 'compress',
    'keys, { length, out, weights }': 'bincount',
    'x, { bins, out, range }': 'histogram',
    'a, b, { activation, bias, dtype, out }': 'matmul',
    'x, taps, { axis, edge, mode, out, step }': 'convolve',
    'x, size, { antialias, axis, filter, out }': 'resize',
    'x, { out, window }': 'rfft',
    'z, { length, out }': 'irfft',
    'x, size, { axis, step }': 'windows',
    'no options': 'broadcastTo unstack',

    // Older functions that gained an option.
    'x, { dtype }': 'mean sum sumSquares',
    'a, b, { dtype }': 'dot',
    'x, k, { skipNaN }': 'topk',
  },
};

const TYPES = {
  '0.1.0': `
    Accumulate Activated Activation ActivationOptions AlongAxisOptions AlphaOptions Arena ArgReduce
    ArrayOf ArrayOrTensor Axes Binary Cast Compare DType DTypeOf Dequantize Destination Dot Extreme
    Fuse Fused HalfArray IntegerBinary Mean Operand Options Quantize QuantizeOptions QuantizedTensor
    ReduceOptions Reshape Slice Softmax Tensor TensorLike Ternary Test Topk TopkOptions TopkResult
    Total Traced Transpose TypedArray Unary Unshared Untyped Variance VarianceOptions View Where
    Widen WithAlpha`,
  '0.2.0': `
    Argsort BinaryResult Bincount BincountOptions Compress CompressOptions Concat Convolve
    ConvolveOptions Cumsum CumsumOptions Fft FixedResult Histogram HistogramOptions HistogramResult
    IntegerUnary Irfft IrfftOptions Matmul MatmulOptions Median Nonzero NonzeroOptions Norm Product
    Quantile ReductionResult Resize ResizeOptions Rfft RfftOptions Sort SortOptions Stack Take
    TakeOptions TernaryResult TotalOptions UnaryResult Unstack Windows WindowsOptions`,
};

const ENTRY_POINTS = {
  '0.1.0': '. ./package.json ./scalar.wasm ./simd.wasm',
  '0.2.0': './simd ./scalar.wasm?module ./simd.wasm?module',
};

const words = (text) => text.trim().split(/\s+/);
const inAnyVersion = (lists) => Object.values(lists).flatMap(words).sort();
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

const pins = Object.values(FUNCTIONS)
  .flatMap(Object.entries)
  .flatMap(([parameters, names]) => words(names).map((name) => ({ name, parameters })));
const NAMES = [...new Set(pins.map(({ name }) => name))].sort();

/** The options that a function lists when it is given an unknown one. */
function optionsOf(fn, operandCount) {
  const operands = Array(operandCount).fill(new Float32Array(2));
  if (fn === lw.cast) operands[1] = 'int8';
  try {
    fn(...operands, { unheardOf: true });
  } catch ({ message }) {
    return /unknown option .*; it takes (.+)/.exec(message)?.[1].split(', ').sort() ?? message;
  }
}

test('the entry points are the pinned ones, and each leads to a file', () => {
  const paths = Object.keys(JSON.parse(read('package.json')).exports);
  assert.deepEqual(paths.toSorted(), inAnyVersion(ENTRY_POINTS));
  for (const path of paths) {
    assert.ok(readFileSync(new URL(import.meta.resolve(path.replace('.', 'lanewise')))).length > 0);
  }
});

test('each entry exports the pinned functions, in both module formats', async () => {
  const require = createRequire(import.meta.url);
  const common = ['lanewise', 'lanewise-simd'].map((name) =>
    require(`../../bindings/js/generated/${name}.cjs`),
  );
  for (const entry of [lw, await import('lanewise/simd'), ...common]) {
    assert.deepEqual(Object.keys(entry).sort(), NAMES);
  }
});

test('every export is a function of its own name, with no other members', () => {
  for (const [name, value] of Object.entries(lw)) {
    assert.equal(value.name, name);
    assert.deepEqual(Object.keys(value), [], name);
  }
});

test('each function takes the pinned options, after its operands', () => {
  for (const name of NAMES) {
    const lists = pins.filter((pin) => pin.name === name).map(({ parameters }) => parameters);
    if (lists[0] === 'no options') continue;
    const operandCount = lists[0].split('{')[0].match(/\w+/g).length;
    const options = lists.flatMap((list) => list.split('{')[1].match(/\w+/g)).sort();
    assert.deepEqual({ [name]: optionsOf(lw[name], operandCount) }, { [name]: options });
  }
});

test('arenas, fused functions and results have the pinned members', () => {
  const fused = lw.fuse((x) => lw.neg(x));
  const x = Float32Array.of(1, 2);
  const members = (value) => Object.keys(value).sort().join(' ');
  assert.equal(members(lw.arena(64)), 'alloc from reset');
  assert.equal(members(fused), 'prepare');
  assert.equal(members(fused.prepare(x)), '');
  assert.deepEqual([optionsOf(fused, 1), optionsOf(fused.prepare, 1)], [['out'], ['out']]);
  assert.equal(members(lw.sum(x, { axis: 0 })), 'data dtype shape');
  assert.equal(members(lw.slice(x, 0, 1)), 'data dtype offset shape stride');
  assert.equal(members(lw.quantize(x, { scale: 1 })), 'data dtype scale shape zeroPoint');
  assert.equal(members(lw.topk(x, 1)), 'indices values');
  assert.equal(members(lw.histogram(x)), 'counts edges');
});

test('the declarations export the pinned types', () => {
  const text = read('bindings/js/generated/lanewise.d.ts');
  const names = Array.from(text.matchAll(/^export (?:type|interface) (\w+)/gm), ([, name]) => name);
  assert.deepEqual(names.sort(), inAnyVersion(TYPES));
});

test('every function that takes only operands and out has an element-wise reference, but for five', () => {
  const plain = pins.filter(({ parameters }) => parameters.endsWith('{ out }'));
  const lacking = plain.map(({ name }) => name).filter((name) => !ELEMENTWISE.includes(name));
  assert.deepEqual(lacking.sort(), ['cast', 'dequantize', 'fft', 'ifft', 'nonzero']);
});

test('the reference manual names every export', () => {
  const manual = read('docs/js-api.md');
  const missing = NAMES.filter((name) => !new RegExp(`\`${name}[(\`]`).test(manual));
  assert.deepEqual(missing, []);
});
