import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { assertRefuses } from './support/assertions.js';
import { withBackend } from './support/backends.js';
import { runIsolated } from './support/process.js';

test('the back end that is tuned for this CPU comes first, and is in use', () => {
  const tuned =
    process.arch === 'x64' ? ['wasmsimd-x86', 'wasmsimd-arm'] : ['wasmsimd-arm', 'wasmsimd-x86'];
  assert.deepEqual(lw.backends(), [...tuned, 'wasm']);
  assert.equal(lw.backend(), tuned[0]);
});

test('setBackend switches to any that is listed, and refuses the rest', () => {
  for (const name of lw.backends()) assert.equal(withBackend(name, lw.backend), name);
  assertRefuses(() => lw.setBackend('avx2'), RangeError, 'avx2', 'wasmsimd-x86');
  assert.equal(lw.backend(), lw.backends()[0]);
});

test('the scalar module is chosen, and works, when SIMD fails to validate', () => {
  const found = runIsolated((library) => {
    WebAssembly.validate = () => false;
    return [library.backends(), library.sum(Float32Array.of(1, 2, 3))];
  });
  assert.deepEqual(found, [['wasm'], 6]);
});

test('a host that refuses a synchronous compile is told of init, which gets round it', () => {
  const [message, sums] = runIsolated(async (library) => {
    WebAssembly.Module = function refuse() {
      throw new RangeError('too large');
    };
    const error = await (async () => library.add(1, 2))().catch((thrown) => thrown);
    await library.init();
    const sumOn = (name) => library.setBackend(name) ?? library.add(1, 2);
    return [error.message, library.backends().map(sumOn)];
  });
  assert.match(message, /await init\(\)/);
  assert.deepEqual(sums, [3, 3, 3]);
});

test('init takes the module of either exported file, and then compiles nothing', () => {
  const found = runIsolated(async (library) => {
    const { readFileSync } = await import('node:fs');
    const modules = ['scalar', 'simd'].map(
      (name) =>
        new WebAssembly.Module(readFileSync(new URL(import.meta.resolve(`lanewise/${name}.wasm`)))),
    );
    WebAssembly.validate = WebAssembly.compile = undefined;
    const steps = [];
    for (const module of modules) {
      await library.init(module);
      steps.push([library.backends().length, library.mul(2, 3)]);
    }
    return steps;
  });
  assert.deepEqual(found, [
    [1, 6],
    [3, 6],
  ]);
});

test('init refuses anything but a module of ours', async () => {
  const empty = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  for (const value of [empty, new Uint8Array(8), null])
    await assert.rejects(lw.init(value), TypeError);
});
