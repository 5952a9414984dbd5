import * as lw from '../lanewise.js';
import { chooseBackend } from './backends.js';
import { element, find } from './dom.js';

/**
 * Shows what the browser has, and lets the visitor choose the page's back end.
 * @param {HTMLElement} panel
 */
export function startMachine(panel) {
  const backends = lw.backends();
  const features = {
    WebAssembly: 'WebAssembly' in globalThis,
    '128-bit SIMD': backends.some((name) => name.startsWith('wasmsimd')),
    Float16Array: 'Float16Array' in globalThis,
    AudioWorklet: 'AudioWorkletNode' in globalThis,
  };
  const items = Object.entries(features).map(([name, isPresent]) =>
    isPresent ? element('li', 'present', name) : element('li', 'absent', `No ${name}`),
  );
  find(panel, '.features', HTMLElement).append(...items);

  const select = find(panel, 'select', HTMLSelectElement);
  select.append(...backends.map((name) => new Option(name)));
  select.value = lw.backend();
  select.addEventListener('change', () => chooseBackend(select.value));
}
