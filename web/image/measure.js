/** @import { Settings } from './grade.js' */
import * as lw from '../lanewise.js';
import { delegate } from '../page/worker.js';

/** @typedef {{ plain?: number, lanewise?: number }} Times Milliseconds a frame. */

/** The Worker would compete with the sliders for a core, so it waits until they have rested. */
const REST_MILLISECONDS = 250;

/**
 * Times the plain loop and Lanewise in a Worker, and returns a function that calls that off.
 * @param {ImageData} pixels
 * @param {Settings} settings
 * @param {{ onReply: (times: Times) => void, onFailure: (reason: string) => void }} listeners
 */
export function measure(pixels, settings, listeners) {
  let abandon = () => clearTimeout(rest);
  const rest = setTimeout(() => {
    const task = { pixels, settings, backend: lw.backend() };
    abandon = delegate(new URL('worker.js', import.meta.url), task, listeners);
  }, REST_MILLISECONDS);
  return () => abandon();
}
