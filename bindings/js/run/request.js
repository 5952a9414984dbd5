// Writes the engine's structs: a request, to have a plan made, and the bindings of each run.
/** @import { Instruction } from '../compile/program.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { Layout } from './overlap.js' */
/** @import { Placed } from './place.js' */
import * as engine from '../generated/engine.js';

/** @type {(words: Int32Array, at: number, integer: number) => void} */
function setInt64(words, at, integer) {
  const low = (words[at >> 2] = integer | 0);
  words[(at >> 2) + 1] = low === integer ? low >> 31 : Math.floor(integer / 2 ** 32);
}

/**
 * Writes a view, but for its quantisation, host and anchor.
 * @type {(words: Int32Array, at: number, layout: Layout, address: number) => void}
 */
export function writeLayout(words, at, { type, shape, stride }, address) {
  setInt64(words, at + engine.VIEW_ADDRESS, address);
  words[(at + engine.VIEW_DTYPE) >> 2] = type.code;
  words[(at + engine.VIEW_RANK) >> 2] = shape.length;
  for (let axis = 0; axis < shape.length; axis++) {
    setInt64(words, at + engine.VIEW_LENGTHS + 8 * axis, shape[axis]);
    setInt64(words, at + engine.VIEW_STRIDES + 8 * axis, stride[axis]);
  }
}

/** @type {(data: DataView, at: number, scale: number, zeroPoint: number) => void} */
export function writeQuantization(data, at, scale, zeroPoint) {
  data.setFloat32(at + engine.VIEW_SCALE, scale, true);
  data.setInt32(at + engine.VIEW_ZERO_POINT, zeroPoint, true);
}

/** @type {(data: DataView, at: number, host: number, hasSharedGaps: boolean) => void} */
export function writeHost(data, at, host, hasSharedGaps) {
  data.setUint16(at + engine.VIEW_HOST, host, true);
  data.setUint8(at + engine.VIEW_SHARED_GAPS, Number(hasSharedGaps));
}

/** @type {(placed: Placed, index: number) => void} */
function writeView(placed, index) {
  const { compiled, views, arrays, addresses, hosts, anchors, streams } = placed;
  const { data, words } = placed.machine;
  const host = hosts?.[index];
  const at = engine.VIEWS + index * engine.VIEW_BYTES;
  writeLayout(words, at, views[index], addresses[index]);
  if (views[index].isQuantized) {
    writeQuantization(data, at, arrays[index]?.scale || 1, arrays[index]?.zeroPoint ?? 0);
  }
  if (host)
    writeHost(data, at, host, streams[host - 1].isShared && index >= compiled.inputs.length);
  if (anchors) data.setUint16(at + engine.VIEW_ANCHOR, anchors[index], true);
}

/** @type {(data: DataView, at: number, ids: number[], inputCount: number) => void} */
function writeIds(data, at, ids, inputCount) {
  ids.forEach((id, index) => data.setUint16(at + 2 * index, id < 0 ? inputCount + ~id : id, true));
}

/** @type {(data: DataView, index: number, instruction: Instruction, inputCount: number) => void} */
function writeInstruction(data, index, { code, operands, type, axes, settings }, inputCount) {
  const at = engine.INSTRUCTIONS + index * engine.INSTRUCTION_BYTES;
  data.setFloat64(at + engine.INSTRUCTION_DDOF, settings.ddof, true);
  data.setInt32(at + engine.INSTRUCTION_OP, code, true);
  data.setInt32(at + engine.INSTRUCTION_DTYPE, type?.code ?? engine.NO_DTYPE, true);
  data.setInt32(at + engine.INSTRUCTION_AXES, axes, true);
  data.setUint8(at + engine.INSTRUCTION_SKIP_NAN, Number(settings.skipNaN));
  writeIds(data, at + engine.INSTRUCTION_OPERANDS, operands, inputCount);
}

/** @param {Placed} placed */
export function writeRequest(placed) {
  const { inputs, instructions, resultIds, views } = placed.compiled;
  const { data, bytes } = placed.machine;
  bytes.fill(0, engine.REQUEST, engine.REQUEST + engine.REQUEST_BYTES);
  bytes.fill(0, engine.VIEWS, engine.VIEWS + views.length * engine.VIEW_BYTES);
  data.setInt32(engine.REQUEST + engine.REQUEST_INSTRUCTIONS, engine.INSTRUCTIONS, true);
  data.setInt32(engine.REQUEST + engine.REQUEST_RESULTS, engine.RESULTS, true);
  data.setInt32(engine.REQUEST + engine.REQUEST_OPERANDS, engine.VIEWS, true);
  data.setInt32(engine.REQUEST + engine.REQUEST_INPUT_COUNT, inputs.length, true);
  data.setInt32(engine.REQUEST + engine.REQUEST_INSTRUCTION_COUNT, instructions.length, true);
  data.setInt32(engine.REQUEST + engine.REQUEST_RESULT_COUNT, resultIds.length, true);

  instructions.forEach((one, index) => writeInstruction(data, index, one, inputs.length));
  writeIds(data, engine.RESULTS, resultIds, inputs.length);
  views.forEach((_, index) => writeView(placed, index));
}

/**
 * What may change between runs of one plan: an operand's address and, if it is quantised, its scale.
 * @type {(machine: Machine, index: number, address: number, quantized: Pick<ArrayOperand, 'scale' | 'zeroPoint'> | undefined) => void}
 */
export function writeBinding({ words, data }, index, address, quantized) {
  const at = engine.BINDINGS + index * engine.BINDING_BYTES;
  const word = (at + engine.BINDING_ADDRESS) >> 2;
  words[word] = address;
  words[word + 1] = address < 2 ** 32 ? 0 : address / 2 ** 32;
  if (quantized) {
    data.setFloat32(at + engine.BINDING_SCALE, quantized.scale || 1, true);
    data.setFloat32(at + engine.BINDING_ZERO_POINT, quantized.zeroPoint, true);
  }
}

/** @type {(machine: Machine, numbers: Int32Array) => void} */
export function writeNumbers({ words }, numbers) {
  for (let word = 0; word < numbers.length; word++) {
    words[(engine.SCALARS >> 2) + word] = numbers[word];
  }
}
