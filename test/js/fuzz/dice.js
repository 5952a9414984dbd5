import { seededRandom } from '../../../bench/support/random.js';

/** Random choices that depend on nothing but the seed. */
export function diceFor(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  return {
    below,
    oneIn: (chances) => below(chances) === 0,
    pick: (list) => list[below(list.length)],
  };
}
