// Views that are cut from one row-major tensor, made without the library.
import fc from 'fast-check';
import { listOf, oneOf } from './arbitraries.js';
import { countOf, range, rowMajor } from './tensors.js';

const axis = fc.record({
  length: fc.integer({ min: 1, max: 9 }),
  step: oneOf([1, 1, 1, 2, 3, -1, -2]),
  starts: listOf(fc.nat(99), 2),
  count: fc.nat(99),
  order: fc.nat(3),
});

/** Two views with equal strides and shapes, and the length of the tensor that they come from. */
export const slicePair = fc.array(axis, { minLength: 1, maxLength: 4 }).map((axes) => {
  const whole = axes.map(({ length }) => length);
  const order = range(axes.length).sort((a, b) => axes[a].order - axes[b].order);
  const cuts = axes.map(({ length, step, starts, count }, at) => {
    const kept = 1 + (count % Math.ceil(length / Math.abs(step)));
    const reach = (kept - 1) * Math.abs(step);
    const unit = rowMajor(whole)[at];
    const firsts = starts.map((start) => (start % (length - reach)) + (step < 0 ? reach : 0));
    return { kept, stride: step * unit, offsets: firsts.map((first) => first * unit) };
  });
  const views = [0, 1].map((which) => ({
    shape: order.map((at) => cuts[at].kept),
    stride: order.map((at) => cuts[at].stride),
    offset: cuts.reduce((offset, cut) => offset + cut.offsets[which], 0),
  }));
  return { views, length: countOf(whole) };
});
