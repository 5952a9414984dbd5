/** @import { Frame, Settings } from './grade.js' */
import { delegate } from '../page/worker.js';

/** The Worker would compete with the sliders for a core, so it waits until they have rested. */
const REST_MILLISECONDS = 250;

/**
 * Times the plain loop in a Worker, and returns a function that calls that off.
 * @param {Frame} frame
 * @param {Settings} settings
 * @param {{ onReply: (time: number) => void, onFailure: (reason: string) => void }} listeners
 */
export function timePlainLoop({ source, falloff }, settings, listeners) {
  let abandon = () => clearTimeout(rest);
  const rest = setTimeout(() => {
    // Posting an arena's own array would copy the whole arena.
    const task = { source: source.data.slice(), falloff: falloff.data.slice(), settings };
    abandon = delegate(new URL('worker.js', import.meta.url), task, listeners);
  }, REST_MILLISECONDS);
  return () => abandon();
}
