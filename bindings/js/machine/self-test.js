/** @import { Machine } from './machine.js' */
import { FLOAT32, INT16 } from '../basics/dtypes.js';
import { COPIES, MUL_ADD } from '../generated/engine.js';

/**
 * Some engines, iOS 16.4's among them, accept SIMD and then compute garbage.
 * @param {Machine} machine
 */
export function computesKnownAnswer(machine) {
  const length = 67;
  return [FLOAT32, INT16].every((type) => {
    const [a, b, c, out] = [0, 1, 2, 3].map((index) =>
      machine.view(type, COPIES + 512 * index, length),
    );
    for (let index = 0; index < length; index++) {
      a[index] = index;
      b[index] = 3 - index;
      c[index] = 7 * index;
    }
    const [op] = MUL_ADD;
    machine.exports.flat(
      op,
      type.code,
      length,
      out.byteOffset,
      a.byteOffset,
      b.byteOffset,
      c.byteOffset,
      0,
      0,
    );
    return out.every(
      (/** @type {unknown} */ value, /** @type {number} */ index) =>
        value === index * (3 - index) + 7 * index,
    );
  });
}
