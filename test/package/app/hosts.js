// Imitates hosts that restrict WebAssembly, or get it wrong. Usage: node hosts.js HOST [START]
import { readFileSync } from 'node:fs';
import * as lw from 'lanewise';
import { attempt } from './report.js';

function refuse(...names) {
  function refusal() {
    throw new RangeError('refused by the host');
  }
  for (const name of names) {
    WebAssembly[name] = new Proxy(WebAssembly[name], { construct: refusal, apply: refusal });
  }
}

const hosts = {
  ordinary() {},
  noWebAssembly: () => delete globalThis.WebAssembly,
  noSynchronousCompile: () => refuse('Module'),
  noCompile: () => refuse('Module', 'compile', 'instantiate'),
  noSimd: () => (WebAssembly.validate = () => false),

  // SIMD is tried first, so the first module to be instantiated is the one to break.
  wrongSimd() {
    let broken;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, [module, imports]) {
        const instance = new Instance(module, imports);
        broken ??= module;
        return module === broken ? { exports: { ...instance.exports, flat: () => 1 } } : instance;
      },
    });
  },

  noMoreMemory() {
    lw.backend();
    refuse('Memory');
  },
};

const [host, start] = process.argv.slice(2);
const module = start?.endsWith('.wasm')
  ? new WebAssembly.Module(readFileSync(new URL(import.meta.resolve(`lanewise/${start}`))))
  : undefined;
hosts[host]();

const outcome = await attempt(async () => {
  if (start) await lw.init(module);
  const x = lw.arena(1024).from(Float32Array.of(1, 2, 3));
  return { backends: lw.backends(), backend: lw.backend(), total: lw.sum(lw.mul(x, x)) };
});
console.log(JSON.stringify(outcome));
