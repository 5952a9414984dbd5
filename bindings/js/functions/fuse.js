/** @import { Callee } from '../run/invoke.js' */
/** @import { Placed } from '../run/place.js' */
/** @import { Expression } from '../compile/trace.js' */
/** @import { Fuse } from '../types.js' */
import { invoke, resultOf } from '../run/invoke.js';
import { prepare } from '../run/prepared.js';
import { MAX_OPERANDS, Traced, refuseLeaked, trace } from '../compile/trace.js';
import { show } from '../basics/messages.js';
import { isArrayLike, readOptions } from '../operands/options.js';
import { OUT_ONLY, publish } from './define.js';

/** @typedef {Required<Callee> & { isList: boolean }} Trace One trace of a function. */

/** @type {(results: Expression[], index: number) => boolean} */
function usesOperand(results, index) {
  const reached = new Set(results);
  for (const expression of reached) {
    if ('index' in expression && expression.index === index) return true;
    if ('op' in expression) expression.operands.forEach((operand) => reached.add(operand));
  }
  return false;
}

/** @type {(fn: (...operands: Traced[]) => unknown, count: number) => Trace} */
function traceWith(fn, count) {
  if (count > MAX_OPERANDS) {
    throw new RangeError(
      `fuse: a fused function has at most ${MAX_OPERANDS} operands, not ${count}`,
    );
  }
  const { results, isList } = trace(fn, count);
  if (fn.length > 0 && count > fn.length && !usesOperand(results, count - 1)) {
    throw new TypeError(
      `fuse: the function takes ${fn.length} operands, not ${count}; to write into an array, pass { out }`,
    );
  }
  return { name: 'fuse', cache: [], expressions: results, isList };
}

/**
 * Takes the options off the end of the arguments, and returns their `out`.
 * @param {unknown[]} args
 */
function takeOut(args) {
  const last = args[args.length - 1];
  const isOptions =
    last === undefined ||
    (typeof last === 'object' && !isArrayLike(last) && !(last instanceof Traced));
  return isOptions ? readOptions('fuse', args.pop(), OUT_ONLY).out : undefined;
}

/** @type {(fused: Trace, out: unknown) => unknown[] | undefined} */
function outList({ isList, expressions }, out) {
  const resultCount = expressions.length;
  if (out === undefined) return undefined;
  if (!isList) return [out];
  if (!Array.isArray(out)) {
    throw new TypeError(
      `fuse: the function returns an array, so out must be one, not ${show(out)}`,
    );
  }
  if (out.length !== resultCount) {
    throw new RangeError(
      `fuse: the function has ${resultCount} results, but out has ${out.length}`,
    );
  }
  return Array.from({ length: resultCount }, (_, index) => out[index]);
}

/** @type {(fused: Trace, placed: Placed) => unknown} */
function resultsOf({ isList }, placed) {
  return isList
    ? placed.compiled.results.map((_, index) => resultOf(placed, index))
    : resultOf(placed, 0);
}

/**
 * Traces `fn`, written with the element-wise functions, reductions and `dot`, into a function that runs
 * in one pass with no full-size temporaries, and gives the bits that separate calls give.
 *
 * Call the result with the operands, then options. Operands may change shape, dtype and value between
 * calls. `fn` returns one result or an array of them, and a reduction must be a result.
 *
 * @example
 * const step = lw.fuse((a, b, c) => lw.relu(lw.add(lw.mul(lw.sub(a, b), c), 0.5)));
 * step(a, b, c, { out: y });
 *
 * @type {Fuse}
 */
export const fuse = publish('fuse', (/** @type {(...operands: unknown[]) => unknown} */ fn) => {
  if (typeof fn !== 'function') throw new TypeError(`fuse: expected a function, not ${show(fn)}`);
  /**
   * By the number of operands.
   * @type {Trace[]}
   */
  const traces = [];
  /** @param {number} count */
  const traceFor = (count) => (traces[count] ??= traceWith(fn, count));

  /** @param {unknown[]} args */
  function fusedFunction(...args) {
    const out = takeOut(args);
    if (args.some((value) => value instanceof Traced)) {
      for (const value of args) refuseLeaked('fuse', value);
      if (out !== undefined) throw new TypeError('fuse: pass out to the outermost fused function');
      return fn(...args); // It becomes part of the function that is being traced.
    }
    const fused = traceFor(args.length);
    const placed = invoke(fused, undefined, args, outList(fused, out));
    return out ?? resultsOf(fused, placed);
  }

  /** @param {unknown[]} args */
  function prepareFused(...args) {
    const out = takeOut(args);
    const fused = traceFor(args.length);
    const { placed, runAgain } = prepare(fused, args, outList(fused, out));
    return () => {
      runAgain();
      return out ?? resultsOf(fused, placed);
    };
  }

  return Object.assign(fusedFunction, { prepare: prepareFused });
});
