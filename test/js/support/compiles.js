// Watches what the library compiles. It hides a failure to compile, so only this can see one.
import assert from 'node:assert/strict';
import * as lw from 'lanewise';
import { withBackend } from './backends.js';

export const SIMD_BACKENDS = lw.backends().filter((name) => name !== 'wasm');

const isLoop = (module) => WebAssembly.Module.exports(module)[0].name === 'loop';

/** Runs `body`, and returns how many loops it compiled. With `refuses`, each is then turned down. */
export function countLoops(body, { refuses = false } = {}) {
  const { Module } = WebAssembly;
  const invalid = [];
  let count = 0;
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      let module;
      try {
        module = new Module(bytes);
      } catch (error) {
        invalid.push(error.message);
        throw error;
      }
      count += isLoop(module);
      if (refuses && isLoop(module)) throw new WebAssembly.CompileError('refused');
      return module;
    },
  });
  try {
    body();
  } finally {
    WebAssembly.Module = Module;
  }
  assert.deepEqual(invalid, []);
  return count;
}

/** The scalar back end emits nothing. */
export const byBlockRunner = (call) => withBackend('wasm', call);
