// Imitates hosts that restrict WebAssembly, or get it wrong. Usage: node hosts.js HOST [START [ENTRY]]
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { attempt } from './report.js';

const [host, start, entry = 'lanewise'] = process.argv.slice(2);
const lw = await import(entry);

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
  otherRealm() {},
  noWebAssembly: () => delete globalThis.WebAssembly,
  noSynchronousCompile: () => refuse('Module'),
  noSynchronousInstance: () => refuse('Module', 'Instance'),
  noCompile: () => refuse('Module', 'compile', 'instantiate'),
  noSimd: () => (WebAssembly.validate = () => false),

  // SIMD is tried first, so the first module to be instantiated is the one to break.
  wrongSimd() {
    let broken;
    function spoil(module, instance) {
      broken ??= module;
      return module === broken ? { exports: { ...instance.exports, flat: () => 1 } } : instance;
    }
    const { Instance, instantiate } = WebAssembly;
    WebAssembly.Instance = new Proxy(Instance, {
      construct: (_, [module, imports]) => spoil(module, new Instance(module, imports)),
    });
    WebAssembly.instantiate = async (module, imports) =>
      spoil(module, await instantiate(module, imports));
  },

  noMoreMemory() {
    lw.backend();
    refuse('Memory');
  },
};

const { Module } = host === 'otherRealm' ? runInNewContext('WebAssembly') : WebAssembly;
const module = start?.endsWith('.wasm')
  ? new Module(readFileSync(new URL(import.meta.resolve(`lanewise/${start}`))))
  : undefined;
hosts[host]();

const outcome = await attempt(async () => {
  if (start) await lw.init(module);
  const x = lw.arena(1024).from(Float32Array.of(1, 2, 3));
  // These need other modules, and more room than usual, on every back end.
  for (const name of lw.backends().toReversed()) {
    lw.setBackend(name);
    const { values } = lw.topk(lw.cos(new Float32Array(40_000)), 40_000);
    if (lw.prod(values) !== 1) throw new Error(`wrong on ${name}`);
  }
  return { backends: lw.backends(), backend: lw.backend(), total: lw.sum(lw.mul(x, x)) };
});
console.log(JSON.stringify(outcome));
