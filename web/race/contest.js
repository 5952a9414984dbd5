/** @import { Numbers, RaceDType } from './ops.js' */
import * as lw from '../lanewise.js';
import { copyToArena } from '../page/arena.js';
import { timed } from '../page/timing.js';
import { OPS } from './ops.js';

/** @typedef {{ op: string, dtype: RaceDType, size: number, inArena: boolean }} Entry */

/**
 * @typedef {object} Standings
 * @property {Record<string, number>} times The best so far, by back end or 'plain'.
 * @property {number} progress From 0 to 1.
 * @property {boolean} agree Every back end has given the same bits.
 */

const ROUNDS = 5;
const HEAT_MILLISECONDS = 80;

/** @param {Entry} entry */
function makeArrays({ dtype, size, inArena }) {
  const range = dtype.startsWith('float') ? 4 : 120;
  const random = () =>
    lw.cast(
      new Float32Array(size).map(() => range * Math.random()),
      dtype,
    );
  const arrays = [random(), random(), random()];
  return inArena ? copyToArena(arrays) : arrays;
}

/** @param {Numbers | number} result */
function bitsOf(result) {
  const copy = typeof result === 'number' ? Float64Array.of(result) : result.slice();
  return new Uint8Array(copy.buffer);
}

/** @type {(a: Uint8Array, b: Uint8Array) => boolean} */
const sameBits = (a, b) => a.every((byte, index) => byte === b[index]);

/**
 * The runners take turns, so that a busy moment costs none of them all its heats.
 * @param {Entry} entry
 * @returns {Generator<Standings>}
 */
export function* contest(entry) {
  const { plain, lanewise } = OPS[entry.op];
  const [a, b, out] = makeArrays(entry);
  const expected = bitsOf(lanewise(a, b, out));
  const heats = ROUNDS * (1 + lw.backends().length);
  /** @type {Record<string, number>} */
  const times = {};
  let finished = 0;
  let agree = true;

  /** @type {(name: string, time: number) => Standings} */
  function record(name, time) {
    times[name] = Math.min(time, times[name] ?? Infinity);
    out.fill(0); // The next runner must not inherit a right answer.
    return { times, progress: ++finished / heats, agree };
  }

  for (let round = 0; round < ROUNDS; round++) {
    yield record('plain', timed(() => plain(a, b, out), HEAT_MILLISECONDS).time);
    // #region shown
    for (const name of lw.backends()) {
      lw.setBackend(name);
      const { time, result } = timed(() => lanewise(a, b, out), HEAT_MILLISECONDS);
      agree &&= sameBits(bitsOf(result), expected);
      yield record(name, time);
    }
    // #endregion
  }
}
