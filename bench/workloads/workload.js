/** @import { Effort } from '../support/timing.js' */
import * as lw from 'lanewise';
import { checkClose } from '../support/check.js';
import { race } from '../support/timing.js';

/** @typedef {Float32Array | Float64Array | Int8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Uint8Array | Uint8ClampedArray} Data */

/**
 * Takes a workload's inputs and then its outputs, and returns the function to time.
 * @typedef {(...arrays: any[]) => () => unknown} Bind
 */

/** @typedef {'pixels' | 'points' | 'audio' | 'embeddings' | 'model outputs' | 'long series'} Field */

/**
 * @typedef {object} Workload
 * @property {string} id
 * @property {string} name
 * @property {Field} [field] Of a whole job.
 * @property {number} [size] In elements. A job has none.
 * @property {() => Data[]} inputs
 * @property {() => Data[]} outputs
 * @property {Bind} ours
 * @property {Bind} plain
 * @property {number} [slack] How far any contender's result may be from the plain loop's. Without
 *   it, the tolerance is relative.
 * @property {number} [filled] How much of the output is the result, if not all.
 * @property {number[][]} [shapes] Of an algorithm's inputs, for peers.
 * @property {Record<string, any>} [options] Of an algorithm, for peers.
 */

/**
 * @typedef {object} Contender
 * @property {() => unknown} run
 * @property {() => Data[]} results Runs it once more, and returns its outputs.
 */

/**
 * @typedef {object} Row
 * @property {string} group
 * @property {string} name
 * @property {Field} [field]
 * @property {number} [size]
 * @property {number} bytes Of the inputs and outputs together.
 * @property {Record<string, number>} times In nanoseconds a call, by contender.
 */

/** Some peers add up a long float32 sum in order, which is several percent off. */
const PEER_TOLERANCE = 0.05;

/** @type {ReturnType<typeof lw.arena> | undefined} */
let arena;

/** @type {(bind: Bind, inputs: Data[], outputs: Data[]) => Contender} */
function contenderOf(bind, inputs, outputs) {
  const run = bind(...inputs, ...outputs);
  function results() {
    run();
    return outputs;
  }
  return { run, results };
}

/**
 * Checks and times the plain loop, Lanewise in an arena and on ordinary arrays, and any others.
 * @type {(workload: Workload & { group: string }, effort: Effort, others?: (inputs: Data[]) => Record<string, Contender>) => Row}
 */
export function measure(
  { group, field, name, size, slack, filled, ours, plain, ...make },
  effort,
  others,
) {
  const home = (arena ??= lw.arena(256 << 20));
  home.reset();
  /** @param {Data[]} arrays */
  const resident = (arrays) => arrays.map((array) => home.from(array));
  const inputs = make.inputs();
  const own = {
    plain: contenderOf(plain, inputs, make.outputs()),
    arena: contenderOf(ours, resident(inputs), resident(make.outputs())),
    ordinary: contenderOf(ours, inputs, make.outputs()),
  };
  const contenders = { ...own, ...others?.(inputs) };

  /** @param {Contender} contender */
  const resultsOf = ({ results }) => results().map((output) => output.slice(0, filled));
  const expected = resultsOf(own.plain);
  const entries = Object.entries(contenders);
  for (const [who, contender] of entries.slice(1)) {
    const actual = resultsOf(contender);
    const relative = who in own ? 1e-4 : PEER_TOLERANCE;
    const tolerance = slack === undefined ? relative : 0;
    expected.forEach((output, at) =>
      checkClose(`${name}, ${who}`, actual[at], output, tolerance, slack),
    );
  }
  const bytes = [...inputs, ...make.outputs()].reduce((sum, array) => sum + array.byteLength, 0);
  const times = race(Object.fromEntries(entries.map(([who, { run }]) => [who, run])), effort);
  return { group, field, name, size, bytes, times };
}
