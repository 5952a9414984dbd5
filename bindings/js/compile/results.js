// What each result of a call looks like, and whether `out` can take it.
/** @import { Type } from '../basics/dtypes.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { Value } from './infer.js' */
/** @import { View } from './program.js' */
/** @import { Whole } from './whole.js' */
import { FLOAT16, FLOAT32, INT64 } from '../basics/dtypes.js';
import { showShape } from '../basics/messages.js';
import { countOf, overlapsItself, rowMajorStrides, sameShape } from '../basics/shapes.js';
import { ARRAY, SCALAR, TENSOR, isClamped } from '../operands/operand.js';
import { givesIndex } from './dtype-rules.js';
import { checkIndexType } from './infer.js';
import { spread } from './whole.js';

/**
 * @typedef {object} Result
 * @property {number} kind How it is returned when there is no `out`.
 * @property {string} className
 * @property {number[]} shape As the caller sees it.
 * @property {View} view
 * @property {boolean} isIndex
 * @property {boolean} allowsInPlace
 */

/** @type {(label: string, wanted: string, out: ArrayOperand) => TypeError} */
export function wrongOutType(label, wanted, out) {
  const given = out.scale
    ? `quantised with scale ${out.scale} and zeroPoint ${out.zeroPoint}`
    : out.type.name;
  return new TypeError(
    `${label}: the result is ${wanted}, but out is ${given}; convert it with cast`,
  );
}

/** @type {(label: string, shape: number[], out: ArrayOperand) => void} */
export function checkOutLayout(label, shape, out) {
  if (out.kind === ARRAY ? out.end !== countOf(shape) : !sameShape(out.shape, shape)) {
    throw new RangeError(
      `${label}: the result has shape ${showShape(shape)}, but out has ${showShape(out.shape)}`,
    );
  }
  if (out.kind === TENSOR && overlapsItself(out.shape, out.stride)) {
    throw new RangeError(
      `${label}: out's stride ${showShape(out.stride)} makes its elements overlap`,
    );
  }
}

/** @type {(label: string, value: Value, valueType: Type, whole: Whole, landing: number, out: ArrayOperand | undefined) => Result} */
export function describeResult(label, value, valueType, whole, landing, out) {
  const { kind, shape, work } = value;
  const op = work?.step.op;
  const isIndex = op !== undefined && givesIndex(op);
  const quantizedType = op?.form === 'quantized' ? work?.step.settings.type : undefined;
  let type = isIndex && kind === SCALAR ? INT64 : (quantizedType ?? valueType);
  let isQuantized = quantizedType !== undefined;
  if (out) {
    if (type === FLOAT32 && (out.scale > 0 || isClamped(out))) {
      isQuantized = true;
    } else if ((isIndex ? out.type.isFloat : out.type !== type) || (out.scale && !isQuantized)) {
      throw wrongOutType(label, isIndex ? 'an integer' : type.name, out);
    }
    checkOutLayout(label, shape, out);
    type = out.type;
  }
  if (work && isIndex) checkIndexType(work, type);

  const stride = out?.kind === TENSOR ? out.stride : rowMajorStrides(shape);
  const isReduced = value.followsReduction && landing === whole.reducedLanding;
  return {
    kind,
    className: type === FLOAT16 && value.isNativeHalf ? 'Float16Array' : type.className,
    shape,
    view: { type, ...spread(whole, { shape, stride }, landing), isQuantized },
    isIndex,
    allowsInPlace: !isReduced,
  };
}
