// Ways to make the functions that are timed, with nothing left to do but the call.
/** @import { Bind } from './workload.js' */

/**
 * Calls a function on up to three operands, with the last array as its `out`.
 * @type {(call: (...args: any[]) => unknown, options?: object) => Bind}
 */
export function withOut(call, options) {
  return (...arrays) => {
    const [a, b, c] = arrays;
    const last = { ...options, out: arrays.at(-1) };
    return [() => call(a, last), () => call(a, b, last), () => call(a, b, c, last)][
      arrays.length - 2
    ];
  };
}

/**
 * Calls a function on the arrays, and then on any further arguments.
 * @type {(call: (...args: any[]) => unknown, ...further: unknown[]) => Bind}
 */
export function directly(call, ...further) {
  return (...arrays) => {
    const [a, b, c, d, e] = [...arrays, ...further];
    return () => call(a, b, c, d, e);
  };
}

/**
 * Binds an example and its plain loop in the same way.
 * @template Example
 * @param {Example} ours
 * @param {Example} plain
 * @param {(example: Example) => Bind} bind
 */
export const both = (ours, plain, bind) => ({ ours: bind(ours), plain: bind(plain) });
