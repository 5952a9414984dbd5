// Holds the package to the C library's golden hashes. generated/golden.wasm is the C tests' own code
// for those calls, and here the package answers them. `npm run build:wasm` builds it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { withBackend } from './support/backends.js';
import { cApi } from './support/c-api.js';
import { Structs } from './support/c-structs.js';
import { SIMD_BACKENDS, countLoops } from './support/compiles.js';
import { relocate, resetArenas } from './support/homes.js';
import { packed } from './support/tensors.js';

const read = (path) => readFileSync(new URL(path, import.meta.url));

const rows = String(read('../c/golden_hashes.inc')).matchAll(/"(\w+)", (\w+)/g);
const GOLDEN = Object.fromEntries([...rows].map(([, name, hash]) => [name, hash]));

const calls = new WebAssembly.Module(read('generated/golden.wasm'));

/** The package finds its own memory and tables, so these have nothing to do. */
const isAboutMemory = (name) => /_size$|_tables$/.test(name);

function hashesOf(library, run) {
  const hashes = {};
  const c = new Structs(() => exports.memory.buffer);
  const describe = (code) => ({
    name: c.text(exports.opName(code)),
    operandCount: exports.operandCount(code),
  });
  const functions = {
    ...cApi(library, c, describe, run),
    report_failure: (message) => assert.fail(c.text(message)),
    report_hash(name, hash) {
      hashes[c.text(name)] = `0x${BigInt.asUintN(64, hash).toString(16).padStart(16, '0')}`;
    },
  };
  const imports = {};
  for (const { module, name } of WebAssembly.Module.imports(calls)) {
    (imports[module] ??= {})[name] = (...args) => {
      assert.ok(name in functions || isAboutMemory(name), `support/c-api.js lacks ${name}`);
      functions[name]?.(...args);
      return 0;
    };
  }
  const { exports } = new WebAssembly.Instance(calls, imports);
  exports._initialize();
  exports.reportHashes();
  return hashes;
}

const callPlainly = (fn, operands, out, options) => fn(...operands, { ...options, out });

/** Even one op is a loop if it is prepared, and its operands have gaps. */
function callInLoop(fn, operands, out, options) {
  resetArenas();
  const axes = Array(8).fill({ order: 0, step: 1, gap: 0 });
  const spaced = operands.map((operand) => {
    const spacing = axes.with(operand.shape.length - 1, { order: 0, step: 2, gap: 0 });
    return relocate(packed(operand), { home: 'arena', layout: { lead: 0, axes: spacing } });
  });
  lw.fuse((...values) => fn(...values, options)).prepare(...spaced, { out })();
}

for (const name of lw.backends()) {
  test(`${name} gives the C library's golden hashes`, () => {
    withBackend(name, () => assert.deepEqual(hashesOf(lw, callPlainly), GOLDEN));
  });
}

for (const name of SIMD_BACKENDS) {
  test(`${name} gives them with emitted loops`, () => {
    const check = () => assert.deepEqual(hashesOf(lw, callInLoop), GOLDEN);
    const count = withBackend(name, () => countLoops(check));
    assert.ok(count > 500, `only ${count} loops`);
  });
}

for (const [file, backends] of [
  ['simd.wasm', SIMD_BACKENDS],
  ['scalar.wasm', ['wasm']],
]) {
  test(`${file} gives them on each of its back ends`, async () => {
    // A copy of the package that has not yet started on its embedded modules.
    const fresh = await import(`${import.meta.resolve('lanewise')}?${file}`);
    await fresh.init(new WebAssembly.Module(read(import.meta.resolve(`lanewise/${file}`))));
    assert.deepEqual(fresh.backends(), backends);
    for (const name of backends) {
      fresh.setBackend(name);
      assert.deepEqual(hashesOf(fresh, callPlainly), GOLDEN, name);
    }
  });
}
