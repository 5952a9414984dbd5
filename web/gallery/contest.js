/** @import { Data, Job } from './job.js' */
import { copyToArena } from '../page/arena.js';
import { timed } from '../page/timing.js';

/**
 * @typedef {object} Outcome
 * @property {Record<string, number>} times Milliseconds a call: 'plain', 'ordinary' and 'arena'.
 * @property {number} count The elements of an output.
 * @property {number} gap The farthest that one of Lanewise's is from the plain loop's.
 */

/** Long enough for the engine to optimise both sides, and for Lanewise to compile its loops. */
const WARM_UP_MILLISECONDS = 120;
const HEAT_MILLISECONDS = 30;
const ROUNDS = 7;

/**
 * NaN is at no distance from NaN, and infinitely far from a number.
 * @type {(a: Data, b: Data) => number}
 */
function largestGap(a, b) {
  let largest = 0;
  for (let at = 0; at < a.length; at++) {
    if (!Object.is(a[at], b[at])) largest = Math.max(largest, Math.abs(a[at] - b[at]));
  }
  return Number.isNaN(largest) ? Infinity : largest;
}

/**
 * The contenders take turns, and each keeps its best heat, since a busy moment only adds time. Each
 * has an output of its own, so what is compared is what the timed calls wrote.
 * @type {(job: Job, example: Record<string, unknown>, inputs: Data[]) => Outcome}
 */
export function contest({ name, bind, output }, example, inputs) {
  /** @type {(version: unknown, arrays: Data[]) => { run: () => void, result: Data, time: number }} */
  const enter = (version, arrays) => ({
    run: bind(version, ...arrays),
    result: arrays[inputs.length],
    time: Infinity,
  });
  const plain = enter(example[`${name}ByLoop`], [...inputs, output()]);
  const ordinary = enter(example[name], [...inputs, output()]);
  const arena = enter(example[name], copyToArena([...inputs, output()]));
  const contenders = [plain, ordinary, arena];

  for (const { run } of contenders) timed(run, WARM_UP_MILLISECONDS);
  for (let round = 0; round < ROUNDS; round++) {
    for (const contender of contenders) {
      contender.time = Math.min(contender.time, timed(contender.run, HEAT_MILLISECONDS).time);
    }
  }
  return {
    times: { plain: plain.time, ordinary: ordinary.time, arena: arena.time },
    count: plain.result.length,
    gap: Math.max(...[ordinary, arena].map(({ result }) => largestGap(result, plain.result))),
  };
}
