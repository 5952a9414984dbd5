/**
 * Numbers that are the same on every visit, from a linear congruential generator.
 * @param {number} seed
 */
export function randomFrom(seed) {
  let state = seed;

  /** @type {(low: number, high: number) => number} */
  function between(low, high) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return low + (high - low) * (state / 2 ** 32 + 0.5);
  }

  return {
    between,
    /** A bell curve around 0, with a standard deviation of 1. */
    bell: () => between(-1, 1) + between(-1, 1) + between(-1, 1),
    /** @type {<Item>(items: Item[]) => Item} */
    pick: (items) => items[Math.floor(between(0, items.length))],
  };
}
