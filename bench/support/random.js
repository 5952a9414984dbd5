/**
 * A generator of numbers from 0 up to 1 that are the same on every run.
 * @param {number} seed
 */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/**
 * Fills an array evenly from `low` up to `high`.
 * @template {{ length: number, [index: number]: number }} T
 * @param {T} array
 * @param {number} seed
 * @returns {T}
 */
export function fillRandom(array, seed, low = -1, high = 1) {
  const random = seededRandom(seed);
  for (let index = 0; index < array.length; index++) array[index] = low + (high - low) * random();
  return array;
}
