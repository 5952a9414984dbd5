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

/**
 * The numbers from 0 to `length` - 1, in a random order.
 * @type {(length: number, seed: number) => Int32Array}
 */
export function shuffled(length, seed) {
  const random = seededRandom(seed);
  const order = new Int32Array(length);
  for (let index = 1; index < length; index++) {
    const other = Math.floor(random() * (index + 1));
    order[index] = order[other];
    order[other] = index;
  }
  return order;
}
