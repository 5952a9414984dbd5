// ONNX Runtime Web, on one thread. `InferenceSession.run` is asynchronous and copies every input and
// output, so this calls the WebAssembly module under it, where tensors can stay resident.
/** @import { Data } from '../workloads/workload.js' */
/** @import { Peer } from './peer.js' */
import { countOf } from '../workloads/algorithms/describe.js';
import { GRAPHS, INPUT_NAMES, OUTPUT_NAME, TYPES, ZERO_POINT, encode } from './onnx-models.js';
import { flipTaps, load } from './peer.js';

const { library, version } = await load('onnxruntime-web', '/ort-wasm-simd-threaded.mjs');
const wasm = await library.default({ numThreads: 1 });
// It leaves this global behind, from which jax-js would conclude that it has threads.
Reflect.deleteProperty(globalThis, 'Worker');

const LOG_ERRORS = 3;
const ALL_OPTIMISATIONS = 99;
const ON_CPU = 1;

/** @type {Record<string, any>} */
const CLASSES = { FLOAT: Float32Array, INT8: Int8Array, UINT8: Uint8Array, INT32: Int32Array };

/** @param {ArrayBufferView} data */
function copyIn({ buffer, byteOffset, byteLength }) {
  const address = wasm._malloc(byteLength);
  wasm.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
  return address;
}

/** @param {string[]} names */
const copyNames = (names) =>
  copyIn(Uint32Array.from(names, (name) => copyIn(Buffer.from(`${name}\0`))));

/** @param {unknown} succeeded */
function check(succeeded) {
  if (succeeded) return;
  const error = wasm._malloc(8);
  wasm._OrtGetLastError(error, error + 4);
  throw new Error(`ONNX Runtime: ${wasm.UTF8ToString(wasm.getValue(error + 4, '*'))}`);
}

/** @type {Peer['upload']} */
function upload(data, shape) {
  const type = TYPES[String(Object.keys(CLASSES).find((name) => data instanceof CLASSES[name]))];
  const address = copyIn(data);
  const dims = copyIn(Uint32Array.from(shape));
  const tensor = wasm._OrtCreateTensor(type, address, data.byteLength, dims, shape.length, ON_CPU);
  wasm._free(dims);
  check(tensor);
  return { tensor, address, length: data.length, Type: data.constructor };
}

/** @type {(data: Data, type?: string) => Data} */
function converted(data, type = 'FLOAT') {
  const shift = type === 'UINT8' ? ZERO_POINT : 0;
  return CLASSES[type].from(data, (/** @type {number} */ value) => value + shift);
}

/** @param {Uint8Array} model */
function createSession(model) {
  const options = wasm._OrtCreateSessionOptions(
    ALL_OPTIMISATIONS,
    true,
    true,
    0,
    false,
    0,
    0,
    LOG_ERRORS,
    0,
    0,
  );
  const session = wasm._OrtCreateSession(copyIn(model), model.length, options);
  check(session);
  return session;
}

check(wasm._OrtInit(1, LOG_ERRORS) === 0);
const [inputNames, outputNames] = [INPUT_NAMES, [OUTPUT_NAME]].map(copyNames);
const inputList = wasm._malloc(4 * INPUT_NAMES.length);

/** @type {Peer} */
export const onnxRuntime = {
  name: 'ONNX Runtime',
  version,
  upload,
  download: ({ Type, address, length }) => new Type(wasm.HEAPU8.buffer, address, length).slice(),
  free({ tensor, address, isReused }) {
    if (isReused) return;
    wasm._OrtReleaseTensor(tensor);
    wasm._free(address);
  },
  compile(task) {
    const graph = GRAPHS[task.id]?.(task);
    if (!graph) return undefined;
    const { outType = 'FLOAT', outShape } = graph;
    const session = createSession(encode(graph));
    const results = [
      { ...upload(new CLASSES[outType](countOf(outShape)), outShape), isReused: true },
    ];
    const outputList = copyIn(Uint32Array.of(results[0].tensor));
    return (inputs) => {
      inputs.forEach(({ tensor }, at) => wasm.setValue(inputList + 4 * at, tensor, '*'));
      const status = wasm._OrtRun(
        session,
        inputNames,
        inputList,
        inputs.length,
        outputNames,
        1,
        outputList,
        0,
      );
      check(status === 0);
      return results;
    };
  },
  arrange(operands, task) {
    const { types = [], shapes } = GRAPHS[task.id](task);
    return flipTaps(operands, task).map(({ data }, at) => ({
      data: converted(data, types[at]),
      shape: shapes[at],
    }));
  },
};
