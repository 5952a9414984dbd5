/** @import { Data, Job } from './job.js' */
import { copyToArena } from '../page/arena.js';
import { bestTimes } from '../page/timing.js';

/**
 * @typedef {object} Outcome
 * @property {Record<string, number>} times Milliseconds a call: 'plain', 'ordinary' and 'arena'.
 * @property {number} count The elements of an output.
 * @property {number} gap The farthest that one of Lanewise's is from the plain loop's.
 */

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
 * Each contender has an output of its own, so what is compared is what the timed calls wrote.
 * @type {(job: Job, example: Record<string, unknown>, inputs: Data[]) => Outcome}
 */
export function contest({ name, bind, output }, example, inputs) {
  /** @type {(version: unknown, arrays: Data[]) => { run: () => void, result: Data }} */
  const enter = (version, arrays) => ({
    run: bind(version, ...arrays),
    result: arrays[inputs.length],
  });
  const contenders = [
    enter(example[`${name}ByLoop`], [...inputs, output()]),
    enter(example[name], [...inputs, output()]),
    enter(example[name], copyToArena([...inputs, output()])),
  ];
  const runs = contenders.map(({ run }) => run);
  const [plain, ordinary, arena] = bestTimes(runs, ROUNDS);
  const [expected, ...results] = contenders.map(({ result }) => result);
  return {
    times: { plain, ordinary, arena },
    count: expected.length,
    gap: Math.max(...results.map((result) => largestGap(result, expected))),
  };
}
