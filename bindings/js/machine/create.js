// Machines beside the home one: an arena's, and one for a call that needs more room than usual.
/** @import { Room } from './machine.js' */
import { runtime } from './backends.js';
import { MAX_HEAP_BYTES, Machine } from './machine.js';

/** A roomy machine up to this size is kept for the next such call, along with its plans. */
const MAX_SPARE_BYTES = 64 << 20;

/** @type {Machine | undefined} */
let spare;

/** @type {(name: string, heapBytes: number, room?: Room) => Machine} */
export function createMachine(name, heapBytes, room) {
  if (heapBytes > MAX_HEAP_BYTES) {
    throw new RangeError(`${name}: needs ${heapBytes} bytes, but the limit is ${MAX_HEAP_BYTES}`);
  }
  const { backend } = runtime();
  try {
    const machine = new Machine(heapBytes, room);
    machine.use(backend);
    return machine;
  } catch (cause) {
    throw new RangeError(
      `${name}: the runtime refused a WebAssembly memory of ${heapBytes} bytes. Ask for less, or keep ` +
        'fewer arenas alive: browsers allow about a hundred, so reuse one with reset().',
      { cause },
    );
  }
}

/** @type {(machine: Machine | undefined, needs: Room) => machine is Machine} */
export function hasRoom(machine, needs) {
  const room = machine?.room;
  return !!room && room.planBytes >= needs.planBytes && room.scratchBytes >= needs.scratchBytes;
}

/** @type {(name: string, needs: Room) => Machine} */
export function machineWithRoom(name, needs) {
  if (hasRoom(spare, needs)) return spare;
  const bytes = needs.planBytes + needs.scratchBytes;
  const machine = createMachine(name, bytes, needs);
  if (bytes <= MAX_SPARE_BYTES) spare = machine;
  return machine;
}
