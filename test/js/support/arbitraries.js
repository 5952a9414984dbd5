// For a longer hunt: LANEWISE_SEED=7 LANEWISE_EFFORT=20 npm run test:js
import { test } from 'node:test';
import fc from 'fast-check';
import * as lw from 'lanewise';
import { withBackend } from './backends.js';
import { HOMES, resetArenas } from './homes.js';
import { countOf, range } from './tensors.js';
import { VALUE_KINDS } from './values.js';

const SEED = Number(process.env.LANEWISE_SEED ?? 1);
const EFFORT = Number(process.env.LANEWISE_EFFORT ?? 1);
const MAX_RANK = 8;

export const oneOf = (values) => fc.constantFrom(...values);
export const listOf = (arbitrary, length) =>
  fc.array(arbitrary, { minLength: length, maxLength: length });

/** Checks a property of a record, which also gets a back end and a seed and kind for its data. */
export function testProperty(title, runs, fields, check) {
  const cases = fc.record({
    ...fields,
    backend: oneOf(lw.backends()),
    seed: fc.nat(9999),
    kind: oneOf(VALUE_KINDS),
  });
  const property = fc.property(cases, (drawn) => {
    resetArenas();
    withBackend(drawn.backend, () => check(drawn));
  });
  test(title, () => fc.assert(property, { seed: SEED, numRuns: runs * EFFORT, unbiased: true }));
}

/**
 * Sizes on both sides of each change of route: an operand is copied by the flat path up to 8 KiB,
 * copied whole up to 64 KiB, and streamed beyond, in chunks of up to 384 KiB.
 */
const SIZES = [1024, 2048, 4096, 8192, 16_384, 32_768, 65_536, 120_000];

/** Short axes, one of which may be stretched so that the whole has about one of SIZES. */
export const shape = fc
  .record({
    lengths: fc.oneof(
      {
        weight: 8,
        arbitrary: fc.array(oneOf([1, 2, 3, 3, 4, 5, 8, 9, 17, 33, 130]), {
          minLength: 1,
          maxLength: 3,
        }),
      },
      { weight: 2, arbitrary: fc.array(oneOf([1, 2, 3]), { maxLength: MAX_RANK }) },
      { weight: 1, arbitrary: fc.array(oneOf([0, 1, 2, 70]), { minLength: 1, maxLength: 3 }) },
    ),
    size: fc.option(oneOf(SIZES), { freq: 3 }),
    axis: fc.nat(MAX_RANK),
    excess: oneOf([-1, 0, 1]),
  })
  .map(({ lengths, size, axis, excess }) => {
    if (!size || countOf(lengths) === 0 || lengths.length === 0) return lengths;
    const at = axis % lengths.length;
    return lengths.with(at, Math.ceil(size / countOf(lengths.with(at, 1))) + excess);
  })
  .filter((lengths) => countOf(lengths) < 150_000);

export const layout = fc.record({
  axes: listOf(
    fc.record({
      order: oneOf([0, 0, 0, 1, 2]),
      step: oneOf([1, 1, 1, 1, 1, -1, -1, 2, 3, 4, -2, 19]),
      gap: oneOf([0, 0, 0, 1, 40]),
    }),
    MAX_RANK,
  ),
  lead: fc.nat(5),
});

/** Where `relocate` is to put a tensor. */
export const place = fc.record({
  home: oneOf(['ordinary', 'arena', ...HOMES]),
  layout: fc.option(layout, { freq: 3 }),
});

/** A set of axes, as bits. */
export const axisBits = fc.nat(2 ** MAX_RANK - 1);

export const axesOf = (bits, rank) => range(rank).filter((axis) => (bits >> axis) & 1);

/** The axes along which an operand is broadcast; usually none. */
export const broadcastBits = fc.oneof({ weight: 2, arbitrary: fc.constant(0) }, axisBits);

/** A shape that broadcasts to the given one. */
export function narrowed(lengths, bits) {
  const narrow = lengths.map((length, axis) => ((bits >> axis) & 1 ? 1 : length));
  return bits & 1 ? narrow.slice(1) : narrow;
}
