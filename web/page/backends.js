// The page's back end is Lanewise's own: `lw.backend()`. A Worker has to be told it.
import * as lw from '../lanewise.js';

/** @type {Record<string, string | undefined>} */
const LABELS = {
  wasm: 'Scalar WebAssembly',
  'wasmsimd-arm': 'SIMD, Arm-tuned',
  'wasmsimd-x86': 'SIMD, x86-tuned',
};

const changes = new EventTarget();

/** @param {string} name */
export const backendLabel = (name) => LABELS[name] ?? name;

/** @param {string} name */
export function chooseBackend(name) {
  lw.setBackend(name);
  changes.dispatchEvent(new Event('change'));
}

/** @param {() => void} listener */
export function onBackendChange(listener) {
  changes.addEventListener('change', listener);
}
