// Fused functions on the channels of records, against separate calls on packed copies.
import fc from 'fast-check';
import * as lw from 'lanewise';
import { FLOATS, TYPES } from './reference/numbers.js';
import { listOf, oneOf, testProperty } from './support/arbitraries.js';
import { assertSameBits } from './support/assertions.js';
import { HOMES, allocate, watch } from './support/homes.js';
import { packed, range } from './support/tensors.js';
import { randomTensor } from './support/values.js';

const MAX_CHANNELS = 16;
const DTYPES = ['uint8', 'int16', 'int32', 'int64', ...FLOATS];
const LAST = { axis: -1, keepDims: true };
const FIRST = { axis: 0, keepDims: true };

/** Each makes one result from two of the inputs. */
const STEPS = {
  move: (a) => a,
  add: (a, b) => lw.add(a, b),
  chain: (a, b) => lw.maximum(lw.mul(lw.sub(a, b), a), b),
  choose: (a, b) => lw.where(lw.less(a, b), a, 7),
};

/** Each makes the steps wait for a reduction, or for two. */
const PASSES = {
  one: (x) => x,
  rows: (x) => lw.sub(x, lw.max(x, LAST)),
  columns: (x) => lw.sub(x, lw.min(x, FIRST)),
  three: (x) => PASSES.rows(lw.mul(PASSES.rows(x), x)),
};

const records = fc.record({
  channels: fc.oneof(oneOf([2, 3, 4]), fc.integer({ min: 2, max: MAX_CHANNELS })),
  home: oneOf(['ordinary', 'arena', ...HOMES]),
  dtype: oneOf(DTYPES),
  isReversed: oneOf([false, false, false, true]),
  padding: oneOf([0, 0, 0, 1, 30]),
  order: fc.oneof(
    fc.constant(range(MAX_CHANNELS)),
    fc.shuffledSubarray(range(MAX_CHANNELS), { minLength: MAX_CHANNELS }),
  ),
  leftOut: oneOf([0, 0, 0, 1, 1, 2, 7]),
});

/** Every channel of `height` rows of `width` records, as one tensor. */
function makeRecords({ channels, home, dtype, isReversed, padding }, [height, width], seed, kind) {
  const pitch = width * channels + padding;
  const length = height * pitch;
  const data = allocate(home, TYPES[dtype].Array, length);
  data.set(randomTensor(dtype, [length], seed, kind).data);
  const stride = [pitch, isReversed ? -channels : channels, 1];
  const offset = isReversed ? (width - 1) * channels : 0;
  return { data, dtype, shape: [height, width, channels], stride, offset };
}

function someChannels(tensor, { order, leftOut }) {
  const views = lw.unstack(tensor, -1);
  const present = order.filter((channel) => channel < views.length);
  return present.slice(0, Math.max(views.length - leftOut, 1)).map((channel) => views[channel]);
}

const grid = fc.oneof(
  fc.tuple(oneOf([1, 1, 2, 5]), oneOf([1, 2, 3, 4, 15, 16, 17, 33, 64, 257, 1031])),
  oneOf([
    [1, 20_001],
    [3, 5003],
    [4001, 3],
    [90, 131],
  ]),
);

const ROUTES = {
  once: (fused, args) => fused(...args),
  prepared: (fused, args) => fused.prepare(...args)(),
  // The second call finds a plan, and may take the direct way.
  again(fused, args) {
    const { data } = args.at(-1).out[0];
    const before = data.slice();
    fused(...args);
    data.set(before);
    fused(...args);
  },
};

function checkCall(fn, inputs, out, route, context) {
  const expected = fn(...inputs.map(packed));
  const checkUnharmed = watch(inputs, out);
  ROUTES[route](lw.fuse(fn), [...inputs, { out }]);
  out.forEach((view, index) => assertSameBits(view, expected[index], { index, ...context }));
  checkUnharmed();
}

const common = {
  grid,
  from: records,
  to: records,
  isInPlace: fc.boolean(),
  passes: oneOf(['one', ...Object.keys(PASSES)]),
  route: oneOf(Object.keys(ROUTES)),
};

testProperty(
  'any channels of a record may be inputs, and any may be outputs',
  250,
  {
    ...common,
    steps: listOf(fc.tuple(oneOf(Object.keys(STEPS)), fc.nat(15), fc.nat(15)), MAX_CHANNELS),
  },
  ({ grid, from, to, isInPlace, passes, route, steps, seed, kind }) => {
    const source = makeRecords(from, grid, seed, kind);
    const target = isInPlace ? source : makeRecords(to, grid, seed + 1, kind);
    const out = someChannels(target, to);
    const fn = (...inputs) =>
      out.map(({ dtype }, index) => {
        const [name, a, b] = steps[index];
        const first = inputs[(index + (a & 8 ? a : 0)) % inputs.length];
        const value = STEPS[name](PASSES[passes](first), inputs[b % inputs.length]);
        return dtype === source.dtype ? value : lw.cast(value, dtype);
      });
    checkCall(fn, someChannels(source, from), out, route, { seed });
  },
);

const ACROSS = {
  copy: (x) => lw.abs(x),
  centre: (x) => lw.sub(x, lw.max(x, LAST)),
  normalise: (x) => lw.div(x, lw.norm(x, LAST)),
  standardise: (x) => lw.div(lw.sub(x, lw.mean(x, LAST)), lw.std(x, LAST)),
  share: (x) => lw.mul(x, lw.sum(x, { ...LAST, skipNaN: true })),
  product: (x) => lw.add(lw.prod(x, LAST), lw.mul(x, lw.min(x, { ...LAST, skipNaN: true }))),
};

testProperty(
  'a short axis of channels may be reduced and broadcast, in part or whole',
  250,
  {
    ...common,
    dtype: oneOf(FLOATS),
    across: oneOf(Object.keys(ACROSS)),
    kept: oneOf([2, 3, 4]),
    isBackwards: fc.boolean(),
  },
  ({ grid, from, to, isInPlace, route, dtype, across, kept, isBackwards, seed, kind }) => {
    const [source, other] = [from, to].map((layout, at) => {
      const channels = kept + (layout.channels % 3);
      const all = makeRecords({ ...layout, channels, dtype }, grid, seed + at, kind);
      return lw.slice(all, -1, channels - kept);
    });
    const x = isBackwards ? lw.slice(source, -1, null, null, -1) : source;
    checkCall((v) => [ACROSS[across](v)], [x], [isInPlace ? x : other], route, { seed });
  },
);
