import * as lw from '../lanewise.js';
import { element, find, say } from './dom.js';

/** Why Lanewise can't run in this browser, if it can't. */
export function findObstacle() {
  if (typeof WebAssembly === 'undefined') {
    return (
      'The demos need WebAssembly, which is turned off in this browser. If it has a lockdown or ' +
      'enhanced security mode, make an exception for this site and reload, or try another browser.'
    );
  }
  try {
    lw.backends();
  } catch (error) {
    return `The demos can't run here (${error}).`;
  }
}

/** @param {HTMLElement} panel */
export function showFeatures(panel) {
  const features = {
    WebAssembly: true,
    '128-bit SIMD': lw.backends().some((name) => name.startsWith('wasmsimd')),
    Float16Array: 'Float16Array' in globalThis,
    AudioWorklet: 'AudioWorkletNode' in globalThis,
  };
  const items = Object.entries(features).map(([name, isPresent]) =>
    isPresent ? element('li', 'present', name) : element('li', 'absent', `No ${name}`),
  );
  find(panel, '.features', HTMLElement).append(...items);
  say(panel, '');
}
