/** @import { Callee, Outcome } from '../run/invoke.js' */
/** @import { Expression } from '../compile/trace.js' */
/** @import { Fuse } from '../types.js' */
import { invoke, resultOf } from '../run/invoke.js';
import { prepare } from '../run/prepared.js';
import { Cache } from '../compile/cache.js';
import { PLAIN } from '../compile/settings.js';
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
  return { name: 'fuse', cache: new Cache(), expressions: results, isList };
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
  const outs = new Array(resultCount);
  for (let index = 0; index < resultCount; index++) outs[index] = out[index];
  return outs;
}

/** @type {(fused: Trace, outcome: Outcome) => unknown} */
function resultsOf({ isList }, outcome) {
  return isList
    ? outcome.compiled.results.map((_, index) => resultOf(outcome, index))
    : resultOf(outcome, 0);
}

/**
 * Traces `fn`, written with the element-wise functions, the reductions and the softmaxes, into a
 * function that runs with no full-size temporaries, and gives the bits that separate calls give.
 *
 * Call the result with the operands, then options. Operands may change shape, dtype and value between
 * calls. `fn` returns one result or an array of them.
 *
 * A reduction may feed later steps. Its value may stay reduced, or broadcast back over its own slices,
 * for which it may need `keepDims`. All reductions share their axes and the shape that they reduce.
 *
 * @example
 * const step = lw.fuse((a, b, c) => lw.relu(lw.add(lw.mul(lw.sub(a, b), c), 0.5)));
 * step(a, b, c, { out: y });
 * const centre = lw.fuse((x) => lw.sub(x, lw.mean(x, { axis: -1, keepDims: true })));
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
    const outcome = invoke(fused, PLAIN, args, outList(fused, out));
    return out ?? resultsOf(fused, outcome);
  }

  /** @param {unknown[]} args */
  function prepareFused(...args) {
    const out = takeOut(args);
    const fused = traceFor(args.length);
    const runAgain = prepare(fused, args, outList(fused, out));
    return () => {
      const outcome = runAgain();
      return out ?? resultsOf(fused, outcome);
    };
  }

  return Object.assign(fusedFunction, { prepare: prepareFused });
});
