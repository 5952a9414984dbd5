// A tiny ONNX model for each algorithm, encoded by the schema that ONNX Runtime Web ships.
/** @import { Task } from './peer.js' */
import { installed } from './peer.js';

const schema = installed('onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js');
const { onnx } = (await import(schema.href)).default;
const { INT, INTS, FLOAT, STRING } = onnx.AttributeProto.AttributeType;

/** @type {Record<string, number>} */
export const TYPES = onnx.TensorProto.DataType;

export const ZERO_POINT = 128;

/**
 * One operator, on inputs `a` and perhaps `b`, with the output `y`.
 * @typedef {object} Graph
 * @property {string} op
 * @property {string[]} [operands] If not just the inputs. An empty name leaves one out.
 * @property {object[]} [attributes]
 * @property {object[]} [constants]
 * @property {string[]} [types] Of the inputs. They and the output's are FLOAT by default.
 * @property {string} [outType]
 * @property {number[][]} shapes Of the inputs.
 * @property {number[]} outShape
 */

/** @type {(name: string, ints: number[]) => object} */
const list = (name, ints) => ({ name, type: INTS, ints });

/** @type {(task: Task) => Graph} */
function matmul({ shapes, options }) {
  const [a, b] = shapes;
  const outShape = [...a.slice(0, -1), ...b.slice(1).slice(-1)];
  if (!options.dtype) return { op: 'MatMul', shapes, outShape };
  // Its fast kernel is for uint8 by int8, so the first operand is given about a zero point.
  return {
    op: 'MatMulInteger',
    operands: ['a', 'b', 'zero'],
    constants: [{ name: 'zero', dataType: TYPES.UINT8, int32Data: [ZERO_POINT] }],
    types: ['UINT8', 'INT8'],
    outType: 'INT32',
    shapes,
    outShape,
  };
}

/**
 * Interleaved channels are one wide plane, under taps that are spread out.
 * @type {(task: Task) => Graph}
 */
function convolve({ shapes: [x, taps], options: { step = 1 } }) {
  const [height, width, channels] = x;
  const plane = channels ? [height, width * channels] : x;
  const dilations = channels ? [1, channels] : taps.map(() => 1);
  const kept = plane.map((length, at) =>
    Math.ceil((length - (taps[at] - 1) * dilations[at]) / step),
  );
  return {
    op: 'Conv',
    attributes: [
      list('dilations', dilations),
      list(
        'strides',
        taps.map(() => step),
      ),
    ],
    shapes: [plane, taps].map((shape) => [1, 1, ...shape]),
    outShape: [1, 1, ...kept],
  };
}

/** @type {(task: Task) => Graph} */
function resize({ shapes: [x], options: { size, filter = 'linear', antialias = false } }) {
  const channels = x.slice(2);
  const batch = channels.length > 0 ? [1] : [1, 1];
  const outShape = [...batch, ...size, ...channels];
  return {
    op: 'Resize',
    operands: ['a', '', '', 'sizes'],
    constants: [{ name: 'sizes', dataType: TYPES.INT64, dims: [4], int64Data: outShape }],
    attributes: [
      { name: 'mode', type: STRING, s: Buffer.from(filter) },
      { name: 'cubic_coeff_a', type: FLOAT, f: -0.5 },
      { name: 'antialias', type: INT, i: Number(antialias) },
      { name: 'exclude_outside', type: INT, i: Number(antialias) },
    ],
    shapes: [[...batch, ...x]],
    outShape,
  };
}

/** @type {Record<string, (task: Task) => Graph>} */
export const GRAPHS = { matmul, convolve, resize };

export const INPUT_NAMES = ['a', 'b'];
export const OUTPUT_NAME = 'y';

/** @type {(name: string, type: string, shape: number[]) => object} */
const declare = (name, type, shape) => ({
  name,
  type: {
    tensorType: { elemType: TYPES[type], shape: { dim: shape.map((dimValue) => ({ dimValue })) } },
  },
});

/** @type {(graph: Graph) => Uint8Array} */
export function encode({ op, shapes, outShape, types = [], outType = 'FLOAT', ...rest }) {
  const input = rest.operands ?? INPUT_NAMES;
  const graph = {
    name: op,
    node: [{ opType: op, input, output: [OUTPUT_NAME], attribute: rest.attributes }],
    initializer: rest.constants,
    input: shapes.map((shape, at) => declare(INPUT_NAMES[at], types[at] ?? 'FLOAT', shape)),
    output: [declare(OUTPUT_NAME, outType, outShape)],
  };
  return onnx.ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 18 }], graph }).finish();
}
