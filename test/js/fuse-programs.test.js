import fc from 'fast-check';
import * as lw from 'lanewise';
import { ACTIVATED, KERNELS } from './reference/elementwise.js';
import { DTYPES, FLOATS } from './reference/numbers.js';
import { REDUCTIONS, givesIndex } from './reference/reductions.js';
import * as any from './support/arbitraries.js';
import { assertSameBits } from './support/assertions.js';
import { relocate, watch } from './support/homes.js';
import { countOf, zeros } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const { listOf, oneOf, testProperty } = any;

/** The engine merges these with their neighbours, so they are drawn more often. */
const MERGED = ['add', 'sub', 'mul', 'relu', 'clamp', 'abs', 'square', 'minimum', 'maximum'];
const FINAL_STEPS = [...REDUCTIONS.filter((name) => name !== 'variance'), 'dot'];

const stepChoice = fc.record({
  kind: oneOf(['merged', 'merged', 'any', 'any', 'cast']),
  choice: fc.nat(999),
  sources: listOf(oneOf([0, 0, 0, 1, 1, 2, 3, 7]), 3),
  constant: oneOf([undefined, undefined, 0, 1, 3]),
  activation: oneOf([undefined, undefined, 'relu', [1, 5]]),
});

const pick = (list, choice) => list[choice % list.length];

/**
 * A value's `narrow` has a bit for each axis along which it is still broadcast. Source 0 is the latest
 * value.
 */
function nextValue(values, { kind, choice, sources, constant, activation }) {
  const chosen = sources.map((source) => pick(values.toReversed(), source));
  const [first] = chosen;
  if (kind === 'cast') {
    const dtype = pick([...DTYPES, ...FLOATS], choice);
    return { ...first, dtype, value: lw.cast(first.value, dtype) };
  }
  const kernels = KERNELS.filter(
    ({ name, dtype }) => dtype === first.dtype && (kind === 'any' || MERGED.includes(name)),
  );
  const { name, inputs, result } = pick(kernels, choice);
  let { narrow } = first;
  const operands = inputs.map((dtype, at) => {
    if (at === 1 + (choice % 2) && constant !== undefined) return constant;
    narrow &= chosen[at].narrow;
    return chosen[at].dtype === dtype ? chosen[at].value : lw.cast(chosen[at].value, dtype);
  });
  const options = ACTIVATED.includes(name) ? { activation } : {};
  return { dtype: result, narrow, value: lw[name](...operands, options) };
}

/** Makes the same calls on arrays as on traced values. */
function programOf(inputs, { steps, results, shape, axisBits }) {
  const axis = any.axesOf(axisBits, shape.length);
  const allowsIndex = axis.length === 1 && countOf(shape) > 0;
  return (...operands) => {
    const values = operands.map((value, at) => ({ ...inputs[at], value }));
    for (const step of steps) values.push(nextValue(values, step));
    const wholeValues = values.filter(({ narrow }) => narrow === 0).reverse();
    return results.map(({ source, final, skipNaN }) => {
      const { dtype, value } = pick(wholeValues, source);
      if (!final || (givesIndex(final) && !allowsIndex)) return lw.cast(value, dtype);
      return lw[final](...Array(final === 'dot' ? 2 : 1).fill(value), { axis, skipNaN });
    });
  };
}

testProperty(
  'a random fused program gives the bits of its separate calls',
  200,
  {
    shape: any.shape,
    dtypes: fc.array(oneOf([...DTYPES, 'float32', 'float32', 'float32']), {
      minLength: 1,
      maxLength: 4,
    }),
    broadcast: listOf(any.broadcastBits, 4),
    steps: fc.array(stepChoice, { minLength: 1, maxLength: 12 }),
    results: fc.array(
      fc.record({
        source: oneOf([0, 0, 1, 2, 5]),
        final: fc.option(oneOf(FINAL_STEPS), { freq: 2 }),
        skipNaN: fc.boolean(),
      }),
      { minLength: 1, maxLength: 3 },
    ),
    axisBits: any.axisBits,
    places: listOf(any.place, 7),
    isPrepared: fc.boolean(),
  },
  (drawn) => {
    const { shape, dtypes, broadcast, places, seed, kind } = drawn;
    const inputs = dtypes.map((dtype, at) => ({ dtype, narrow: at === 0 ? 0 : broadcast[at] }));
    const operands = inputs.map(({ dtype, narrow }, at) =>
      randomTensor(dtype, any.narrowed(shape, narrow), seed + at, kind),
    );
    const program = programOf(inputs, drawn);
    const expected = program(...operands);

    const moved = operands.map((operand, at) => relocate(operand, places[at]));
    const out = expected.map((result, at) =>
      relocate(zeros(result.dtype, result.shape), places[4 + at]),
    );
    const checkUnharmed = watch(moved, out);
    const fused = lw.fuse(program);
    if (drawn.isPrepared) fused.prepare(...moved, { out })();
    else fused(...moved, { out });
    out.forEach((result, at) => assertSameBits(result, expected[at], { seed, result: at }));
    checkUnharmed();
  },
);
