// A new arena is a new machine, which has loaded only the core. So a function that is called there
// first shows whether it names every module that it needs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { withBackend } from './support/backends.js';
import { runIsolated } from './support/process.js';

const FLOATS = ['float16', 'float32', 'float64'];
const DTYPES = [...FLOATS, ...[8, 16, 32, 64].flatMap((bits) => [`int${bits}`, `uint${bits}`])];
const NOT_OPS = ['arena', 'backend', 'backends', 'fuse', 'init', 'setBackend'];
const OPS = Object.keys(lw).filter((name) => !NOT_OPS.includes(name));

/** Rows of 3 are unrolled, and rows of 40 go to the reducers. */
const SHAPES = [
  [40, 40],
  [40, 3],
];

/** Ways to call a function. Each function refuses most of them. */
const CALLS = [
  (f, x) => f(x),
  (f, x) => f(x, x),
  (f, x) => f(x, 2),
  (f, x) => f(x, NaN),
  (f, x) => f(x, 0.5),
  (f, x) => f([x, x], { axis: 1 }),
  (f, x) => f(x, [1, 2]),
  (f, x) => f(x, x.shape),
  (f, x) => f(x, 0, 1),
  (f, x) => f(x, { scale: 0.5 }),
  (f, x) => f({ ...x, scale: 0.5 }),
  (f, x) => f(lw.reshape(x, [-1, 2])),
  (f, x) => f([0, 1, 1], { weights: lw.slice(x, 0, 0, 3) }),
  (f, x) => f(new Uint8Array(40).fill(1), x),
  (f, x) => f(x, x, x),
  (f, x) => f(x, 2, { largest: false }),
  (f, x) => f(x, 2, { skipNaN: true }),
  (f, x) => f(x, x, { activation: 'relu6' }),
  (f, x, wide) => f(x, x, wide),
  (f, x) => f(x, { axis: 1, dtype: 'float64' }),
  ...DTYPES.map((dtype) => (f, x) => f(x, dtype)),
  ...[0, 1].flatMap((axis) => [
    (f, x) => f(x, { axis }),
    (f, x) => f(x, x, { axis }),
    (f, x) => f(x, { axis, skipNaN: true }),
  ]),
];

/** One value is huge, so that the passes that repair an overflow run too. */
function operand(dtype, shape) {
  const values = Float64Array.from({ length: shape[0] * shape[1] }, (_, index) => (index * 7) % 11);
  values[1] = 1e300;
  return lw.cast(lw.tensor(values, shape), dtype);
}

function attempt(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof TypeError || error instanceof RangeError) return undefined;
    throw error;
  }
}

for (const name of OPS) {
  test(`${name} needs no module that another function would have to load`, () => {
    let arena;
    for (const dtype of DTYPES) {
      const wider = dtype.replace(/\d+/, (bits) => Math.min(2 * bits, 64));
      for (const shape of SHAPES) {
        const [x, wide] = [operand(dtype, shape), operand(wider, shape)];
        for (const call of CALLS) {
          const expected = attempt(() => call(lw[name], x, wide));
          if (expected === undefined) continue;
          arena ??= lw.arena(1 << 16);
          arena.reset();
          const inside = { ...x, data: arena.from(x.data) };
          assert.deepEqual(call(lw[name], inside, wide), expected, `${dtype} ${shape} ${call}`);
        }
      }
    }
    assert.ok(arena, 'it refused every call');
  });
}

test('a module is loaded again for each back end that an arena meets', () => {
  const x = lw.arena(64).from(Float32Array.of(3, 1, 2));
  for (const name of [...lw.backends(), ...lw.backends()]) {
    withBackend(name, () => {
      assert.deepEqual([lw.pow(x, 2)[0], lw.argmin(x), lw.topk(x, 2).values[1]], [9, 1, 2], name);
    });
  }
});

test('a module is compiled once, when it is first needed', () => {
  const counts = runIsolated((library) => {
    let count = 0;
    WebAssembly.Module = new Proxy(WebAssembly.Module, {
      construct: (Module, [bytes]) => (count++, new Module(bytes)),
    });
    const x = Float32Array.of(1, 2);
    const inArena = () => library.sin(library.arena(8).from(x));
    const steps = [() => library.add(x, x), () => library.softmax(x), inArena, inArena];
    return steps.map((step) => (step(), count));
  });
  assert.deepEqual(counts, [1, 3, 4, 4]);
});

test('a prepared call compiles nothing when it runs, even after a change of back end', () => {
  const results = runIsolated((library) => {
    const x = library.arena(64).from(Float32Array.of(3, 4));
    const run = library.fuse((a) => library.pow(a, 2)).prepare(x);
    const { Module } = WebAssembly;
    return library.backends().map((name) => {
      library.setBackend(name);
      WebAssembly.Module = undefined;
      const result = [...run()];
      WebAssembly.Module = Module;
      return result;
    });
  });
  assert.deepEqual(results, Array(3).fill([9, 16]));
});
