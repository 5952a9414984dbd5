// Each property makes one call on packed ordinary arrays with the scalar back end, which the other
// files hold to the references, and again with everything moved. The bits must agree.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { ACTIVATED, KERNELS } from './reference/elementwise.js';
import { DTYPES, FLOATS } from './reference/numbers.js';
import { REDUCTIONS, givesIndex } from './reference/reductions.js';
import * as any from './support/arbitraries.js';
import { assertSameBits } from './support/assertions.js';
import { withBackend } from './support/backends.js';
import { relocate, watch } from './support/homes.js';
import { bare, countOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const { listOf, oneOf, testProperty } = any;

const moves = {
  shape: any.shape,
  places: listOf(any.place, 5),
  hasOut: oneOf([true, true, false]),
};
const QUANTISED = 'quantised';

function draw(dtype, shape, { seed, kind }, position = 0) {
  if (dtype !== QUANTISED) return randomTensor(dtype, shape, seed + position, kind);
  return { ...randomTensor('int8', shape, seed + position), scale: 0.03, zeroPoint: 5 };
}

/** `call` takes the inputs and a list of outs or none, and returns a list of results. */
function checkRoutes(call, inputs, { places, hasOut, seed }) {
  const expected = withBackend('wasm', () => call(inputs, []));
  const moved = inputs.map((input, at) => relocate(input, places[at]));
  const outs = expected.map(({ dtype, shape }, at) =>
    relocate(zeros(dtype, shape), places[3 + at]),
  );
  const checkUnharmed = watch(moved, outs);
  const actual = call(moved.map(bare), hasOut ? outs.map(bare) : []);
  expected.forEach((result, at) => {
    if (hasOut) assert.equal(actual[at], bare(outs[at]));
    assertSameBits(actual[at], result, { seed, result: at });
  });
  checkUnharmed();
}

testProperty(
  'the bits of an element-wise function do not depend on route or back end',
  250,
  {
    ...moves,
    kernel: oneOf(KERNELS.map(({ name, inputs }) => ({ name, inputs }))),
    broadcast: listOf(any.broadcastBits, 3),
    activation: oneOf([undefined, 'relu', 'relu6']),
  },
  (drawn) => {
    const { kernel, shape, broadcast } = drawn;
    const inputs = kernel.inputs.map((dtype, at) =>
      draw(dtype, any.narrowed(shape, broadcast[at]), drawn, at),
    );
    const activation = ACTIVATED.includes(kernel.name) && drawn.activation;
    const options = activation ? { activation } : {};
    checkRoutes(
      (operands, [out]) => [lw[kernel.name](...operands, { ...options, out })],
      inputs,
      drawn,
    );
  },
);

testProperty(
  'the bits of a cast do not depend on route or back end',
  100,
  { ...moves, from: oneOf([...DTYPES, QUANTISED]), to: oneOf(DTYPES) },
  (drawn) => {
    const x = draw(drawn.from, drawn.shape, drawn);
    checkRoutes(([operand], [out]) => [lw.cast(operand, drawn.to, { out })], [x], drawn);
  },
);

testProperty(
  'the bits of a reduction do not depend on route or back end',
  300,
  {
    ...moves,
    name: oneOf([...REDUCTIONS, 'dot', 'sum', 'variance']),
    dtype: oneOf([...DTYPES, ...FLOATS, 'float32', QUANTISED]),
    axes: any.axisBits,
    broadcast: any.broadcastBits,
    options: fc.record({ keepDims: fc.boolean(), skipNaN: fc.boolean() }),
  },
  (drawn) => {
    const { name, dtype, shape } = drawn;
    const axes = any.axesOf(drawn.axes, shape.length);
    fc.pre(!givesIndex(name) || countOf(shape) > 0);
    const options = givesIndex(name)
      ? { ...drawn.options, axis: axes[0], keepDims: true }
      : { ...drawn.options, axis: axes };
    const inputs = [draw(dtype, shape, drawn)];
    if (name === 'dot') inputs.push(draw(dtype, any.narrowed(shape, drawn.broadcast), drawn, 1));
    checkRoutes((operands, [out]) => [lw[name](...operands, { ...options, out })], inputs, drawn);
  },
);

const alongAxis = {
  ...moves,
  shape: any.shape.filter(({ length }) => length > 0),
  axis: fc.nat(7),
};

testProperty(
  'the bits of softmax and logSoftmax do not depend on route or back end',
  100,
  { ...alongAxis, name: oneOf(['softmax', 'logSoftmax']), dtype: oneOf([...FLOATS, QUANTISED]) },
  (drawn) => {
    const axis = drawn.axis % drawn.shape.length;
    const x = draw(drawn.dtype, drawn.shape, drawn);
    checkRoutes(([operand], [out]) => [lw[drawn.name](operand, { axis, out })], [x], drawn);
  },
);

testProperty(
  'the results of topk do not depend on route or back end',
  100,
  {
    ...alongAxis,
    dtype: oneOf([...DTYPES, QUANTISED]),
    k: oneOf([1, 3, 40, 256, 257, 3000]),
    largest: fc.boolean(),
  },
  (drawn) => {
    const { shape, largest } = drawn;
    const axis = drawn.axis % shape.length;
    function call([x], [values, indices]) {
      const out = values && { values, indices };
      const result = lw.topk(x, Math.min(drawn.k, shape[axis]), { axis, largest, out });
      return [result.values, result.indices];
    }
    checkRoutes(call, [draw(drawn.dtype, shape, drawn)], drawn);
  },
);
