import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { ACTIVATED, ELEMENTWISE, KERNELS, kernelOf } from './reference/elementwise.js';
import { DTYPES, FLOATS, TYPES, cast, round } from './reference/numbers.js';
import { assertRefuses, assertValues, withinUlp } from './support/assertions.js';
import { onEveryBackend, testEveryBackend } from './support/backends.js';
import {
  asTensor,
  bare,
  broadcastTo,
  range,
  tensorOf,
  valuesOf,
  zeros,
} from './support/tensors.js';
import { edgeCombinations, edgeValues, randomTensor } from './support/values.js';

/** The inputs are tensors that broadcast to `shape`. `given` are the operands to pass for them. */
function checkKernel(
  kernel,
  inputs,
  { shape = inputs[0].shape, given = inputs.map(bare), seed } = {},
) {
  const { name, dtype, result, expect, bound } = kernel;
  const columns = inputs.map((input) => valuesOf(broadcastTo(input, shape)));
  const expected = columns[0].map((_, at) => expect(...columns.map((column) => column[at])));
  const accepts = bound ? withinUlp(dtype, bound) : Object.is;
  onEveryBackend(() => {
    const actual = lw[name](...given);
    assert.equal(asTensor(actual).dtype, result, `${name} of ${dtype}`);
    assert.deepEqual(asTensor(actual).shape, shape, `${name} of ${dtype}`);
    assertValues(actual, expected, { name, dtype, seed, inputs: columns, accepts });
  });
}

function randomInputs({ inputs }, shapes, seed) {
  return inputs.map((dtype, at) => randomTensor(dtype, shapes[at] ?? shapes[0], seed + at));
}

for (const name of ELEMENTWISE) {
  const kernels = KERNELS.filter((kernel) => kernel.name === name);

  test(`${name} matches its reference on edge values and random ones`, () => {
    for (const kernel of kernels) {
      checkKernel(kernel, edgeCombinations(kernel.inputs));
      checkKernel(kernel, randomInputs(kernel, [[331]], 1), { seed: 1 });
    }
  });

  test(`${name} takes a number for any one operand`, () => {
    for (const kernel of kernels.filter(({ inputs }) => inputs.length > 1)) {
      for (const position of kernel.inputs.keys()) {
        const shapes = kernel.inputs.map((_, at) => (at === position ? [] : [37]));
        const inputs = randomInputs(kernel, shapes, position);
        const given = inputs.map(bare).with(position, valuesOf(inputs[position])[0]);
        checkKernel(kernel, inputs, { shape: [37], given, seed: position });
      }
    }
  });
}

test('every function refuses the dtypes that it does not take', () => {
  for (const name of ELEMENTWISE) {
    const arity = KERNELS.find((kernel) => kernel.name === name).inputs.length;
    for (const dtype of DTYPES.filter((candidate) => !kernelOf(name, candidate))) {
      const operands = Array(arity).fill(bare(zeros(dtype, [4])));
      assertRefuses(() => lw[name](...operands), TypeError, name);
    }
  }
});

test('every length up to several unrolled steps has the right tail', () => {
  const kernels = [
    ['sub', 'float32'],
    ['subSat', 'int8'],
    ['less', 'float64'],
    ['mulWide', 'int16'],
  ];
  for (const kernel of kernels.map((row) => kernelOf(...row))) {
    for (const length of range(140))
      checkKernel(kernel, randomInputs(kernel, [[length]], length), { seed: length });
  }
});

test("operands broadcast by NumPy's rules", () => {
  const cases = [
    [[50, 3], [3], [50, 3]],
    [
      [50, 3],
      [50, 1],
      [50, 3],
    ],
    [
      [7, 1],
      [1, 9],
      [7, 9],
    ],
    [[], [2, 3], [2, 3]],
    [[], [], []],
    [
      [4, 1, 5],
      [6, 1],
      [4, 6, 5],
    ],
    [
      [0, 3],
      [1, 3],
      [0, 3],
    ],
    [
      [2, 1, 2, 1, 2, 1, 2, 1],
      [3, 1, 3, 1, 3, 1, 3],
      [2, 3, 2, 3, 2, 3, 2, 3],
    ],
  ];
  for (const kernel of DTYPES.map((dtype) => kernelOf('sub', dtype))) {
    for (const [a, b, shape] of cases)
      checkKernel(kernel, randomInputs(kernel, [a, b], 2), { shape, seed: 2 });
  }
});

testEveryBackend('an activation clamps the result', () => {
  const bounds = [
    ['relu', 0, Infinity],
    ['relu6', 0, 6],
    [[2, 9], 2, 9],
    [[-Infinity, 3], -Infinity, 3],
  ];
  for (const name of ACTIVATED) {
    for (const dtype of DTYPES) {
      const inputs = edgeCombinations([dtype, dtype]);
      const plain = valuesOf(lw[name](...inputs));
      for (const [activation, low, high] of bounds) {
        const limits = [low, high].map((limit) => cast(dtype, limit));
        const expected = plain.map((value) => kernelOf('clamp', dtype).expect(value, ...limits));
        const actual = lw[name](...inputs.map(bare), { activation });
        assertValues(actual, expected, { name, dtype, activation, inputs });
      }
    }
  }
});

testEveryBackend('an infinite bound of an integer clamp is no bound', () => {
  for (const dtype of DTYPES.filter((candidate) => !TYPES[candidate].isFloat)) {
    const x = tensorOf(dtype, edgeValues(dtype)).data;
    assertValues(lw.clamp(x, -Infinity, Infinity), x, { dtype });
  }
});

testEveryBackend('alpha scales the negative side of leakyRelu and elu', () => {
  for (const dtype of FLOATS) {
    const x = tensorOf(dtype, [-2, -0, 3, NaN]);
    const accepts = withinUlp(dtype, { ulp: 4 });
    assertValues(lw.leakyRelu(x, { alpha: 0.3 }), [-2 * round(dtype, 0.3), -0, 3, NaN], { dtype });
    assertValues(lw.elu(x, { alpha: 0.5 }), [Math.expm1(-2) / 2, -0, 3, NaN], { dtype, accepts });
  }
});

testEveryBackend("copysign reads a NaN's sign as positive", () => {
  const negativeNaN = new Float32Array(Uint32Array.of(0xffc00000).buffer);
  assertValues(lw.copysign(Float32Array.of(-2), negativeNaN), [2]);
});

testEveryBackend('log2 and log10 are exact at the powers of their base that a dtype holds', () => {
  const reaches = { float16: [-24, 15, 4], float32: [-149, 127, 10], float64: [-1074, 1023, 22] };
  for (const [dtype, [least, most, mostDecimal]] of Object.entries(reaches)) {
    const exponents = range(most - least + 1).map((at) => least + at);
    const twos = exponents.map((exponent) => 2 ** exponent);
    const tens = range(mostDecimal + 1).map((exponent) => Number(`1e${exponent}`));
    assertValues(lw.log2(tensorOf(dtype, twos)), exponents, { dtype });
    assertValues(lw.log10(tensorOf(dtype, tens)), range(tens.length), { dtype });
  }
});

testEveryBackend('popcount and isFinite keep their values in a prepared chain', () => {
  for (const kernel of KERNELS.filter(({ name }) => name === 'popcount' || name === 'isFinite')) {
    const { name, dtype, expect } = kernel;
    const x = randomTensor(dtype, [5000], 3);
    x.data.set(tensorOf(dtype, edgeValues(dtype)).data);
    const chain = lw.fuse((a) => lw.bitwiseOr(lw[name](lw.neg(lw.neg(a))), 0));
    assertValues(
      chain.prepare(x)(),
      valuesOf(x).map((value) => expect(value)),
      { name, dtype },
    );
  }
});
