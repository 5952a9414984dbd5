import fc from 'fast-check';
import * as lw from 'lanewise';
import { ACTIVATED, KERNELS } from './reference/elementwise.js';
import { DTYPES, FLOATS, TYPES } from './reference/numbers.js';
import {
  REDUCTIONS,
  TAKE_DTYPE,
  givesIndex,
  mayChoose,
  reducedDtype,
} from './reference/reductions.js';
import * as any from './support/arbitraries.js';
import { assertSameBits } from './support/assertions.js';
import { countLoops } from './support/compiles.js';
import { relocate, watch } from './support/homes.js';
import { countOf, tensorOf, zeros } from './support/tensors.js';
import { patchyTensor, randomTensor } from './support/values.js';

const { listOf, oneOf, testProperty } = any;

/** The engine merges these with their neighbours, so they are drawn more often. */
const MERGED = ['add', 'sub', 'mul', 'relu', 'clamp', 'abs', 'square', 'minimum', 'maximum'];
const ELEMENTWISE_KINDS = ['merged', 'merged', 'any', 'any', 'cast'];
const SLICE_KINDS = ['reduction', 'reduction', 'normalisation', 'normalisation', 'softmax'];

const stepChoice = (kinds) =>
  fc.record({
    kind: oneOf(kinds),
    choice: fc.nat(999),
    sources: listOf(oneOf([0, 0, 0, 1, 1, 2, 3, 7]), 3),
    constant: oneOf([undefined, undefined, 0, 1, 3]),
    activation: oneOf([undefined, undefined, 'relu', [1, 5]]),
    skipNaN: fc.boolean(),
    dtype: fc.option(oneOf(DTYPES), { freq: 2 }),
  });

const pick = (list, choice) => list[choice % list.length];

// Beside each value go its dtype and:
//   narrow            a bit for each axis along which it is broadcast
//   isReduced         it has the shape of a reduction's result
//   followsReduction  a reduction is among the steps that made it

const castTo = (dtype, entry) =>
  entry.dtype === dtype ? entry : { ...entry, dtype, value: lw.cast(entry.value, dtype) };

const combined = (entries, dtype, value) => ({
  dtype,
  value,
  narrow: entries.reduce((bits, { narrow }) => bits & narrow, -1),
  isReduced: entries.every(({ isReduced }) => isReduced),
  followsReduction: entries.some(({ followsReduction }) => followsReduction),
});

/** `values` has the latest first. */
function elementwise(values, step, { broadcastsBack }) {
  const { kind, choice, sources, constant, activation } = step;
  const first = pick(values, sources[0]);
  if (kind === 'cast') {
    const dtype = pick([...DTYPES, ...FLOATS], choice);
    return { ...first, dtype, value: lw.cast(first.value, dtype) };
  }
  const partners = values.filter((other) => broadcastsBack || other.isReduced === first.isReduced);
  const kernels = KERNELS.filter(
    ({ name, dtype }) => dtype === first.dtype && (kind === 'any' || MERGED.includes(name)),
  );
  const { name, inputs, result } = pick(kernels, choice);
  const used = [];
  const operands = inputs.map((dtype, at) => {
    if (at === 1 + (choice % 2) && constant !== undefined) return constant;
    used.push(castTo(dtype, at === 0 ? first : pick(partners, sources[at])));
    return used.at(-1).value;
  });
  const options = ACTIVATED.includes(name) ? { activation } : {};
  return combined(used, result, lw[name](...operands, options));
}

function reduction(terms, step, { axis, keepDims, allowsIndex, narrow }) {
  const names = [...REDUCTIONS, 'dot'].filter((name) => allowsIndex || !givesIndex(name));
  const name = pick(names, step.choice);
  const options = { axis, keepDims, skipNaN: step.skipNaN };
  if (name === 'variance' || name === 'std') options.ddof = step.constant;
  if (step.dtype && TAKE_DTYPE.includes(name) && mayChoose(name, terms.dtype, step.dtype)) {
    options.dtype = step.dtype;
  }
  const dtype = options.dtype ?? reducedDtype(name === 'dot' ? 'sum' : name, terms.dtype);
  const value = lw[name](...Array(name === 'dot' ? 2 : 1).fill(terms.value), options);
  return { dtype, value, narrow, isReduced: true, followsReduction: true };
}

const isWhole = ({ narrow }) => narrow === 0;

function nextValue(values, step, slicing) {
  if (ELEMENTWISE_KINDS.includes(step.kind)) return elementwise(values, step, slicing);
  const [terms, other] = step.sources.map((source) => pick(values.filter(isWhole), source));
  if (step.kind === 'softmax' && slicing.axis.length === 1) {
    const real = TYPES[terms.dtype].isFloat ? terms : castTo('float32', terms);
    const normalise = pick([lw.softmax, lw.logSoftmax], step.choice);
    return { ...real, value: normalise(real.value, { axis: slicing.axis[0] }) };
  }
  if (step.kind === 'reduction') return reduction(terms, step, slicing);
  const reduced = reduction(terms, step, { ...slicing, keepDims: true });
  const whole = castTo(reduced.dtype, other);
  const value = pick([lw.sub, lw.div, lw.add], step.sources[2])(whole.value, reduced.value);
  return combined([whole, reduced], reduced.dtype, value);
}

function slicingOf({ shape, axisBits, keepDims }) {
  const axis = any.axesOf(axisBits, shape.length);
  const kept = shape.map((length, at) => (axis.includes(at) ? 1 : length));
  return {
    axis,
    keepDims,
    narrow: axisBits % 2 ** shape.length,
    allowsIndex: axis.length === 1 && countOf(shape) > 0,
    // Shapes line up from the right, so leading axes may be dropped.
    broadcastsBack: keepDims || axis.every((reduced, at) => reduced === at),
    reducedShape: keepDims ? kept : shape.filter((_, at) => !axis.includes(at)),
  };
}

/** Makes the same calls on arrays as on traced values. */
function programOf(inputs, { steps, results }, slicing) {
  return (...operands) => {
    const values = operands.map((value, at) => ({ ...inputs[at], value }));
    for (const step of steps) values.unshift(nextValue(values, step, slicing));
    const candidates = values.filter(
      (entry) => isWhole(entry) || (entry.isReduced && entry.followsReduction),
    );
    return results.map(
      ({ source, final }) =>
        (final ? nextValue(values, final, slicing) : pick(candidates, source)).value,
    );
  };
}

const FILL = 3;

function checkProgram(drawn) {
  const { shape, dtypes, broadcast, places, seed, kind } = drawn;
  const slicing = slicingOf(drawn);
  const inputs = dtypes.map((dtype, at) => ({
    dtype,
    narrow: at === 0 ? 0 : broadcast[at],
    isReduced: false,
  }));
  const operands = inputs.map(({ dtype, narrow }, at) =>
    drawn.isPatchy && narrow === 0 && /float(32|64)/.test(dtype)
      ? patchyTensor(dtype, shape, slicing.axis, seed + at)
      : randomTensor(dtype, any.narrowed(shape, narrow), seed + at, kind),
  );
  inputs.push({ dtype: dtypes[0], narrow: slicing.narrow, isReduced: true });
  operands.push(randomTensor(dtypes[0], slicing.reducedShape, seed, 'tame'));
  const program = programOf(inputs, drawn, slicing);
  const expected = program(...operands);
  if (drawn.fill) expected.push(tensorOf(drawn.fill, Array(countOf(shape)).fill(FILL), shape));

  const moved = operands.map((operand, at) => relocate(operand, places[at]));
  const free = new Set(moved);
  const out = expected.map(({ dtype, shape: lengths }, at) => {
    const fits = (operand) => operand.dtype === dtype && `${operand.shape}` === `${lengths}`;
    const replaced = drawn.inPlace[at] && [...free].find(fits);
    return free.delete(replaced) ? replaced : relocate(zeros(dtype, lengths), places[5 + at]);
  });
  const checkUnharmed = watch(moved, out);
  const fused = lw.fuse((...values) => [...program(...values), ...(drawn.fill ? [FILL] : [])]);
  if (drawn.isPrepared) countLoops(() => fused.prepare(...moved, { out })());
  else fused(...moved, { out });
  out.forEach((result, at) => assertSameBits(result, expected[at], { seed, result: at }));
  checkUnharmed();
}

const fieldsWith = (kinds) => ({
  shape: any.shape,
  axisBits: any.axisBits,
  keepDims: fc.boolean(),
  dtypes: fc.array(oneOf([...DTYPES, ...Array(6).fill('float32'), 'float64']), {
    minLength: 1,
    maxLength: 4,
  }),
  broadcast: listOf(any.broadcastBits, 4),
  isPatchy: fc.boolean(),
  steps: fc.array(stepChoice(kinds), { minLength: 1, maxLength: 12 }),
  results: fc.array(
    fc.record({
      source: oneOf([0, 0, 1, 2, 5]),
      final: fc.option(stepChoice(['reduction']), { freq: 2 }),
    }),
    { minLength: 1, maxLength: 3 },
  ),
  fill: oneOf([undefined, undefined, undefined, undefined, 'uint8', 'float32']),
  places: listOf(any.place, 9),
  inPlace: listOf(fc.boolean(), 4),
  isPrepared: fc.boolean(),
});

const ONE_PASS = fieldsWith(ELEMENTWISE_KINDS);
const SEVERAL_PASSES = fieldsWith([...ELEMENTWISE_KINDS, ...SLICE_KINDS]);

testProperty(
  'a random program of one pass gives the bits of its separate calls',
  200,
  ONE_PASS,
  checkProgram,
);

testProperty(
  'a random program of several passes gives the bits of its separate calls',
  300,
  SEVERAL_PASSES,
  checkProgram,
);

/**
 * A batch holds about 64 KiB of terms, and at most a few thousand slices. Ordinary arrays are streamed
 * once a batch if that fits in about 400 KiB, and otherwise once a pass.
 */
const BATCHED_SHAPES = [
  [71, 500],
  [9001, 3],
  [3, 20_001],
  [2, 110_001],
  [110_001, 2],
  [7, 130, 41],
  [20_001, 1],
  [9001, 0],
];

for (const home of ['ordinary', 'arena']) {
  testProperty(
    `a random program gives the same bits across batches, on ${home} arrays`,
    50,
    {
      ...SEVERAL_PASSES,
      shape: oneOf(BATCHED_SHAPES),
      axisBits: oneOf([1, 2, 2, 2, 3, 5]),
      places: listOf(
        fc.record({ home: fc.constant(home), layout: fc.option(any.layout, { freq: 2 }) }),
        9,
      ),
    },
    checkProgram,
  );
}
