/** @import { ArrayClass } from '../basics/dtypes.js' */
/** @import { Arena, TypedArray } from '../types.js' */
import { show } from '../basics/messages.js';
import { wholeArray } from '../operands/operand.js';
import { readInteger } from '../basics/shapes.js';
import { classNameOf, classNamed, copyInto } from '../basics/typed-arrays.js';
import { arenaMemory } from '../machine/create.js';
import { readType } from '../operands/options.js';
import { machines, placements } from '../operands/placements.js';

const ALIGNMENT = 64;

/** @type {(name: string, what: string, value: unknown) => number} */
function readSize(name, what, value) {
  const size = readInteger(name, what, value);
  if (size < 0) throw new RangeError(`${name}: ${what} can't be negative, but is ${size}`);
  return size;
}

/**
 * Memory that the kernels reach without a copy. Its arrays are real typed arrays that never detach,
 * and it is garbage-collected with the last of them. Don't post or transfer one (`slice()` it first),
 * and don't write through `.buffer` outside it.
 *
 * @example
 * const samples = lw.arena(64 << 20).alloc('float32', 1 << 20);
 *
 * @param {number} bytes Up to a little under 4 GiB. Each array may take up to 63 more, as padding.
 * @returns {Arena}
 */
export function arena(bytes) {
  const capacity = readSize('arena', 'bytes', bytes);
  // With no machine, its arrays are copied as ordinary ones are.
  const { buffer, start, machine } = arenaMemory(capacity);
  if (machine) machines.set(buffer, machine);
  let used = 0;
  let everUsed = 0;
  let wasReset = false;

  /** @type {(name: string, Class: ArrayClass, length: number) => TypedArray} */
  function place(name, Class, length) {
    const size = length * Class.BYTES_PER_ELEMENT;
    if (size > Math.max(capacity - used, 0)) {
      throw new RangeError(
        `${name}: needs ${size} bytes, but the arena has ${Math.max(capacity - used, 0)} of ${capacity} left`,
      );
    }
    const address = start + used;
    const array = new Class(buffer, address, length);
    if (machine) {
      const operand = wholeArray(name, array, Class.name);
      operand.placement = { machine, address, operand, uses: 0 };
      placements.add(array, operand.placement, wasReset);
    }
    used += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    return array;
  }

  return /** @type {Arena} */ ({
    /** @type {(dtype: unknown, length: unknown) => TypedArray} */
    alloc(dtype, length) {
      const type = readType('alloc', dtype);
      const first = used;
      const array = place('alloc', type.Array, readSize('alloc', 'length', length));
      // Fresh memory is zero already, and costs nothing until it is touched.
      const stale = Math.min(used, everUsed) - first;
      if (stale > 0) new Uint8Array(buffer, start + first, stale).fill(0);
      return array;
    },

    /** @type {(source: TypedArray) => TypedArray} */
    from(source) {
      const className = classNameOf(source);
      if (!className) throw new TypeError(`from: expected a typed array, not ${show(source)}`);
      const array = place('from', classNamed(className), wholeArray('from', source, className).end);
      copyInto(array, source);
      return array;
    },

    reset() {
      everUsed = Math.max(everUsed, used);
      used = 0;
      wasReset = true;
      placements.tidy();
    },
  });
}
