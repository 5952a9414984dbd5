// Makes and reads tensors without the library's help.
import { DTYPES, TYPES, fromHalfBits, isBig, toHalfBits } from '../reference/numbers.js';

export const countOf = (shape) => shape.reduce((count, length) => count * length, 1);

export const rowMajor = (shape) => shape.map((_, axis) => countOf(shape.slice(axis + 1)));

export const range = (length) => Array.from({ length }, (_, index) => index);

export function zeros(dtype, shape) {
  return { data: new TYPES[dtype].Array(countOf(shape)), shape, dtype };
}

export function tensorOf(dtype, values, shape = [values.length]) {
  const encode = dtype === 'float16' ? toHalfBits : isBig(dtype) ? BigInt : Number;
  return { data: TYPES[dtype].Array.from(values, (value) => encode(value)), shape, dtype };
}

/** The typed array alone, where that says as much as the tensor does. */
export function bare(tensor) {
  const { data, shape, stride, dtype, scale } = tensor;
  return shape.length === 1 && !stride && !scale && dtype !== 'float16' ? data : tensor;
}

export function asTensor(x) {
  if (!ArrayBuffer.isView(x)) return x;
  const dtype = DTYPES.findLast((name) => x instanceof TYPES[name].Array);
  return { data: x, shape: [x.length], dtype };
}

/** The index into `data` of each element, in row-major order. */
export function indicesOf({ shape, stride = rowMajor(shape), offset = 0 }) {
  const indices = new Int32Array(countOf(shape)).fill(offset);
  for (let axis = shape.length - 1, done = 1; axis >= 0 && indices.length > 0; axis--) {
    for (let at = done; at < done * shape[axis]; at++)
      indices[at] = indices[at - done] + stride[axis];
    done *= shape[axis];
  }
  return indices;
}

const WORDS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Float64Array };

/** A copy in one of four classes, on a plain buffer: a loop that meets more kinds is far slower. */
const wordsOf = (array) =>
  new WORDS[array.BYTES_PER_ELEMENT](new Uint8Array(bytesOf(array)).buffer);

/** Copies elements between arrays of one class. A missing list of indices means 0, 1, 2 and so on. */
export function copyElements(to, toIndices, from, fromIndices) {
  const [target, source] = [to, from].map(wordsOf);
  const count = (toIndices ?? fromIndices).length;
  for (let at = 0; at < count; at++) {
    target[toIndices ? toIndices[at] : at] = source[fromIndices ? fromIndices[at] : at];
  }
  bytesOf(to).set(bytesOf(target));
}

/** A row-major copy. */
export function packed(x) {
  const tensor = asTensor(x);
  const { shape, dtype, scale, zeroPoint } = tensor;
  const indices = indicesOf(tensor);
  const data = new tensor.data.constructor(indices.length);
  copyElements(data, undefined, tensor.data, indices);
  return { data, shape, dtype, ...(scale && { scale, zeroPoint }) };
}

/** The elements of a result of any kind, as a plain array in row-major order. */
export function valuesOf(x) {
  if (typeof x !== 'object') return [x];
  if (Array.isArray(x)) return x;
  const { data, dtype } = packed(x);
  return dtype === 'float16' && data instanceof Uint16Array
    ? Array.from(data, fromHalfBits)
    : [...data];
}

export function broadcastTo(tensor, shape) {
  const own = tensor.stride ?? rowMajor(tensor.shape);
  const missing = shape.length - tensor.shape.length;
  const stride = shape.map((_, axis) =>
    tensor.shape[axis - missing] > 1 ? own[axis - missing] : 0,
  );
  return { ...tensor, shape, stride };
}

/** The elements along `axes`, for each position on the other axes. */
export function slicesOf(tensor, axes) {
  const { shape, stride = rowMajor(shape) } = tensor;
  const kept = range(shape.length).filter((axis) => !axes.includes(axis));
  const pick = (list, order) => order.map((axis) => list[axis]);
  const order = [...kept, ...axes.toSorted()];
  const values = valuesOf({ ...tensor, shape: pick(shape, order), stride: pick(stride, order) });
  const length = countOf(pick(shape, axes));
  return range(countOf(pick(shape, kept))).map((at) =>
    values.slice(at * length, (at + 1) * length),
  );
}

export const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

export function detach(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}
