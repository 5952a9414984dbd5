// Generated from bindings/js by npm run build:js. Do not edit.

// bindings/js/dtypes.js
var TYPES = [];
function define(name, Class, lowest = -Infinity, highest = Infinity) {
  const Array2 = (
    /** @type {ArrayClass} */
    Class
  );
  const size = Array2.BYTES_PER_ELEMENT;
  const isFloat = highest === Infinity;
  const isBig = typeof highest === "bigint";
  const type = { name, code: TYPES.length + 1, size, Array: Array2, isFloat, isBig, lowest, highest };
  TYPES.push(type);
  return type;
}
var FLOAT16 = define("float16", Uint16Array);
var FLOAT32 = define("float32", Float32Array);
var FLOAT64 = define("float64", Float64Array);
var INT8 = define("int8", Int8Array, -128, 127);
var UINT8 = define("uint8", Uint8Array, 0, 255);
var INT16 = define("int16", Int16Array, -32768, 32767);
var UINT16 = define("uint16", Uint16Array, 0, 65535);
var INT32 = define("int32", Int32Array, -(2 ** 31), 2 ** 31 - 1);
var UINT32 = define("uint32", Uint32Array, 0, 2 ** 32 - 1);
var INT64 = define("int64", BigInt64Array, -(2n ** 63n), 2n ** 63n - 1n);
var UINT64 = define("uint64", BigUint64Array, 0n, 2n ** 64n - 1n);
var byName = new Map(TYPES.map((type) => [
  /** @type {unknown} */
  type.name,
  type
]));
var aliases = /* @__PURE__ */ new Map([
  [
    /** @type {unknown} */
    "uint8_clamped",
    UINT8
  ],
  ["buffer", UINT8],
  ["bigint64", INT64],
  ["biguint64", UINT64]
]);
var byClassName = new Map([
  ...TYPES.map((type) => (
    /** @type {const} */
    [type.Array.name, type]
  )),
  ["Float16Array", FLOAT16],
  ["Uint8ClampedArray", UINT8]
]);
var typeNamed = (name) => byName.get(name);
var typeAliased = (name) => aliases.get(name);
var typeOfClass = (className) => byClassName.get(className);
function resized(type, direction) {
  const other = TYPES[type.code - 1 + 2 * direction];
  return type.isFloat || !other || other.isFloat ? void 0 : other;
}

// bindings/js/typed-arrays.js
var prototype = Object.getPrototypeOf(Uint8Array.prototype);
var getter = (key) => (
  /** @type {() => never} */
  Object.getOwnPropertyDescriptor(prototype, key)?.get
);
var getClassName = getter(Symbol.toStringTag);
var getLength = getter("length");
var getBuffer = getter("buffer");
var getByteOffset = getter("byteOffset");
var { at, set } = prototype;
var classNameOf = (value) => getClassName.call(value);
var lengthOf = (array) => getLength.call(array);
var bufferOf = (array) => getBuffer.call(array);
var byteOffsetOf = (array) => getByteOffset.call(array);
var copyInto = (to, from, index) => set.call(to, from, index);
function isDetached(array) {
  if (lengthOf(array) > 0) return false;
  try {
    at.call(array, 0);
    return false;
  } catch {
    return true;
  }
}
var classNamed = (className) => Reflect.get(globalThis, className);

// bindings/js/messages.js
var showShape = (shape) => `[${shape.join(", ")}]`;
function show(value) {
  if (typeof value === "string") return `'${value.slice(0, 40)}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : classNameOf(value) ?? "an object";
}

// bindings/js/runtime/placements.js
var machines = /* @__PURE__ */ new WeakMap();
var placements = /* @__PURE__ */ new WeakMap();

// bindings/js/scalars.js
var isScalar = (value) => typeof value === "number" || typeof value === "bigint";
function halfToNumber(bits) {
  const exponent = bits >> 10 & 31;
  const fraction = bits & 1023;
  const finite = exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24;
  const magnitude = exponent < 31 ? finite : fraction ? NaN : Infinity;
  return bits >> 15 ? -magnitude : magnitude;
}
function numberToHalf(value) {
  if (Number.isNaN(value)) return 32256;
  const magnitude = Math.min(Math.abs(value), 65536);
  let exponent = -14;
  while (magnitude >= 2 ** (exponent + 1)) exponent++;
  const significand = magnitude * 2 ** (10 - exponent) + 2 ** 52 - 2 ** 52;
  return (value < 0 || Object.is(value, -0) ? 32768 : 0) + (exponent + 14 << 10) + significand;
}
function toOddNumber(value) {
  const excess = BigInt(Math.max(value.toString(2).length - 50, 0));
  const kept = value >> excess;
  return Number((kept << excess === value ? kept : kept | 1n) << excess);
}
function toElement(name, value, type) {
  if (type.isFloat) {
    const real = typeof value === "number" || type === FLOAT64 ? Number(value) : toOddNumber(value);
    return type === FLOAT16 ? numberToHalf(real) : real;
  }
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  if (!isWhole || value < type.lowest || value > type.highest) {
    throw new RangeError(`${name}: ${type.name} can't hold ${show(value)} exactly`);
  }
  return type.isBig ? BigInt(value) : Number(value);
}

// bindings/js/shapes.js
var MAX_RANK = 8;
var MAX_ELEMENTS = 2 ** 36;
function countOf(shape) {
  let count = 1;
  for (let axis = 0; axis < shape.length; axis++) count *= shape[axis];
  return count;
}
function rowMajorStrides(shape) {
  const stride = new Array(shape.length);
  for (let axis = shape.length - 1, step = 1; axis >= 0; axis--) {
    stride[axis] = step;
    step *= shape[axis];
  }
  return stride;
}
function sameShape(a, b) {
  if (a.length !== b.length) return false;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return true;
}
function broadcast(name, a, b) {
  const [long, short] = a.length < b.length ? [b, a] : [a, b];
  return long.map((length, axis) => {
    const other = short[axis - long.length + short.length] ?? 1;
    if (length !== other && length !== 1 && other !== 1) {
      throw new RangeError(`${name}: shapes ${showShape(a)} and ${showShape(b)} don't broadcast`);
    }
    return length === 1 ? other : length;
  });
}
function readInteger(name, what, value) {
  if (Number.isSafeInteger(value)) return (
    /** @type {number} */
    value + 0
  );
  const Failure = typeof value === "number" ? RangeError : TypeError;
  throw new Failure(`${name}: ${what} must be an integer, not ${show(value)}`);
}
function readIntegers(name, what, list) {
  if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && "length" in list)) {
    throw new TypeError(`${name}: ${what} must be an array of integers, not ${show(list)}`);
  }
  const entries = (
    /** @type {ArrayLike<unknown>} */
    list
  );
  const rank = entries.length;
  if (rank > MAX_RANK) {
    throw new RangeError(
      `${name}: ${what} has ${rank} entries, but the highest rank is ${MAX_RANK}`
    );
  }
  const integers = new Array(rank);
  for (let axis = 0; axis < rank; axis++) integers[axis] = readInteger(name, what, entries[axis]);
  return integers;
}
function resolveAxis(name, axis, shape) {
  if (axis < -shape.length || axis >= shape.length) {
    throw new RangeError(`${name}: axis ${axis} is out of range for shape ${showShape(shape)}`);
  }
  return axis < 0 ? axis + shape.length : axis;
}
function axisBits(name, axes, shape) {
  let bits = axes ? 0 : (1 << shape.length) - 1;
  for (const axis of axes ?? []) {
    const bit = 1 << resolveAxis(name, axis, shape);
    if (bits & bit) throw new RangeError(`${name}: axis ${axis} is given twice`);
    bits |= bit;
  }
  return bits;
}
function overlapsItself(shape, stride) {
  const axes = shape.map((length, axis) => ({ length, step: Math.abs(stride[axis]) }));
  let span = 0;
  for (const { length, step } of axes.sort((a, b) => a.step - b.step)) {
    if (length > 1 && step <= span) return countOf(shape) > 0;
    span += step * (length - 1);
  }
  return false;
}

// bindings/js/operand.js
var SCALAR = 0;
var ARRAY = 1;
var TENSOR = 2;
var UNIT_STRIDE = [1];
var NO_AXES = [];
function operandOver(data, className, type, length, placement) {
  return {
    kind: ARRAY,
    data,
    className,
    type,
    shape: [length],
    stride: UNIT_STRIDE,
    offset: 0,
    first: 0,
    end: length,
    scale: 0,
    zeroPoint: 0,
    placement
  };
}
function wholeArray(name, data, className) {
  const length = lengthOf(data);
  if (length === 0 && isDetached(data)) {
    throw new TypeError(`${name}: a ${className} is detached, or its buffer has shrunk`);
  }
  return operandOver(
    data,
    className,
    /** @type {Type} */
    typeOfClass(className),
    length
  );
}
function readQuantization(name, scale, zeroPoint = 0, type) {
  if (type.size !== 1) {
    throw new TypeError(`${name}: only int8 and uint8 can have a scale, not ${type.name}`);
  }
  if (typeof scale !== "number") {
    throw new TypeError(`${name}: scale must be a number, not ${show(scale)}`);
  }
  const rounded = Math.fround(scale);
  if (!(rounded > 0 && rounded < Infinity)) {
    throw new RangeError(`${name}: scale must be positive and finite in float32, not ${scale}`);
  }
  const zero = readInteger(name, "zeroPoint", zeroPoint);
  if (zero < type.lowest || zero > type.highest) {
    throw new RangeError(`${name}: ${type.name} can't hold a zeroPoint of ${zero}`);
  }
  return [rounded, zero];
}
function applyDtype(name, operand, dtype) {
  const declared = typeNamed(dtype) ?? typeAliased(dtype);
  if (!declared) throw new TypeError(`${name}: ${show(dtype)} is not a dtype`);
  if (declared !== operand.type && !(declared === FLOAT16 && operand.type === UINT16)) {
    throw new TypeError(
      `${name}: dtype ${show(dtype)} contradicts data of class ${operand.className}`
    );
  }
  operand.type = declared;
}
function applyLayout(name, operand, shape, stride, offset) {
  const available2 = operand.end;
  const count = countOf(shape);
  for (const length of shape) {
    if (length < 0)
      throw new RangeError(`${name}: shape ${showShape(shape)} has a negative length`);
  }
  if (stride && stride.length !== shape.length) {
    throw new RangeError(
      `${name}: stride ${showShape(stride)} doesn't match shape ${showShape(shape)}`
    );
  }
  if (!stride && offset === void 0 && count !== available2) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} has ${count} elements, but data has ${available2}`
    );
  }
  operand.shape = shape;
  operand.stride = stride ?? rowMajorStrides(shape);
  operand.offset = offset ?? 0;
  let first = operand.offset;
  let last = first;
  for (let axis = 0; axis < shape.length; axis++) {
    const reach = operand.stride[axis] * (shape[axis] - 1);
    if (reach < 0) first += reach;
    else last += reach;
  }
  if (count > 0 ? first < 0 || last >= available2 : operand.offset < 0) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} with stride ${showShape(operand.stride)} and offset ${operand.offset} leaves data of length ${available2}`
    );
  }
  operand.first = count > 0 ? first : 0;
  operand.end = count > 0 ? last + 1 : 0;
}
function readTensor(name, tensor2) {
  const { data, stride, offset, scale, zeroPoint } = tensor2;
  const known = placements.get(
    /** @type {object} */
    data
  )?.operand;
  const className = known ? known.className : classNameOf(data);
  if (!className) {
    throw new TypeError(`${name}: a tensor's data must be a typed array, not ${show(data)}`);
  }
  if (stride === void 0 && tensor2.strides !== void 0) {
    throw new TypeError(
      `${name}: give stride, in elements; the unit of strides differs by library`
    );
  }
  const dtype = tensor2.dtype ?? tensor2.type;
  const shape = readIntegers(name, "shape", tensor2.shape ?? tensor2.dims);
  const steps = stride === void 0 ? void 0 : readIntegers(name, "stride", stride);
  const start2 = offset === void 0 ? void 0 : readInteger(name, "offset", offset);
  const operand = known ? operandOver(known.data, className, known.type, known.end, known.placement) : wholeArray(
    name,
    /** @type {TypedArray} */
    data,
    className
  );
  operand.kind = TENSOR;
  if (dtype !== void 0 && dtype !== operand.type.name) applyDtype(name, operand, dtype);
  applyLayout(name, operand, shape, steps, start2);
  if (scale !== void 0 || zeroPoint !== void 0) {
    [operand.scale, operand.zeroPoint] = readQuantization(name, scale, zeroPoint, operand.type);
  }
  return operand;
}
function listEntry(name, value) {
  if (isScalar(value)) return value;
  throw new TypeError(
    `${name}: a plain array must hold only numbers or bigints, not ${show(value)}`
  );
}
function readList(name, list) {
  const values = [];
  for (let index = 0, length = list.length; index < length; index++)
    values.push(listEntry(name, list[index]));
  return { kind: ARRAY, data: void 0, values, shape: [values.length] };
}
var looksLikeTensor = (value) => typeof value === "object" && value !== null && "data" in value;
function readArray(name, value, expected = "a typed array or a tensor") {
  if (ArrayBuffer.isView(value)) {
    const known = placements.get(value);
    if (known) return known.operand;
    const className = classNameOf(value);
    if (className) return wholeArray(
      name,
      /** @type {TypedArray} */
      value,
      className
    );
  } else if (looksLikeTensor(value)) {
    return readTensor(name, value);
  }
  throw new TypeError(`${name}: expected ${expected}, not ${show(value)}`);
}
function readOperand(name, value) {
  if (isScalar(value)) return { kind: SCALAR, data: void 0, values: [value], shape: NO_AXES };
  if (Array.isArray(value)) return readList(name, value);
  return readArray(name, value, "a typed array, a tensor, a number or an array of numbers");
}
var isClamped = (operand) => operand.type === UINT8 && operand.className === "Uint8ClampedArray" && !operand.scale;

// bindings/js/runtime/transfer.js
var SHORT_RUN_BYTES = 96;
var current;
function setStreaming(streaming) {
  current = streaming;
}
function copyShortRuns(to, toOffset, toStride, from, fromOffset, fromStride, bytes, count) {
  for (let run2 = 0; run2 < count; run2++, toOffset += toStride, fromOffset += fromStride) {
    let at2 = 0;
    for (; at2 + 4 <= bytes; at2 += 4)
      to.setInt32(toOffset + at2, from.getInt32(fromOffset + at2, true), true);
    for (; at2 < bytes; at2++) to.setInt8(toOffset + at2, from.getInt8(fromOffset + at2));
  }
}
function transfer(host, toHost, offset, stride, window, pitch, bytes, count) {
  const { machine, buffers } = (
    /** @type {Streaming} */
    current
  );
  const array = buffers[host - 1];
  if (bytes < SHORT_RUN_BYTES) {
    if (toHost) copyShortRuns(array, offset, stride, machine.data, window, pitch, bytes, count);
    else copyShortRuns(machine.data, window, pitch, array, offset, stride, bytes, count);
    return;
  }
  const { buffer } = array;
  for (let run2 = 0; run2 < count; run2++, offset += stride, window += pitch) {
    const part = new Uint8Array(buffer, offset, bytes);
    if (toHost) copyInto(part, machine.recentView(UINT8, window, bytes));
    else machine.bytes.set(part, window);
  }
}

// bindings/js/runtime/machine.js
var KIB = 1024;
var PAGE_BYTES = 64 * KIB;
var HEADER = 128 * KIB;
var DESCRIPTION = HEADER + 32 * KIB;
var PLAN = DESCRIPTION + 256 * KIB;
var SCRATCH = PLAN + 512 * KIB;
var WINDOWS = SCRATCH + 1024 * KIB;
var COPIES = WINDOWS + 512 * KIB;
var COPIES_END = COPIES + 160 * KIB;
var HEAP = COPIES_END;
var MAX_HEAP_BYTES = 2 ** 32 - PAGE_BYTES - HEAP;
var Machine = class {
  /** @type {WebAssembly.Memory} */
  #memory;
  /** @type {WebAssembly.Module | undefined} */
  #module;
  /** @type {{ view: TypedArray, type: Type, address: number, length: number } | undefined} */
  #recent;
  /**
   * @param {Backend} backend
   * @param {number} heapBytes
   */
  constructor(backend2, heapBytes) {
    const pages = Math.ceil((HEAP + heapBytes) / PAGE_BYTES);
    this.#memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.buffer = this.#memory.buffer;
    this.views = TYPES.map((type) => this.view(type, 0, HEAP / type.size));
    this.bytes = new Uint8Array(this.buffer, 0, HEAP);
    this.words = new Uint32Array(this.buffer, 0, HEAP / 4);
    this.data = new DataView(this.buffer, 0, HEAP);
    this.plan = void 0;
    this.backend = backend2;
    this.exports = this.#instantiate(backend2.module());
    this.exports.useBackend(backend2.index);
  }
  /** @param {WebAssembly.Module} module */
  #instantiate(module) {
    const imports = { env: { memory: this.#memory }, host: { transfer } };
    const instance = new WebAssembly.Instance(module, imports);
    const exports = (
      /** @type {Exports} */
      /** @type {unknown} */
      instance.exports
    );
    exports.configure(HEADER, DESCRIPTION, PLAN, SCRATCH, WINDOWS, COPIES);
    this.#module = module;
    return exports;
  }
  /**
   * Another module takes over the same memory, so arenas outlive a change of back end.
   * @param {Backend} backend
   */
  use(backend2) {
    if (backend2 === this.backend) return;
    const module = backend2.module();
    if (module !== this.#module) this.exports = this.#instantiate(module);
    this.exports.useBackend(backend2.index);
    this.backend = backend2;
  }
  /** @type {(type: Type, address: number, length: number) => TypedArray} */
  view(type, address, length) {
    return new type.Array(this.buffer, address, length);
  }
  /**
   * As `view`, but asking twice running for the same one makes no garbage.
   * @type {(type: Type, address: number, length: number) => TypedArray}
   */
  recentView(type, address, length) {
    let recent = this.#recent;
    if (recent?.type !== type || recent.address !== address || recent.length !== length) {
      recent = this.#recent = { view: this.view(type, address, length), type, address, length };
    }
    return recent.view;
  }
  /** The names of the module's back ends, best first. */
  backendNames() {
    const names = [];
    for (let at2; at2 = this.exports.backendName(names.length); ) {
      names.push(String.fromCharCode(...this.bytes.subarray(at2, this.bytes.indexOf(0, at2))));
    }
    return names;
  }
};

// bindings/js/call/header.js
var SLOT_BYTES = 8;
var slotWords = new Int32Array(2);
var slotViews = TYPES.map((type) => new type.Array(slotWords.buffer, 0, 1));
var scalarAddress = (count, index) => HEADER + SLOT_BYTES * (count + index);
function elementFor({ label, type, unbounded }, value) {
  return unbounded !== void 0 && (value === Infinity || value === -Infinity) ? unbounded : toElement(label, value, type);
}
function setScalar(scalars, index, input, value) {
  slotViews[input.type.code - 1][0] = elementFor(input, value);
  scalars[2 * index] = slotWords[0];
  scalars[2 * index + 1] = slotWords[1];
}
function writeHeader({ words }, addresses, scalars) {
  let at2 = HEADER / 4;
  for (let index = 0; index < addresses.length; index++) {
    words[at2++] = addresses[index];
    words[at2++] = addresses[index] / 2 ** 32;
  }
  for (let index = 0; index < scalars.length; index++) words[at2++] = scalars[index];
}
function readScalar(machine, address, type) {
  const element = machine.views[type.code - 1][address / type.size];
  return type === FLOAT16 ? halfToNumber(Number(element)) : element;
}

// bindings/js/generated/ops.js
var ABS = (
  /** @type {const} */
  [1, "unary", 4094]
);
var NEG = (
  /** @type {const} */
  [2, "unary", 4094]
);
var SIGN = (
  /** @type {const} */
  [3, "unary", 4094]
);
var SQUARE = (
  /** @type {const} */
  [4, "unary", 4094]
);
var RELU = (
  /** @type {const} */
  [5, "unary", 4094]
);
var IS_NAN = (
  /** @type {const} */
  [6, "test", 4094]
);
var SQRT = (
  /** @type {const} */
  [7, "unary", 14]
);
var RSQRT = (
  /** @type {const} */
  [8, "unary", 14]
);
var RECIPROCAL = (
  /** @type {const} */
  [9, "unary", 14]
);
var FLOOR = (
  /** @type {const} */
  [10, "unary", 14]
);
var CEIL = (
  /** @type {const} */
  [11, "unary", 14]
);
var TRUNC = (
  /** @type {const} */
  [12, "unary", 14]
);
var ROUND_EVEN = (
  /** @type {const} */
  [13, "unary", 14]
);
var EXP = (
  /** @type {const} */
  [14, "unary", 14]
);
var LOG = (
  /** @type {const} */
  [15, "unary", 14]
);
var SIN = (
  /** @type {const} */
  [16, "unary", 14]
);
var COS = (
  /** @type {const} */
  [17, "unary", 14]
);
var TANH = (
  /** @type {const} */
  [18, "unary", 14]
);
var ERF = (
  /** @type {const} */
  [19, "unary", 14]
);
var SIGMOID = (
  /** @type {const} */
  [20, "unary", 14]
);
var GELU = (
  /** @type {const} */
  [21, "unary", 14]
);
var HARDSWISH = (
  /** @type {const} */
  [22, "unary", 14]
);
var ADD = (
  /** @type {const} */
  [23, "binary", 4094]
);
var SUB = (
  /** @type {const} */
  [24, "binary", 4094]
);
var MUL = (
  /** @type {const} */
  [25, "binary", 4094]
);
var DIV = (
  /** @type {const} */
  [26, "binary", 4094]
);
var MINIMUM = (
  /** @type {const} */
  [27, "binary", 4094]
);
var MAXIMUM = (
  /** @type {const} */
  [28, "binary", 4094]
);
var SQUARED_DIFFERENCE = (
  /** @type {const} */
  [29, "binary", 4094]
);
var FLOOR_DIV = (
  /** @type {const} */
  [30, "binary", 4080]
);
var FLOOR_MOD = (
  /** @type {const} */
  [31, "binary", 4080]
);
var ADD_SAT = (
  /** @type {const} */
  [32, "binary", 4080]
);
var SUB_SAT = (
  /** @type {const} */
  [33, "binary", 4080]
);
var BITWISE_AND = (
  /** @type {const} */
  [34, "binary", 4080]
);
var BITWISE_OR = (
  /** @type {const} */
  [35, "binary", 4080]
);
var BITWISE_XOR = (
  /** @type {const} */
  [36, "binary", 4080]
);
var SHIFT_LEFT = (
  /** @type {const} */
  [37, "binary", 4080]
);
var SHIFT_RIGHT = (
  /** @type {const} */
  [38, "binary", 4080]
);
var EQUAL = (
  /** @type {const} */
  [39, "compare", 4094]
);
var NOT_EQUAL = (
  /** @type {const} */
  [40, "compare", 4094]
);
var LESS = (
  /** @type {const} */
  [41, "compare", 4094]
);
var LESS_EQUAL = (
  /** @type {const} */
  [42, "compare", 4094]
);
var GREATER = (
  /** @type {const} */
  [43, "compare", 4094]
);
var GREATER_EQUAL = (
  /** @type {const} */
  [44, "compare", 4094]
);
var COPYSIGN = (
  /** @type {const} */
  [45, "binary", 14]
);
var POW = (
  /** @type {const} */
  [46, "binary", 14]
);
var PRELU = (
  /** @type {const} */
  [47, "binary", 14]
);
var LEAKY_RELU = (
  /** @type {const} */
  [48, "binary", 14]
);
var ELU = (
  /** @type {const} */
  [49, "binary", 14]
);
var MUL_WIDE = (
  /** @type {const} */
  [50, "widen", 1008]
);
var QMUL_WIDE = (
  /** @type {const} */
  [51, "widen", 320]
);
var QMUL = (
  /** @type {const} */
  [52, "binary", 320]
);
var QMUL_FLOOR = (
  /** @type {const} */
  [53, "binary", 320]
);
var MULX = (
  /** @type {const} */
  [54, "binary", 12]
);
var WHERE = (
  /** @type {const} */
  [55, "choose", 4094]
);
var CLAMP = (
  /** @type {const} */
  [56, "ternary", 4094]
);
var MUL_ADD = (
  /** @type {const} */
  [57, "ternary", 4094]
);
var FMA = (
  /** @type {const} */
  [58, "ternary", 12]
);
var FNMA = (
  /** @type {const} */
  [59, "ternary", 12]
);
var MUL_WIDE_ADD = (
  /** @type {const} */
  [60, "accumulate", 1008]
);
var MUL_WIDE_SUB = (
  /** @type {const} */
  [61, "accumulate", 1008]
);
var QMUL_WIDE_ADD = (
  /** @type {const} */
  [62, "accumulate", 320]
);
var QMUL_WIDE_SUB = (
  /** @type {const} */
  [63, "accumulate", 320]
);
var SUM = (
  /** @type {const} */
  [64, "reduce", 4094]
);
var MEAN = (
  /** @type {const} */
  [65, "reduce", 4094]
);
var PROD = (
  /** @type {const} */
  [66, "reduce", 4094]
);
var MIN = (
  /** @type {const} */
  [67, "reduce", 4094]
);
var MAX = (
  /** @type {const} */
  [68, "reduce", 4094]
);
var ARGMIN = (
  /** @type {const} */
  [69, "reduce", 4094]
);
var ARGMAX = (
  /** @type {const} */
  [70, "reduce", 4094]
);
var SUM_SQUARES = (
  /** @type {const} */
  [71, "reduce", 4094]
);
var NORM = (
  /** @type {const} */
  [72, "reduce", 4094]
);
var VARIANCE = (
  /** @type {const} */
  [73, "reduce", 4094]
);
var DOT = (
  /** @type {const} */
  [74, "dot", 4094]
);
var CAST = (
  /** @type {const} */
  [75, "cast", 4094]
);

// bindings/js/call/op.js
var ARITIES = { binary: 2, compare: 2, widen: 2, dot: 2, ternary: 3, choose: 3, accumulate: 3 };
function defineOp(name, [code, form, dtypes]) {
  return { name, code, form, dtypes, arity: ARITIES[form] ?? 1, cache: [] };
}
var takes = (op, type) => (op.dtypes & 1 << type.code) !== 0;
var isReduction = (op) => op.form === "reduce" || op.form === "dot";
var givesMask = (op) => op.form === "test" || op.form === "compare";

// bindings/js/call/dtype-rules.js
var isOneOf = (op, ...rows) => rows.some(([code]) => code === op.code);
var givesIndex = (step) => step.indices === true || isOneOf(step.op, ARGMIN, ARGMAX);
var readsPixelsAsFloats = (op) => takes(op, FLOAT32) && !isReduction(op) && op.form !== "cast" && op.form !== "softmax" && op.form !== "topk";
var isMask = (op, position) => op.form === "choose" && position === 0;
var isAccumulator = (op, position) => op.form === "accumulate" && position === 2;
function operandType(op, position, type) {
  if (isMask(op, position)) return UINT8;
  return isAccumulator(op, position) ? (
    /** @type {Type} */
    resized(type, 1)
  ) : type;
}
function impliedBy(step, out) {
  const { op } = step;
  if (op.form === "quantized") return FLOAT32;
  if (!out || givesMask(op) || givesIndex(step) || op.form === "cast") return void 0;
  if (out.scale || isClamped(out) && readsPixelsAsFloats(op)) return FLOAT32;
  return op.form === "widen" || op.form === "accumulate" ? resized(out.type, -1) : out.type;
}
function computeType(step, types, hasBigints, out) {
  const { op, label } = step;
  const lent = types.map((type2, position) => {
    if (!type2 || isMask(op, position)) return void 0;
    return isAccumulator(op, position) ? resized(type2, -1) ?? type2 : type2;
  });
  const type = lent.find(Boolean) ?? impliedBy(step, out) ?? (hasBigints ? INT64 : FLOAT64);
  const other = lent.find(
    (found, position) => found && found !== type && !isAccumulator(op, position)
  );
  if (other) {
    throw new TypeError(
      `${label}: can't mix ${type.name} and ${other.name}; convert one with cast`
    );
  }
  if (!takes(op, type)) {
    const names = TYPES.filter((known) => takes(op, known)).map(({ name }) => name);
    throw new TypeError(
      `${label}: takes ${names.join(", ")}, not ${type.name}; convert it with cast`
    );
  }
  types.forEach((given, position) => {
    const expected = operandType(op, position, type);
    if (given && given !== expected) {
      const role = isMask(op, position) ? "the mask" : `the accumulator of ${type.name} operands`;
      throw new TypeError(
        `${label}: ${role} must be ${expected.name}, not ${given.name}; convert it with cast`
      );
    }
  });
  return type;
}
function resultType(step, type) {
  const { op } = step;
  if (givesIndex(step)) return INT32;
  if (givesMask(op)) return UINT8;
  if (op.form === "cast") return (
    /** @type {Type} */
    step.settings.type
  );
  if (op.form === "widen" || op.form === "accumulate")
    return (
      /** @type {Type} */
      resized(type, 1)
    );
  if (!isReduction(op) || type.isFloat || isOneOf(op, MIN, MAX)) return type;
  return type.isBig && !isOneOf(op, MEAN, NORM, VARIANCE) ? type : FLOAT64;
}

// bindings/js/call/results.js
function shapeOf({ shape, axes = 0 }, step) {
  if (!step) return shape;
  const { k, keepDims } = step.settings;
  const along = (axis) => axes >> axis & 1;
  if (k !== void 0) {
    const length = countOf(shape.filter((_, axis) => along(axis)));
    if (k < 0 || k > length)
      throw new RangeError(`${step.label}: k is ${k}, outside 0 to ${length}`);
    return shape.map((length2, axis) => along(axis) ? k : length2);
  }
  if (!isReduction(step.op)) return shape;
  return keepDims ? shape.map((length, axis) => along(axis) ? 1 : length) : shape.filter((_, axis) => !along(axis));
}
function checkIndexType(label, { shape, axes = 0 }, type, mayBeEmpty) {
  const length = countOf(shape.filter((_, axis) => axes >> axis & 1));
  if (length === 0 && !mayBeEmpty) {
    throw new RangeError(
      `${label}: shape ${showShape(shape)} has empty slices, which have no index`
    );
  }
  if (length - 1 > type.highest) {
    throw new RangeError(
      `${label}: ${type.name} is too narrow for indices into ${length} elements; pass a wider out`
    );
  }
}
function adoptOut(label, result, out, roundsPixels) {
  const quantises = result.type === FLOAT32 && (out.scale > 0 || roundsPixels && isClamped(out));
  const sameScale = !out.scale || out.scale === result.scale && out.zeroPoint === result.zeroPoint;
  const fits = result.isIndex ? !out.type.isFloat : out.type === result.type;
  if (!quantises && !(fits && sameScale)) {
    const given = out.scale ? `quantised with scale ${out.scale} and zeroPoint ${out.zeroPoint}` : out.type.name;
    const wanted = result.isIndex ? "an integer" : result.type.name;
    throw new TypeError(
      `${label}: the result is ${wanted}, but out is ${given}; convert it with cast`
    );
  }
  if (out.kind === ARRAY ? out.end !== countOf(result.shape) : !sameShape(out.shape, result.shape)) {
    throw new RangeError(
      `${label}: the result has shape ${showShape(result.shape)}, but out has ${showShape(out.shape)}`
    );
  }
  if (overlapsItself(out.shape, out.stride)) {
    throw new RangeError(
      `${label}: out's stride ${showShape(out.stride)} makes its elements overlap`
    );
  }
  result.type = out.type;
  if (out.kind === TENSOR) result.stride = out.stride;
  if (quantises) [result.scale, result.zeroPoint] = [out.scale || 1, out.zeroPoint];
}
function describeResult(name, value, out) {
  const step = "op" in value.expression ? value.expression : void 0;
  const { axes, keepDims, scale = 0, zeroPoint = 0, type: storage } = step?.settings ?? {};
  const reduces = step !== void 0 && isReduction(step.op);
  const isIndex = step !== void 0 && givesIndex(step);
  const kind = reduces ? axes || keepDims ? TENSOR : SCALAR : value.kind;
  const type = isIndex && kind === SCALAR ? INT64 : storage ?? value.type;
  const shape = shapeOf(value, step);
  const result = {
    kind,
    type,
    className: type === FLOAT16 && value.isNativeHalf ? "Float16Array" : type.Array.name,
    shape,
    stride: rowMajorStrides(shape),
    scale,
    zeroPoint,
    isIndex,
    allowsInPlace: !reduces && step?.op.form !== "topk"
  };
  const label = step?.label ?? name;
  if (out) adoptOut(label, result, out, !step || readsPixelsAsFloats(step.op));
  if (isIndex) checkIndexType(label, value, result.type, !reduces);
  return result;
}
function allocate(name, { className, type, shape }) {
  try {
    const operand = wholeArray(name, new (classNamed(className))(countOf(shape)), className);
    operand.type = type;
    return operand;
  } catch (cause) {
    throw new RangeError(
      `${name}: no memory for a ${type.name} result of shape ${showShape(shape)}`,
      { cause }
    );
  }
}
function present({ kind, type, shape, scale, zeroPoint }, { data }) {
  if (kind === ARRAY) return data;
  const tensor2 = { data, shape: shape.slice(), dtype: type.name };
  return scale ? { ...tensor2, scale, zeroPoint } : tensor2;
}

// bindings/js/call/arrays.js
function copyList(input, data, list) {
  for (let index = 0; index < data.length; index++) {
    data[index] = elementFor(input, listEntry(input.label, list[index]));
  }
}
function listAsArray(input, list) {
  const { Array: Array2 } = input.type;
  const data = new Array2(list.length);
  copyList(input, data, list);
  return { ...wholeArray(input.label, data, Array2.name), type: input.type };
}
function arraysFor({ name, inputs, results }, operands, outs) {
  const arrays = inputs.map((input) => {
    const operand = "index" in input.source ? operands[input.source.index] : void 0;
    if (!operand || operand.data) return operand;
    return operand.kind === SCALAR ? void 0 : listAsArray(input, operand.values);
  });
  for (let index = 0; index < results.length; index++) {
    const result = results[index];
    arrays.push(outs?.[index] ?? (result.kind === SCALAR ? void 0 : allocate(name, result)));
  }
  return arrays;
}
function checkStillThere(name, arrays) {
  for (let index = 0; index < arrays.length; index++) {
    const array = arrays[index];
    if (array && !array.placement && lengthOf(array.data) < array.end) {
      throw new TypeError(`${name}: a ${array.className} has been detached, or has shrunk`);
    }
  }
}

// bindings/js/call/cache.js
var MAX_ENTRIES = 16;
function addOperand(key, operand) {
  const { shape } = operand;
  if (!operand.data) {
    key.push(
      -1 - operand.kind,
      shape[0] ?? 0,
      Number(operand.values.some((value) => typeof value === "bigint"))
    );
    return;
  }
  key.push(
    operand.kind + 4 * (operand.type.code + 16 * (operand.className.length + 32 * shape.length))
  );
  if (operand.type.size === 1) key.push(operand.scale, operand.zeroPoint);
  for (let axis = 0; axis < shape.length; axis++) key.push(shape[axis], operand.stride[axis]);
}
function keyOf(settings, operands, inputCount) {
  const key = [inputCount];
  if (settings) {
    const { relu: relu2, keepDims, skipNaN, smallest, axes } = settings;
    const flags = (relu2 ? 1 : 0) | (keepDims ? 2 : 0) | (skipNaN ? 4 : 0) | (smallest ? 8 : 0);
    key.push(flags + 16 * (settings.type?.code ?? 0), axes ? axes.length : -1);
    key.push(settings.k ?? settings.ddof ?? settings.scale ?? 0, settings.zeroPoint ?? 0);
    if (axes) for (const axis of axes) key.push(axis);
  }
  for (const operand of operands) addOperand(key, operand);
  return key;
}
function lookUp(cache, key) {
  for (let index = 0; index < cache.length; index++) {
    const entry = cache[index];
    if (sameShape(entry.key, key)) {
      for (; index > 0; index--) cache[index] = cache[index - 1];
      cache[0] = entry;
      return entry.compiled;
    }
  }
  return void 0;
}
function remember(cache, key, compiled) {
  if (cache.unshift({ key, compiled }) > MAX_ENTRIES) cache.pop();
  return compiled;
}

// bindings/js/call/program.js
var MAX_INPUTS = 1024;
var STEP_FIELDS = 7;
var Program = class {
  /** @type {Input[]} */
  inputs = [];
  /**
   * STEP_FIELDS numbers a step, in the order of `lw_step`.
   * @type {number[]}
   */
  steps = [];
  /** @type {Map<Expression, Value>} */
  #values = /* @__PURE__ */ new Map();
  /** @type {Map<string, number>} */
  #operandInputs = /* @__PURE__ */ new Map();
  #operands;
  #evaluate;
  /**
   * @param {Operand[]} operands
   * @param {(expression: Expression) => number | bigint} evaluate For expressions of numbers alone.
   */
  constructor(operands, evaluate) {
    this.#operands = operands;
    this.#evaluate = evaluate;
  }
  /** @type {(op: number, operands: number[], type?: Type, axes?: number, skipNaN?: boolean) => number} */
  #addStep(op, [a, b = 0, c = 0], type, axes = 0, skipNaN = false) {
    const length = this.steps.push(op, a, b, c, type?.code ?? 0, axes, Number(skipNaN));
    return MAX_INPUTS + length / STEP_FIELDS - 1;
  }
  /** @param {Input} input */
  #addInput(input) {
    const { source, type, unbounded } = input;
    const key = "index" in source ? `${source.index} ${type.name} ${unbounded}` : "";
    const known = this.#operandInputs.get(key);
    if (known !== void 0) return known;
    if (this.inputs.length === MAX_INPUTS) {
      throw new RangeError(
        `${input.label}: a fused function has at most ${MAX_INPUTS} operands and constants`
      );
    }
    if (key) this.#operandInputs.set(key, this.inputs.length);
    return this.inputs.push(input) - 1;
  }
  /** @type {(expression: { index: number }) => Value} */
  #operandValue(expression) {
    const operand = this.#operands[expression.index];
    const { kind, shape } = operand;
    if (!operand.data) {
      return {
        expression,
        kind,
        shape,
        isBig: operand.values.some((value) => typeof value === "bigint")
      };
    }
    return {
      expression,
      kind,
      shape,
      type: operand.scale ? FLOAT32 : operand.type,
      name: this.#addInput({ source: expression, type: operand.type, label: "" }),
      isQuantized: operand.scale > 0,
      isPixels: isClamped(operand),
      isNativeHalf: operand.className === "Float16Array"
    };
  }
  /**
   * A step on numbers alone gives a number, which takes its dtype where it is used, as it does between
   * separate calls.
   * @type {(expression: Expression) => Value}
   */
  #valueOf(expression) {
    let value = this.#values.get(expression);
    if (value) return value;
    if ("index" in expression) {
      value = this.#operandValue(expression);
    } else if ("op" in expression && expression.operands.some((one) => this.#valueOf(one).kind !== SCALAR)) {
      value = this.#stepValue(expression, void 0);
    } else {
      value = {
        expression,
        kind: SCALAR,
        shape: [],
        isBig: typeof this.#evaluate(expression) === "bigint"
      };
    }
    this.#values.set(expression, value);
    return value;
  }
  /**
   * The engine's name for an operand of a step that computes in `type`.
   * @type {(step: Step, position: number, value: Value, type: Type) => number}
   */
  #nameOf({ op, label }, position, value, type) {
    const wanted = operandType(op, position, type);
    if (value.name !== void 0) {
      return value.type === wanted ? value.name : this.#addStep(CAST[0], [value.name], wanted);
    }
    const bound = position - (isOneOf(op, CLAMP) ? 1 : op.arity);
    const unbounded = bound < 0 || wanted.isFloat ? void 0 : bound ? wanted.highest : wanted.lowest;
    return this.#addInput({ source: value.expression, type: wanted, label, unbounded });
  }
  /** @type {(step: Step, out: ArrayOperand | undefined) => Value} */
  #stepValue(step, out) {
    const { op, label, settings } = step;
    const values = step.operands.map((operand) => this.#valueOf(operand));
    const types = values.map(
      (value, position) => value.isPixels && readsPixelsAsFloats(op) && !isMask(op, position) ? FLOAT32 : value.type
    );
    const dequantizes = op.form === "quantized" && !settings.type;
    if (dequantizes && !values[0].isQuantized && !values[0].isPixels) {
      throw new TypeError(
        `${label}: expected a tensor with a scale, not plain ${types[0]?.name ?? "numbers"}`
      );
    }
    const hasBigints = values.some((value, position) => value.isBig && !isMask(op, position));
    const type = computeType(step, types, hasBigints, out);
    const shape = values.map((value) => value.shape).reduce((a, b) => broadcast(label, a, b));
    if (op.form === "dot" && shape.length > 1 && !settings.axes) {
      throw new TypeError(
        `${label}: shape ${showShape(shape)} is above rank 1, so it needs an axis`
      );
    }
    const axes = isReduction(op) || settings.axes ? axisBits(label, settings.axes, shape) : void 0;
    const names = values.map((value, position) => this.#nameOf(step, position, value, type));
    const result = resultType(step, type);
    let name = this.#addStep(op.code, names.slice(0, op.arity), result, axes, settings.skipNaN);
    if (settings.relu) name = this.#addStep(RELU[0], [name]);
    if (names.length > op.arity) name = this.#addStep(CLAMP[0], [name, ...names.slice(op.arity)]);
    const isNativeHalf = op.form !== "cast" && values.find((value) => value.type === FLOAT16)?.isNativeHalf;
    const widest = Math.max(...values.map((value) => value.kind));
    const isRawHalf = widest === ARRAY && result === FLOAT16 && !isNativeHalf;
    const kind = isRawHalf || op.form === "quantized" ? TENSOR : widest;
    return { expression: step, kind, shape, type: result, name, isNativeHalf, axes };
  }
  /**
   * @param {Expression} expression
   * @param {ArrayOperand} [out]
   * @returns {Value & { type: Type, name: number }}
   */
  result(expression, out) {
    const known = this.#values.get(expression);
    const value = "op" in expression && !known?.type ? this.#stepValue(expression, out) : this.#valueOf(expression);
    if (value.kind !== SCALAR) this.#values.set(expression, value);
    const type = value.type ?? (out?.scale ? FLOAT32 : out?.type) ?? (value.isBig ? INT64 : FLOAT64);
    return {
      ...value,
      type,
      name: value.name ?? this.#addInput({ source: expression, type, label: "fuse" })
    };
  }
};

// bindings/js/call/compile.js
var BYTES_PER_CANDIDATE = 24;
var MAX_K_IN_SCRATCH = 32768;
function compile(name, expressions, operands, outs, evaluate) {
  const program = new Program(operands, evaluate);
  const values = expressions.map((expression, index) => program.result(expression, outs?.[index]));
  const { shape } = values[0];
  const axes = values.find((value) => value.axes !== void 0)?.axes ?? 0;
  for (const value of values) {
    const label = "op" in value.expression ? value.expression.label : name;
    if (!sameShape(value.shape, shape)) {
      throw new RangeError(
        `${label}: results must share one shape, not ${showShape(shape)} and ${showShape(value.shape)}`
      );
    }
    if ((value.axes ?? axes) !== axes)
      throw new RangeError(`${label}: reductions must share their axes`);
  }
  const results = values.map((value, index) => describeResult(name, value, outs?.[index]));
  if (countOf(shape) > MAX_ELEMENTS) {
    throw new RangeError(
      `${name}: shape ${showShape(shape)} has more than the limit of 2^36 elements`
    );
  }
  const [first] = expressions;
  const hasPasses = "op" in first && (["softmax", "topk"].includes(first.op.form) || isOneOf(first.op, VARIANCE));
  const k = "op" in first && first.settings.k || 0;
  const { inputs, steps } = program;
  const isScalar2 = ({ source }) => !("index" in source) || operands[source.index].kind === SCALAR;
  const scalars = new Int32Array(inputs.some(isScalar2) ? 2 * inputs.length : 0);
  inputs.forEach((input, index) => {
    if ("constant" in input.source) setScalar(scalars, index, input, input.source.constant);
  });
  return {
    name,
    inputs,
    results,
    program: [
      steps.length / STEP_FIELDS,
      ...steps,
      values.length,
      ...values.map((value) => value.name)
    ],
    passes: hasPasses ? first : void 0,
    workspace: k > MAX_K_IN_SCRATCH ? k * BYTES_PER_CANDIDATE : 0,
    axes,
    scalars,
    takesScalars: inputs.some((input) => isScalar2(input) && !("constant" in input.source)),
    plans: []
  };
}

// bindings/js/runtime/backends.js
import { scalar } from "./scalar.js";
import { simd } from "./simd.js";

// bindings/js/runtime/embedded.js
var FIRST_CHARACTER = 35;
var DIGITS = 90;
function bytesOf({ length, byRank, text }) {
  const bytes = new Uint8Array(length);
  for (let index = 0, at2 = 0; index < length; index++) {
    let rank = text.charCodeAt(at2++) - FIRST_CHARACTER;
    if (rank >= DIGITS)
      rank = (rank - DIGITS + 1) * DIGITS + text.charCodeAt(at2++) - FIRST_CHARACTER;
    bytes[index] = byRank[rank];
  }
  return bytes;
}

// bindings/js/runtime/self-test.js
function computesKnownAnswer(machine) {
  const length = 67;
  return [FLOAT32, INT16].every((type) => {
    const [a, b, c, out] = [0, 1, 2, 3].map(
      (index) => machine.view(type, COPIES + 512 * index, length)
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
      0
    );
    return out.every(
      (value, index) => value === index * (3 - index) + 7 * index
    );
  });
}

// bindings/js/runtime/backends.js
var SCALAR_NAME = "wasm";
var available = [];
var state;
function requireWebAssembly() {
  if (typeof WebAssembly === "undefined") {
    throw new Error(
      "lanewise needs WebAssembly, which this runtime lacks or has turned off. Run it without --jitless, or outside a lockdown mode."
    );
  }
}
function refusal(cause) {
  return new Error(
    `lanewise could not start WebAssembly (${cause instanceof Error ? cause.message : cause}). A Content Security Policy must allow 'wasm-unsafe-eval'. If the host refuses to compile synchronously, call \`await init()\` first; if it refuses to compile bytes, pass init() the WebAssembly.Module of lanewise/simd.wasm.`,
    { cause }
  );
}
function examine(module) {
  const machine = new Machine({ name: "", module: () => module, index: 0 }, 0);
  const names = computesKnownAnswer(machine) ? machine.backendNames() : [];
  return { machine, found: names.map((name, index) => ({ name, module: () => module, index })) };
}
function offer(found, machine) {
  const added = found.filter(({ name }) => !available.some((known) => known.name === name));
  const isScalar2 = ({ name }) => Number(name === SCALAR_NAME);
  const all = [...available, ...added].sort((a, b) => isScalar2(a) - isScalar2(b));
  state ??= { backend: all[0], home: machine ?? new Machine(all[0], 0) };
  available = all;
  return state;
}
function offerBoth(simdModule, scalarModule) {
  const { machine, found = [] } = simdModule ? examine(simdModule) : {};
  return offer([...found, { name: SCALAR_NAME, module: scalarModule, index: 0 }], machine);
}
function start() {
  requireWebAssembly();
  let scalarModule;
  try {
    const bytes = bytesOf(simd);
    return offerBoth(
      WebAssembly.validate(bytes) ? new WebAssembly.Module(bytes) : void 0,
      () => scalarModule ??= new WebAssembly.Module(bytesOf(scalar))
    );
  } catch (cause) {
    throw refusal(cause);
  }
}
var runtime = () => state ?? start();
async function init(module) {
  requireWebAssembly();
  if (module !== void 0) {
    const exports = module instanceof WebAssembly.Module ? WebAssembly.Module.exports(module) : [];
    if (!exports.some(({ name }) => name === "useBackend")) {
      throw new TypeError(
        `init: expected the WebAssembly.Module of lanewise/simd.wasm or lanewise/scalar.wasm, not ${show(module)}`
      );
    }
    const { machine, found } = examine(module);
    if (found.length === 0) {
      throw new Error(
        "init: this engine computes SIMD wrongly; pass the module of lanewise/scalar.wasm"
      );
    }
    offer(found, machine);
  } else if (!state) {
    try {
      const bytes = bytesOf(simd);
      const [simdModule, scalarModule] = await Promise.all([
        WebAssembly.validate(bytes) ? WebAssembly.compile(bytes) : void 0,
        WebAssembly.compile(bytesOf(scalar))
      ]);
      offerBoth(simdModule, () => scalarModule);
    } catch (cause) {
      throw refusal(cause);
    }
  }
}
function backends() {
  runtime();
  return available.map(({ name }) => name);
}
function backend() {
  return runtime().backend.name;
}
function setBackend(name) {
  const current2 = runtime();
  const chosen = available.find((known) => known.name === name);
  if (!chosen) {
    throw new RangeError(`setBackend: ${show(name)} is not one of ${backends().join(", ")}`);
  }
  current2.home.use(chosen);
  current2.backend = chosen;
}

// bindings/js/runtime/arena.js
var ALIGNMENT = 64;
function createMachine(name, heapBytes) {
  if (heapBytes > MAX_HEAP_BYTES) {
    throw new RangeError(`${name}: needs ${heapBytes} bytes, but the limit is ${MAX_HEAP_BYTES}`);
  }
  const { backend: backend2 } = runtime();
  try {
    return new Machine(backend2, heapBytes);
  } catch (cause) {
    throw new RangeError(
      `${name}: the runtime refused a WebAssembly memory of ${heapBytes} bytes. Ask for less, or keep fewer arenas alive: browsers allow about a hundred, so reuse one with reset().`,
      { cause }
    );
  }
}
function readSize(name, what, value) {
  const size = readInteger(name, what, value);
  if (size < 0) throw new RangeError(`${name}: ${what} can't be negative, but is ${size}`);
  return size;
}
function arena(bytes) {
  const capacity = readSize("arena", "bytes", bytes);
  const machine = createMachine("arena", capacity);
  machines.set(machine.buffer, machine);
  let used = 0;
  let everUsed = 0;
  function place2(name, Class, length) {
    const size = length * Class.BYTES_PER_ELEMENT;
    if (size > Math.max(capacity - used, 0)) {
      throw new RangeError(
        `${name}: needs ${size} bytes, but the arena has ${Math.max(capacity - used, 0)} of ${capacity} left`
      );
    }
    const address = HEAP + used;
    const array = new Class(machine.buffer, address, length);
    const operand = wholeArray(name, array, Class.name);
    operand.placement = { machine, address, operand, repeats: [] };
    placements.set(array, operand.placement);
    used += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    return array;
  }
  return (
    /** @type {Arena} */
    {
      /** @type {(dtype: unknown, length: unknown) => TypedArray} */
      alloc(dtype, length) {
        const type = typeNamed(dtype);
        if (!type) throw new TypeError(`alloc: ${show(dtype)} is not a dtype`);
        const start2 = used;
        const array = place2("alloc", type.Array, readSize("alloc", "length", length));
        const stale = Math.min(used, everUsed) - start2;
        if (stale > 0) new Uint8Array(machine.buffer, HEAP + start2, stale).fill(0);
        return array;
      },
      /** @type {(source: TypedArray) => TypedArray} */
      from(source) {
        const className = classNameOf(source);
        if (!className) throw new TypeError(`from: expected a typed array, not ${show(source)}`);
        const array = place2("from", classNamed(className), wholeArray("from", source, className).end);
        copyInto(array, source);
        return array;
      },
      reset() {
        everUsed = Math.max(everUsed, used);
        used = 0;
      }
    }
  );
}

// bindings/js/call/place.js
var MAX_COPY_BYTES = 64 * 1024;
var FIRST_COPY = COPIES + 2048;
function spanOf(operand) {
  const { data, type, first, offset, end, placement } = operand;
  const buffer = placement ? placement.machine.buffer : bufferOf(data);
  const base = placement ? placement.address : byteOffsetOf(data);
  return {
    operand,
    buffer,
    machine: placement ? placement.machine : machines.get(buffer),
    start: base + first * type.size,
    origin: base + (end ? offset : 0) * type.size,
    end: base + end * type.size
  };
}
var overlap = (a, b) => a.buffer === b.buffer && Math.max(a.start, b.start) < Math.min(a.end, b.end);
function isInPlace({ operand, origin }, out, { shape, stride, type, allowsInPlace }) {
  if (!allowsInPlace || origin !== out.origin || operand.type.size !== type.size) return false;
  const missing = shape.length - operand.shape.length;
  for (let axis = 0; axis < shape.length; axis++) {
    const at2 = axis - missing;
    if (shape[axis] > 1 && !(operand.shape[at2] > 1 && operand.stride[at2] === stride[axis]))
      return false;
  }
  return true;
}
function isClobbered({ inputs, results }, spans, input) {
  for (let index = 0; index < results.length; index++) {
    const out = spans[inputs.length + index];
    if (out && overlap(input, out) && !isInPlace(input, out, results[index])) return true;
  }
  return false;
}
function elementsOf({ operand, buffer, start: start2 }) {
  const { data, type, first, end, className } = operand;
  const isWhole = first === 0 && end === lengthOf(data) && className !== "Float16Array";
  const { resizable, growable } = (
    /** @type {{ resizable?: boolean, growable?: boolean }} */
    buffer
  );
  return isWhole && !resizable && !growable ? data : new type.Array(buffer, start2, end - first);
}
function machineOfLargest(spans) {
  let largest;
  for (const span of spans) {
    if (span?.machine && (!largest || span.end - span.start > largest.end - largest.start))
      largest = span;
  }
  return largest?.machine ?? runtime().home;
}
function stream(placed, index, span, isSharedOutput) {
  placed.buffers.push(new DataView(span.buffer));
  placed.streamed.push(isSharedOutput ? ~index : index);
  placed.addresses[index] = span.origin;
}
function temporaryCopy(placed, span) {
  const source = elementsOf(span);
  const copy = new span.operand.type.Array(lengthOf(source));
  placed.copiesIn.push(copy, source);
  return {
    ...span,
    buffer: copy.buffer,
    start: 0,
    origin: span.origin - span.start,
    end: copy.byteLength
  };
}
var isShared = (buffer) => Object.prototype.toString.call(buffer) === "[object SharedArrayBuffer]";
function place(compiled, arrays) {
  const { inputs, name, scalars, workspace } = compiled;
  const spans = arrays.map((operand) => operand && spanOf(operand));
  const machine = workspace ? createMachine(name, workspace) : machineOfLargest(spans);
  const placed = {
    compiled,
    arrays,
    machine,
    addresses: spans.map((_, index) => scalarAddress(spans.length, index)),
    scalars,
    copiesIn: [],
    copiesOut: [],
    buffers: [],
    streamed: [],
    plan: void 0
  };
  let free = FIRST_COPY;
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index];
    if (!span) continue;
    const isOutput = index >= inputs.length;
    for (let other = inputs.length; other < index; other++) {
      const earlier = spans[other];
      if (earlier && overlap(earlier, span))
        throw new RangeError(`${name}: the members of out overlap`);
    }
    const clobbered = !isOutput && isClobbered(compiled, spans, span);
    const { type, first, end, shape } = span.operand;
    const bytes = span.end - span.start;
    if (bytes === 0 || span.machine === machine && !clobbered) {
      placed.addresses[index] = bytes && span.origin;
      continue;
    }
    const hasGaps = isOutput && end - first > countOf(shape);
    const isSharedOutput = hasGaps && isShared(span.buffer);
    if (bytes > MAX_COPY_BYTES || free + bytes > COPIES_END || isSharedOutput) {
      stream(placed, index, clobbered ? temporaryCopy(placed, span) : span, isSharedOutput);
      continue;
    }
    const copy = machine.view(type, free, end - first);
    const original = elementsOf(span);
    if (!isOutput || hasGaps) placed.copiesIn.push(copy, original);
    if (isOutput) placed.copiesOut.push(original, copy);
    placed.addresses[index] = free + span.origin - span.start;
    free += bytes + 63 & ~63;
  }
  return placed;
}

// bindings/js/call/repeat.js
var MAX_REPEATS = 4;
var MAX_KEPT_BYTES = 4096;
function sameSettings(a, b) {
  if (a === b || !a || !b) return a === b;
  return (a.axes && b.axes ? sameShape(a.axes, b.axes) : a.axes === b.axes) && a.type === b.type && a.relu === b.relu && a.keepDims === b.keepDims && a.skipNaN === b.skipNaN && a.scale === b.scale && a.zeroPoint === b.zeroPoint && a.ddof === b.ddof && a.k === b.k && a.smallest === b.smallest;
}
function sameOperand(a, b) {
  if (a === b) return true;
  if (a.kind !== b.kind || !sameShape(a.shape, b.shape)) return false;
  if (!a.data || !b.data) {
    if (a.data || b.data) return false;
    if (a.kind === SCALAR) return typeof a.values[0] === typeof b.values[0];
    return a.values.every((value, index) => Object.is(value, b.values[index]));
  }
  return a.data === b.data && a.type === b.type && a.offset === b.offset && a.scale === b.scale && a.zeroPoint === b.zeroPoint && sameShape(a.stride, b.stride);
}
function repeatsOf(operands) {
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    if (operand.data && operand.placement) return operand.placement.repeats;
  }
  return void 0;
}
function findRepeat(cache, settings, operands, inputCount) {
  const repeats = repeatsOf(operands);
  for (let at2 = 0; repeats && at2 < repeats.length; at2++) {
    const repeat = repeats[at2];
    let same = repeat.cache === cache && repeat.inputCount === inputCount && repeat.operands.length === operands.length && sameSettings(repeat.settings, settings);
    for (let index = 0; same && index < operands.length; index++) {
      same = sameOperand(repeat.operands[index], operands[index]);
    }
    if (same) return repeat.placed;
  }
  return void 0;
}
function keepRepeat(repeat) {
  const { operands, placed } = repeat;
  const repeats = repeatsOf(operands);
  if (!repeats || placed.streamed.length > 0) return;
  for (const operand of operands) {
    if (operand.data && operand.placement?.machine === placed.machine) continue;
    const bytes = operand.data ? bufferOf(operand.data).byteLength : 8 * operand.values.length;
    if (bytes > MAX_KEPT_BYTES) return;
  }
  if (repeats.unshift(repeat) > MAX_REPEATS) repeats.pop();
}

// bindings/js/call/request.js
var SCALAR_LAYOUT = { shape: [], stride: [], scale: 0, zeroPoint: 0 };
function writeDescription({ compiled, arrays, streamed, machine }) {
  const { inputs, results, program } = compiled;
  const numbers = machine.views[FLOAT64.code - 1];
  let at2 = DESCRIPTION / FLOAT64.size;
  numbers[at2++] = arrays.length;
  for (let index = 0; index < arrays.length; index++) {
    const result = index < inputs.length ? void 0 : results[index - inputs.length];
    const { shape, stride, scale, zeroPoint } = result ?? arrays[index] ?? SCALAR_LAYOUT;
    const sharedHost = streamed.indexOf(~index) + 1;
    numbers[at2++] = sharedHost || streamed.indexOf(index) + 1;
    numbers[at2++] = sharedHost;
    numbers[at2++] = (result ?? inputs[index]).type.code;
    numbers[at2++] = scale;
    numbers[at2++] = zeroPoint;
    numbers[at2++] = shape.length;
    const isEmpty = countOf(shape) === 0;
    for (let axis = 0; axis < shape.length; axis++) {
      numbers[at2++] = shape[axis];
      numbers[at2++] = shape[axis] > 1 && !isEmpty ? stride[axis] : 0;
    }
  }
  for (const number of program) numbers[at2++] = number;
}

// bindings/js/call/run.js
var MAX_PLANS = 4;
function planInEngine({ machine: { exports }, compiled: { passes, axes, workspace } }) {
  if (!passes) return exports.planProgram();
  const { op, settings } = passes;
  if (op.form === "softmax") return exports.planSoftmax(axes);
  if (op.form === "topk")
    return exports.planTopk(axes, settings.smallest === true, HEAP, workspace);
  return exports.planVariance(axes, settings.skipNaN === true, settings.ddof ?? 0);
}
function planFor(placed) {
  const { machine, streamed, compiled } = placed;
  const { backend: backend2 } = runtime();
  if (placed.plan?.backend === backend2) return placed.plan;
  for (const plan2 of compiled.plans) {
    if (plan2.backend === backend2 && sameShape(plan2.streamed, streamed)) return placed.plan = plan2;
  }
  machine.use(backend2);
  machine.plan = void 0;
  writeHeader(machine, placed.addresses, placed.scalars);
  writeDescription(placed);
  const size = planInEngine(placed);
  if (size < 0)
    throw new RangeError(
      `${compiled.name}: the call is too large to plan (status ${-size}); split it`
    );
  const plan = { backend: backend2, streamed, bytes: machine.bytes.slice(PLAN, PLAN + size) };
  if (compiled.plans.unshift(plan) > MAX_PLANS) compiled.plans.pop();
  return placed.plan = machine.plan = plan;
}
function copyPairs(pairs) {
  for (let index = 0; index < pairs.length; index += 2) copyInto(pairs[index], pairs[index + 1]);
}
function run(placed) {
  const { machine } = placed;
  const plan = planFor(placed);
  machine.use(plan.backend);
  if (machine.plan !== plan) {
    machine.bytes.set(plan.bytes, PLAN);
    machine.plan = plan;
  }
  writeHeader(machine, placed.addresses, placed.scalars);
  copyPairs(placed.copiesIn);
  setStreaming(placed);
  try {
    if (placed.compiled.passes) machine.exports.runBatches();
    else machine.exports.runProgram();
  } catch (error) {
    machine.plan = void 0;
    throw error;
  } finally {
    setStreaming(void 0);
  }
  copyPairs(placed.copiesOut);
}

// bindings/js/options.js
var DEFAULTS = Object.freeze({});
var isArrayLike = (value) => ArrayBuffer.isView(value) || Array.isArray(value) || looksLikeTensor(value);
function readOptions(name, options, keys) {
  if (options === void 0) return DEFAULTS;
  if (isArrayLike(options)) {
    throw new TypeError(
      `${name}: an array is where the options belong; to write into it, pass { out }`
    );
  }
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${name}: options must be an object, not ${show(options)}`);
  }
  for (const key in options) {
    if (!keys.includes(key)) {
      throw new TypeError(`${name}: unknown option ${show(key)}; it takes ${keys.join(", ")}`);
    }
  }
  return (
    /** @type {Options} */
    options
  );
}
function readFlag(name, key, value, fallback) {
  if (value === void 0) return fallback;
  if (typeof value === "boolean") return value;
  throw new TypeError(`${name}: ${key} must be true or false, not ${show(value)}`);
}

// bindings/js/call/trace.js
var MAX_OPERANDS = 64;
var MAX_STEPS = 400;
var MAX_RESULTS = 32;
var activeTrace;
var Traced = class {
  /** @param {Expression} expression */
  constructor(expression) {
    this.expression = expression;
    this.trace = activeTrace;
  }
  [Symbol.toPrimitive]() {
    throw new TypeError("fuse: a traced value has no number yet; use lanewise's functions on it");
  }
};
function refuseTraced(name, value) {
  if (value instanceof Traced) {
    throw new TypeError(`${name} can't be traced; call it outside the fused function`);
  }
}
function refuseLeaked(label, value) {
  if (value instanceof Traced && value.trace !== activeTrace) {
    throw new TypeError(`${label}: a traced value has leaked from the fused function that made it`);
  }
}
function expressionOf(label, value) {
  if (isScalar(value)) return { constant: value };
  if (!(value instanceof Traced)) {
    throw new TypeError(
      isArrayLike(value) ? `${label}: a fused function can't capture an array; pass it in as an operand` : `${label}: expected a traced value or a number, not ${show(value)}`
    );
  }
  refuseLeaked(label, value);
  return value.expression;
}
function traceStep(op, values, settings, out) {
  const label = activeTrace ? `fuse, step ${++activeTrace.steps} (${op.name})` : op.name;
  const operands = values.map((value) => expressionOf(label, value));
  if (out !== void 0)
    throw new TypeError(`${label}: pass out to the fused function, not to a step`);
  if (activeTrace && activeTrace.steps > MAX_STEPS) {
    throw new RangeError(`${label}: a fused function has at most ${MAX_STEPS} steps`);
  }
  for (const operand of operands) {
    if ("op" in operand && isReduction(operand.op)) {
      throw new TypeError(
        `${label}: a reduction (${operand.op.name}) must be a result; it can't feed a step`
      );
    }
  }
  return new Traced({ label, op, operands, settings });
}
function trace(fn, count) {
  const outer = activeTrace;
  activeTrace = { steps: 0 };
  try {
    const returned = fn(...Array.from({ length: count }, (_, index) => new Traced({ index })));
    const isList = Array.isArray(returned);
    const values = isList ? Array.from(returned) : [returned];
    if (values.length === 0 || values.length > MAX_RESULTS) {
      throw new RangeError(
        `fuse: a fused function has 1 to ${MAX_RESULTS} results, not ${values.length}`
      );
    }
    return {
      results: values.map((value, index) => expressionOf(`fuse, result ${index + 1}`, value)),
      isList
    };
  } finally {
    activeTrace = outer;
  }
}

// bindings/js/call/invoke.js
function evaluator(operands) {
  const known = /* @__PURE__ */ new Map();
  return function evaluate(expression) {
    if ("constant" in expression) return expression.constant;
    if ("index" in expression)
      return (
        /** @type {UntypedOperand} */
        operands[expression.index].values[0]
      );
    const value = known.get(expression) ?? /** @type {number | bigint} */
    callOp(expression.op, expression.operands.map(evaluate), expression.settings);
    known.set(expression, value);
    return value;
  };
}
function bindScalars({ inputs, scalars, takesScalars }, operands) {
  let evaluate;
  for (let index = 0; takesScalars && index < inputs.length; index++) {
    const input = inputs[index];
    const { source } = input;
    if ("index" in source) {
      const operand = operands[source.index];
      if (!operand.data && operand.kind === SCALAR)
        setScalar(scalars, index, input, operand.values[0]);
    } else if ("op" in source) {
      evaluate ??= evaluator(operands);
      setScalar(scalars, index, input, evaluate(source));
    }
  }
}
function expressionsOf(op, count, settings) {
  const operands = Array.from({ length: count }, (_, index) => ({ index }));
  const step = { label: op.name, op, operands, settings };
  return op.form === "topk" ? [step, { ...step, indices: true }] : [step];
}
function placeAnew(callee, settings, operands, count) {
  const { name, cache } = callee;
  const outs = operands.length > count ? (
    /** @type {ArrayOperand[]} */
    operands.slice(count)
  ) : void 0;
  const key = keyOf(settings, operands, count);
  let compiled = lookUp(cache, key);
  if (!compiled) {
    const expressions = callee.expressions ?? expressionsOf(
      /** @type {Op} */
      callee,
      count,
      settings ?? {}
    );
    compiled = remember(
      cache,
      key,
      compile(name, expressions, operands, outs, evaluator(operands))
    );
  }
  const arrays = arraysFor(compiled, operands, outs);
  checkStillThere(name, arrays);
  return place(compiled, arrays);
}
function readOperands(name, values, outs) {
  const count = values.length;
  const operands = new Array(count + (outs ? outs.length : 0));
  for (let index = 0; index < count; index++) operands[index] = readOperand(name, values[index]);
  for (let index = 0; outs && index < outs.length; index++) {
    operands[count + index] = readArray(name, outs[index], "a typed array or a tensor as out");
  }
  return operands;
}
function invoke(callee, settings, values, outs) {
  const { name, cache } = callee;
  const inputCount = values.length;
  const operands = readOperands(name, values, outs);
  let placed = findRepeat(cache, settings, operands, inputCount);
  if (placed) {
    checkStillThere(name, placed.arrays);
  } else {
    placed = placeAnew(callee, settings, operands, inputCount);
    if (outs || placed.compiled.results.every(({ kind }) => kind === SCALAR)) {
      keepRepeat({ cache, settings, operands, inputCount, placed });
    }
  }
  bindScalars(placed.compiled, operands);
  run(placed);
  return placed;
}
function resultOf({ compiled, arrays, addresses, machine }, index) {
  const result = compiled.results[index];
  const position = compiled.inputs.length + index;
  const array = arrays[position];
  if (array) return present(result, array);
  const value = readScalar(machine, addresses[position], result.type);
  return result.isIndex ? Number(value) : value;
}
function callOp(op, values, settings, out) {
  for (let index = 0; index < values.length; index++) {
    if (values[index] instanceof Traced) return traceStep(op, values, settings, out);
  }
  const placed = invoke(op, settings, values, out === void 0 ? void 0 : [out]);
  return out ?? resultOf(placed, 0);
}

// bindings/js/call/flat.js
var SLOT_BYTES2 = 8192;
var FIRST_SLOT = COPIES + 2048;
var RESULT_SLOT = FIRST_SLOT + 3 * SLOT_BYTES2;
var UNSUITED = -1;
var placementOf = (value) => typeof value === "object" ? placements.get(
  /** @type {object} */
  value
) : void 0;
var holds = ({ operand }, className, length) => operand.className === className && operand.end === length;
function addressOf(machine, slot, value, placement, className, type, length) {
  if (placement?.machine === machine) {
    return holds(placement, className, length) ? placement.address : UNSUITED;
  }
  const address = FIRST_SLOT + slot * SLOT_BYTES2;
  const view = machine.views[type.code - 1];
  if (typeof value === "number") {
    if (type.isBig) return UNSUITED;
    view[address / type.size] = value;
    return type.isFloat || view[address / type.size] === value ? address : UNSUITED;
  }
  const array = (
    /** @type {TypedArray} */
    value
  );
  if (length * type.size > SLOT_BYTES2 || classNameOf(array) !== className || lengthOf(array) !== length) {
    return UNSUITED;
  }
  copyInto(view, array, address / type.size);
  return address;
}
var conflicts = (address, bytes, out, outBytes) => address === UNSUITED || address < out + outBytes && out < address + bytes && (address !== out || bytes !== outBytes);
function soleOut(options) {
  if (options === void 0) return void 0;
  const out = (
    /** @type {{ out?: unknown } | null} */
    options?.out
  );
  if (!out) return null;
  for (
    const key in
    /** @type {object} */
    options
  ) if (key !== "out") return null;
  return out;
}
function callFlat(op, a, b, c, options) {
  const given = (
    /** @type {TypedArray | undefined | null} */
    soleOut(options)
  );
  if (given === null) return void 0;
  const { arity } = op;
  const placeA = placementOf(a);
  const placeB = placementOf(b);
  const lead = (
    /** @type {TypedArray} */
    typeof a === "number" ? b : a
  );
  const placeLead = typeof a === "number" ? placeB : placeA;
  const className = placeLead ? placeLead.operand.className : classNameOf(lead);
  const type = placeLead ? placeLead.operand.type : typeOfClass(className);
  if (!className || !type || type === FLOAT16 || className === "Uint8ClampedArray" || !takes(op, type)) {
    return void 0;
  }
  const length = placeLead ? placeLead.operand.end : lengthOf(lead);
  if (length === 0) return void 0;
  const { backend: backend2, home } = runtime();
  const placeOut = placementOf(given);
  const machine = (placeLead ?? placeOut)?.machine ?? home;
  const resultType2 = givesMask(op) ? UINT8 : type;
  const resultClass = givesMask(op) ? "Uint8Array" : className;
  const bytes = length * type.size;
  const resultBytes = length * resultType2.size;
  let target = RESULT_SLOT;
  if (placeOut?.machine === machine) {
    if (!holds(placeOut, resultClass, length)) return void 0;
    target = placeOut.address;
  } else if (resultBytes > SLOT_BYTES2 || given && (classNameOf(given) !== resultClass || lengthOf(given) !== length)) {
    return void 0;
  }
  const first = addressOf(machine, 0, a, placeA, className, type, length);
  const second = arity > 1 ? addressOf(machine, 1, b, placeB, className, type, length) : first;
  const third = arity > 2 ? addressOf(machine, 2, c, placementOf(c), className, type, length) : first;
  const uniform = (typeof a === "number" ? 1 : 0) | (typeof b === "number" ? 2 : 0) | (typeof c === "number" ? 4 : 0);
  if (conflicts(first, uniform & 1 ? 0 : bytes, target, resultBytes) || conflicts(second, uniform & 2 ? 0 : bytes, target, resultBytes) || conflicts(third, uniform & 4 ? 0 : bytes, target, resultBytes)) {
    return void 0;
  }
  machine.use(backend2);
  if (!machine.exports.flat(op.code, type.code, length, target, first, second, third, uniform))
    return void 0;
  if (target !== RESULT_SLOT) return given;
  const out = given ?? new resultType2.Array(length);
  copyInto(out, machine.recentView(resultType2, RESULT_SLOT, length));
  return out;
}
function reduceFlat(op, a, b, givesIndex2) {
  const placeA = placementOf(a);
  const className = placeA ? placeA.operand.className : classNameOf(a);
  const type = placeA ? placeA.operand.type : typeOfClass(className);
  if (!className || !type || type === FLOAT16 || typeof b === "number") return void 0;
  const length = placeA ? placeA.operand.end : lengthOf(
    /** @type {TypedArray} */
    a
  );
  const { backend: backend2, home } = runtime();
  const machine = placeA?.machine ?? home;
  const first = addressOf(machine, 0, a, placeA, className, type, length);
  const second = op.arity > 1 ? addressOf(machine, 1, b, placementOf(b), className, type, length) : first;
  if (length === 0 || first === UNSUITED || second === UNSUITED) return void 0;
  machine.use(backend2);
  if (!machine.exports.reduceFlat(op.code, type.code, length, RESULT_SLOT, first, second))
    return void 0;
  const result = givesIndex2 ? type.size === 4 ? INT32 : INT64 : type;
  const value = machine.views[result.code - 1][RESULT_SLOT / result.size];
  return givesIndex2 ? Number(value) : value;
}

// bindings/js/functions/define.js
var OUT_ONLY = ["out"];
var WITH_ACTIVATION = ["out", "activation"];
var WITH_ALPHA = ["out", "alpha"];
var PLAIN = {};
var WITH_RELU = { relu: true };
function publish(name, implementation) {
  return (
    /** @type {Signature} */
    Object.defineProperty(implementation, "name", { value: name })
  );
}
var callPlain = (op, values, options) => callOp(op, values, PLAIN, readOptions(op.name, options, OUT_ONLY).out);
var isNumberOrTraced = (value) => isScalar(value) || value instanceof Traced;
function callActivated(op, a, b, options) {
  const { out, activation } = readOptions(op.name, options, WITH_ACTIVATION);
  if (activation === void 0) return callOp(op, [a, b], PLAIN, out);
  if (activation === "relu") return callOp(op, [a, b], WITH_RELU, out);
  const bounds = activation === "relu6" ? [0, 6] : activation;
  const [low, high] = Array.isArray(bounds) && bounds.length === 2 ? bounds : [];
  if (!isNumberOrTraced(low) || !isNumberOrTraced(high)) {
    throw new TypeError(
      `${op.name}: activation must be 'relu', 'relu6' or [low, high], not ${show(activation)}`
    );
  }
  return callOp(op, [a, b, low, high], PLAIN, out);
}
function elementwise(name, row) {
  const op = defineOp(name, row);
  const byForm = {
    widen: (a, b, options) => callPlain(op, [a, b], options),
    choose: (a, b, c, options) => callPlain(op, [a, b, c], options),
    accumulate: (a, b, c, options) => callPlain(op, [a, b, c], options)
  };
  const byArity = [
    (x, options) => callFlat(op, x, void 0, void 0, options) ?? callPlain(op, [x], options),
    (a, b, options) => callFlat(op, a, b, void 0, options) ?? callPlain(op, [a, b], options),
    (a, b, c, options) => callFlat(op, a, b, c, options) ?? callPlain(op, [a, b, c], options)
  ];
  return publish(name, byForm[op.form] ?? byArity[op.arity - 1]);
}
function activated(name, row) {
  const op = defineOp(name, row);
  const call = (a, b, options) => callFlat(op, a, b, void 0, options) ?? callActivated(op, a, b, options);
  return publish(name, call);
}
function withAlpha(name, row, fallback) {
  const op = defineOp(name, row);
  function call(x, options) {
    const { out, alpha = fallback } = readOptions(name, options, WITH_ALPHA);
    if (typeof alpha !== "number" && !(alpha instanceof Traced)) {
      throw new TypeError(`${name}: alpha must be a number, not ${show(alpha)}`);
    }
    return callOp(op, [x, alpha], PLAIN, out);
  }
  return publish(name, call);
}

// bindings/js/functions/along-axis.js
var SOFTMAX_OPTIONS = ["axis", "out"];
var TOPK_OPTIONS = ["axis", "largest", "out"];
var TOPK_RESULTS = ["values", "indices"];
var softmaxOp = defineOp("softmax", [0, "softmax", EXP[2]]);
var topkOp = defineOp("topk", [0, "topk", CAST[2]]);
var softmax = publish("softmax", (x, options) => {
  refuseTraced("softmax", x);
  const { axis = -1, out } = readOptions("softmax", options, SOFTMAX_OPTIONS);
  return callOp(softmaxOp, [x], { axes: [readInteger("softmax", "axis", axis)] }, out);
});
var topk = publish("topk", (x, k, options) => {
  refuseTraced("topk", x);
  const { axis = -1, largest, out } = readOptions("topk", options, TOPK_OPTIONS);
  const settings = {
    axes: [readInteger("topk", "axis", axis)],
    k: readInteger("topk", "k", k),
    smallest: !readFlag("topk", "largest", largest, true)
  };
  const outs = out === void 0 ? void 0 : readOptions("topk's out", out, TOPK_RESULTS);
  const placed = invoke(topkOp, settings, [x], outs && [outs.values, outs.indices]);
  return out ?? { values: resultOf(placed, 0), indices: resultOf(placed, 1) };
});

// bindings/js/functions/arithmetic.js
var add = activated("add", ADD);
var sub = activated("sub", SUB);
var mul = activated("mul", MUL);
var div = activated("div", DIV);
var minimum = activated("minimum", MINIMUM);
var maximum = activated("maximum", MAXIMUM);
var squaredDifference = activated("squaredDifference", SQUARED_DIFFERENCE);
var mulAdd = elementwise("mulAdd", MUL_ADD);
var clamp = elementwise("clamp", CLAMP);
var abs = elementwise("abs", ABS);
var neg = elementwise("neg", NEG);
var sign = elementwise("sign", SIGN);
var square = elementwise("square", SQUARE);
var relu = elementwise("relu", RELU);
var copysign = elementwise("copysign", COPYSIGN);
var sqrt = elementwise("sqrt", SQRT);
var reciprocal = elementwise("reciprocal", RECIPROCAL);
var floor = elementwise("floor", FLOOR);
var ceil = elementwise("ceil", CEIL);
var trunc = elementwise("trunc", TRUNC);
var roundEven = elementwise("roundEven", ROUND_EVEN);

// bindings/js/functions/convert.js
var QUANTIZE_OPTIONS = ["scale", "zeroPoint", "dtype", "out"];
var castOp = defineOp("cast", CAST);
var quantizeOp = defineOp("quantize", [CAST[0], "quantized", 1 << FLOAT32.code]);
var dequantizeOp = defineOp("dequantize", [CAST[0], "quantized", 1 << FLOAT32.code]);
function readType(name, dtype) {
  const type = typeNamed(dtype);
  if (!type) throw new TypeError(`${name}: ${show(dtype)} is not a dtype`);
  return type;
}
var cast = publish(
  "cast",
  (x, dtype, options) => callOp(
    castOp,
    [x],
    { type: readType("cast", dtype) },
    readOptions("cast", options, OUT_ONLY).out
  )
);
var quantize = publish("quantize", (x, options) => {
  refuseTraced("quantize", x);
  const given = readOptions("quantize", options, QUANTIZE_OPTIONS);
  const { dtype = "uint8" } = given;
  const type = readType("quantize", dtype);
  const [scale, zeroPoint] = readQuantization("quantize", given.scale, given.zeroPoint, type);
  return callOp(quantizeOp, [x], { type, scale, zeroPoint }, given.out);
});
var dequantize = publish(
  "dequantize",
  (q, options) => callOp(dequantizeOp, [q], {}, readOptions("dequantize", options, OUT_ONLY).out)
);

// bindings/js/call/prepared.js
function prepare(callee, values, outs) {
  const { name } = callee;
  const operands = readOperands(name, values, outs);
  const placed = placeAnew(callee, void 0, operands, values.length);
  bindScalars(placed.compiled, operands);
  placed.scalars = placed.scalars.slice();
  planFor(placed);
  const lists = placed.compiled.inputs.flatMap((input, index) => {
    const list = "index" in input.source ? values[input.source.index] : void 0;
    const array = placed.arrays[index];
    return array && Array.isArray(list) ? [{ input, data: array.data, list }] : [];
  });
  function runAgain() {
    for (let index = 0; index < lists.length; index++) {
      const { input, data, list } = lists[index];
      copyList(input, data, list);
    }
    checkStillThere(name, placed.arrays);
    run(placed);
  }
  return { placed, runAgain };
}

// bindings/js/functions/fuse.js
function usesOperand(results, index) {
  const reached = new Set(results);
  for (const expression of reached) {
    if ("index" in expression && expression.index === index) return true;
    if ("op" in expression) expression.operands.forEach((operand) => reached.add(operand));
  }
  return false;
}
function traceWith(fn, count) {
  if (count > MAX_OPERANDS) {
    throw new RangeError(
      `fuse: a fused function has at most ${MAX_OPERANDS} operands, not ${count}`
    );
  }
  const { results, isList } = trace(fn, count);
  if (fn.length > 0 && count > fn.length && !usesOperand(results, count - 1)) {
    throw new TypeError(
      `fuse: the function takes ${fn.length} operands, not ${count}; to write into an array, pass { out }`
    );
  }
  return { name: "fuse", cache: [], expressions: results, isList };
}
function takeOut(args) {
  const last = args[args.length - 1];
  const isOptions = last === void 0 || typeof last === "object" && !isArrayLike(last) && !(last instanceof Traced);
  return isOptions ? readOptions("fuse", args.pop(), OUT_ONLY).out : void 0;
}
function outList({ isList, expressions }, out) {
  const resultCount = expressions.length;
  if (out === void 0) return void 0;
  if (!isList) return [out];
  if (!Array.isArray(out)) {
    throw new TypeError(
      `fuse: the function returns an array, so out must be one, not ${show(out)}`
    );
  }
  if (out.length !== resultCount) {
    throw new RangeError(
      `fuse: the function has ${resultCount} results, but out has ${out.length}`
    );
  }
  return Array.from({ length: resultCount }, (_, index) => out[index]);
}
function resultsOf({ isList }, placed) {
  return isList ? placed.compiled.results.map((_, index) => resultOf(placed, index)) : resultOf(placed, 0);
}
var fuse = publish("fuse", (fn) => {
  if (typeof fn !== "function") throw new TypeError(`fuse: expected a function, not ${show(fn)}`);
  const traces = [];
  const traceFor = (count) => traces[count] ??= traceWith(fn, count);
  function fusedFunction(...args) {
    const out = takeOut(args);
    if (args.some((value) => value instanceof Traced)) {
      for (const value of args) refuseLeaked("fuse", value);
      if (out !== void 0) throw new TypeError("fuse: pass out to the outermost fused function");
      return fn(...args);
    }
    const fused = traceFor(args.length);
    const placed = invoke(fused, void 0, args, outList(fused, out));
    return out ?? resultsOf(fused, placed);
  }
  function prepareFused(...args) {
    const out = takeOut(args);
    const fused = traceFor(args.length);
    const { placed, runAgain } = prepare(fused, args, outList(fused, out));
    return () => {
      runAgain();
      return out ?? resultsOf(fused, placed);
    };
  }
  return Object.assign(fusedFunction, { prepare: prepareFused });
});

// bindings/js/functions/integer.js
var floorDiv = elementwise("floorDiv", FLOOR_DIV);
var floorMod = elementwise("floorMod", FLOOR_MOD);
var addSat = elementwise("addSat", ADD_SAT);
var subSat = elementwise("subSat", SUB_SAT);
var bitwiseAnd = elementwise("bitwiseAnd", BITWISE_AND);
var bitwiseOr = elementwise("bitwiseOr", BITWISE_OR);
var bitwiseXor = elementwise("bitwiseXor", BITWISE_XOR);
var shiftLeft = elementwise("shiftLeft", SHIFT_LEFT);
var shiftRight = elementwise("shiftRight", SHIFT_RIGHT);

// bindings/js/functions/masks.js
var equal = elementwise("equal", EQUAL);
var notEqual = elementwise("notEqual", NOT_EQUAL);
var less = elementwise("less", LESS);
var lessEqual = elementwise("lessEqual", LESS_EQUAL);
var greater = elementwise("greater", GREATER);
var greaterEqual = elementwise("greaterEqual", GREATER_EQUAL);
var isNaN = elementwise("isNaN", IS_NAN);
var where = elementwise("where", WHERE);

// bindings/js/functions/maths.js
var exp = elementwise("exp", EXP);
var log = elementwise("log", LOG);
var rsqrt = elementwise("rsqrt", RSQRT);
var sin = elementwise("sin", SIN);
var cos = elementwise("cos", COS);
var tanh = elementwise("tanh", TANH);
var erf = elementwise("erf", ERF);
var pow = elementwise("pow", POW);
var sigmoid = elementwise("sigmoid", SIGMOID);
var gelu = elementwise("gelu", GELU);
var hardswish = elementwise("hardswish", HARDSWISH);
var prelu = elementwise("prelu", PRELU);
var leakyRelu = withAlpha("leakyRelu", LEAKY_RELU, 0.01);
var elu = withAlpha("elu", ELU, 1);

// bindings/js/functions/multiply.js
var mulWide = elementwise("mulWide", MUL_WIDE);
var mulWideAdd = elementwise("mulWideAdd", MUL_WIDE_ADD);
var mulWideSub = elementwise("mulWideSub", MUL_WIDE_SUB);
var qmulWide = elementwise("qmulWide", QMUL_WIDE);
var qmulWideAdd = elementwise("qmulWideAdd", QMUL_WIDE_ADD);
var qmulWideSub = elementwise("qmulWideSub", QMUL_WIDE_SUB);
var qmul = elementwise("qmul", QMUL);
var qmulFloor = elementwise("qmulFloor", QMUL_FLOOR);
var fma = elementwise("fma", FMA);
var fnma = elementwise("fnma", FNMA);
var mulx = elementwise("mulx", MULX);

// bindings/js/functions/reductions.js
var OPTIONS = ["axis", "keepDims", "skipNaN", "out"];
var VARIANCE_OPTIONS = [...OPTIONS, "ddof"];
function readSettings(name, { axis, keepDims, skipNaN }) {
  let axes;
  if (typeof axis === "object") axes = readIntegers(name, "axis", axis);
  else if (axis !== void 0) axes = [readInteger(name, "axis", axis)];
  return {
    axes,
    keepDims: readFlag(name, "keepDims", keepDims, false),
    skipNaN: readFlag(name, "skipNaN", skipNaN, false)
  };
}
function reduction(name, row) {
  const op = defineOp(name, row);
  const givesIndex2 = row === ARGMIN || row === ARGMAX;
  return publish(name, (x, given) => {
    const flat = given === void 0 ? reduceFlat(op, x, void 0, givesIndex2) : void 0;
    if (flat !== void 0) return flat;
    const options = readOptions(name, given, OPTIONS);
    const settings = readSettings(name, options);
    if (givesIndex2 && settings.axes && settings.axes.length !== 1) {
      throw new RangeError(`${name}: takes one axis, or none for the row-major index`);
    }
    return callOp(op, [x], settings, options.out);
  });
}
var sum = reduction("sum", SUM);
var prod = reduction("prod", PROD);
var sumSquares = reduction("sumSquares", SUM_SQUARES);
var mean = reduction("mean", MEAN);
var norm = reduction("norm", NORM);
var min = reduction("min", MIN);
var max = reduction("max", MAX);
var argmin = reduction("argmin", ARGMIN);
var argmax = reduction("argmax", ARGMAX);
var dotOp = defineOp("dot", DOT);
var dot = publish("dot", (a, b, given) => {
  const flat = given === void 0 ? reduceFlat(dotOp, a, b, false) : void 0;
  if (flat !== void 0) return flat;
  const options = readOptions("dot", given, OPTIONS);
  return callOp(dotOp, [a, b], readSettings("dot", options), options.out);
});
var varianceOp = defineOp("variance", VARIANCE);
var variance = publish("variance", (x, given) => {
  refuseTraced("variance", x);
  const options = readOptions("variance", given, VARIANCE_OPTIONS);
  const { ddof = 0 } = options;
  if (typeof ddof !== "number" || !(ddof >= 0 && ddof < Infinity)) {
    const Failure = typeof ddof === "number" ? RangeError : TypeError;
    throw new Failure(`variance: ddof must be a finite number from 0 up, not ${show(ddof)}`);
  }
  return callOp(varianceOp, [x], { ...readSettings("variance", options), ddof }, options.out);
});

// bindings/js/views.js
function readSource(name, x) {
  refuseTraced(name, x);
  return readArray(name, x);
}
function isRowMajor(shape, stride) {
  const expected = rowMajorStrides(shape);
  return countOf(shape) === 0 || shape.every((length, axis) => length === 1 || stride[axis] === expected[axis]);
}
function viewOf({ data, type, scale, zeroPoint }, shape, stride, offset) {
  const fills = offset === 0 && countOf(shape) === lengthOf(data) && isRowMajor(shape, stride);
  return {
    data,
    shape,
    dtype: type.name,
    ...!fills && { stride, offset },
    ...scale > 0 && { scale, zeroPoint }
  };
}
function withShape(name, x, lengths) {
  const wanted = readIntegers(name, "shape", lengths);
  const source = readSource(name, x);
  const count = countOf(source.shape);
  const free = name === "reshape" ? wanted.indexOf(-1) : -1;
  const shape = wanted.map(
    (length, axis) => axis === free ? Math.abs(count / countOf(wanted)) : length
  );
  if (shape.some((length) => !Number.isInteger(length) || length < 0) || countOf(shape) !== count) {
    throw new RangeError(`${name}: ${showShape(source.shape)} can't become ${showShape(wanted)}`);
  }
  if (!isRowMajor(source.shape, source.stride)) {
    throw new RangeError(`${name}: the view is not row-major; cast it to its own dtype to copy it`);
  }
  return viewOf(source, shape, rowMajorStrides(shape), source.offset);
}
var tensor = (
  /** @type {Reshape} */
  ((data, shape) => withShape("tensor", data, shape))
);
var reshape = (
  /** @type {Reshape} */
  ((x, shape) => withShape("reshape", x, shape))
);
var transpose = (
  /** @type {Transpose} */
  ((x, axes) => {
    const given = axes === void 0 ? void 0 : readIntegers("transpose", "axes", axes);
    const source = readSource("transpose", x);
    const { shape, stride } = source;
    if (axisBits("transpose", given, shape) !== (1 << shape.length) - 1) {
      throw new RangeError(`transpose: axes must name every axis of shape ${showShape(shape)}`);
    }
    const order = (given ?? shape.map((_, axis) => -1 - axis)).map(
      (axis) => resolveAxis("transpose", axis, shape)
    );
    const permute = (list) => order.map((axis) => list[axis]);
    return viewOf(source, permute(shape), permute(stride), source.offset);
  })
);
var slice = (
  /** @type {Slice} */
  ((x, axis, start2, end, step = 1) => {
    const source = readSource("slice", x);
    const along = resolveAxis("slice", readInteger("slice", "axis", axis), source.shape);
    if (readInteger("slice", "step", step) === 0) throw new RangeError("slice: step can't be 0");
    const length = source.shape[along];
    const [least, most] = step > 0 ? [0, length] : [-1, length - 1];
    function resolve(what, bound, fallback) {
      if (bound === void 0 || bound === null) return fallback;
      const index = bound === Infinity || bound === -Infinity ? bound : readInteger("slice", what, bound);
      return Math.min(Math.max(index < 0 ? index + length : index, least), most);
    }
    const from = resolve("start", start2, step > 0 ? least : most);
    const to = resolve("end", end, step > 0 ? most : least);
    const shape = source.shape.slice();
    const stride = source.stride.slice();
    shape[along] = Math.max(Math.ceil((to - from) / step), 0);
    const offset = source.offset + (countOf(shape) ? from * stride[along] : 0);
    if (shape[along] > 1 && stride[along]) stride[along] *= step;
    return viewOf(source, shape, stride, offset);
  })
);
export {
  abs,
  add,
  addSat,
  arena,
  argmax,
  argmin,
  backend,
  backends,
  bitwiseAnd,
  bitwiseOr,
  bitwiseXor,
  cast,
  ceil,
  clamp,
  copysign,
  cos,
  dequantize,
  div,
  dot,
  elu,
  equal,
  erf,
  exp,
  floor,
  floorDiv,
  floorMod,
  fma,
  fnma,
  fuse,
  gelu,
  greater,
  greaterEqual,
  hardswish,
  init,
  isNaN,
  leakyRelu,
  less,
  lessEqual,
  log,
  max,
  maximum,
  mean,
  min,
  minimum,
  mul,
  mulAdd,
  mulWide,
  mulWideAdd,
  mulWideSub,
  mulx,
  neg,
  norm,
  notEqual,
  pow,
  prelu,
  prod,
  qmul,
  qmulFloor,
  qmulWide,
  qmulWideAdd,
  qmulWideSub,
  quantize,
  reciprocal,
  relu,
  reshape,
  roundEven,
  rsqrt,
  setBackend,
  shiftLeft,
  shiftRight,
  sigmoid,
  sign,
  sin,
  slice,
  softmax,
  sqrt,
  square,
  squaredDifference,
  sub,
  subSat,
  sum,
  sumSquares,
  tanh,
  tensor,
  topk,
  transpose,
  trunc,
  variance,
  where
};
