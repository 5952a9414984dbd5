// The signatures that the public functions share.
import type {
  ArrayOf,
  ArrayOrTensor,
  DType,
  QuantizedTensor,
  Tensor,
  TypedArray,
  Untyped,
} from './arrays.js';
import type {
  Apply,
  Chosen,
  Derived,
  ElementOf,
  Operand,
  OrDefault,
  Result,
  Rule,
  StoredDType,
  Traced,
} from './inference.js';
import type {
  ActivationOptions,
  AlongAxisOptions,
  AlphaOptions,
  Axes,
  Destination,
  Options,
  QuantizeOptions,
  ReduceOptions,
  TopkOptions,
  TopkResult,
  TotalOptions,
  VarianceOptions,
  WindowsOptions,
} from './options.js';

/** What the functions that can't be traced accept. */
type Untraced = ArrayOrTensor | Untyped;

type Elementwise<Operands extends unknown[], Out, How extends Rule = 'computed'> = Result<
  Derived<How, Operands[number]>,
  Operands,
  Out
>;

// While an operand's type is a parameter, the compiler can't work a result out. If the result is a
// conditional on that bare parameter, it uses the constraint instead, and messages show this name.

/** The result of an element-wise function of one operand. */
export type UnaryResult<X, Out = undefined, How extends Rule = 'computed'> = X extends unknown
  ? Elementwise<[X], Out, How>
  : never;

/** The result of an element-wise function of two operands. */
export type BinaryResult<A, B, Out = undefined, How extends Rule = 'computed'> = A extends unknown
  ? B extends unknown
    ? Elementwise<[A, B], Out, How>
    : never
  : never;

/** The result of an element-wise function of three operands. */
export type TernaryResult<A, B, C, Out = undefined> = A extends unknown
  ? B extends unknown
    ? C extends unknown
      ? Elementwise<[A, B, C], Out>
      : never
    : never
  : never;

/** The result of a reduction of `X`, or of its product with `Factor`. */
export type ReductionResult<X, Factor, How extends Rule, Name, Axis, Keep, Out> = X extends unknown
  ? Factor extends unknown
    ? Reduced<Chosen<Name, Derived<How, X | Factor>>, [X, Factor], Axis, Keep, Out>
    : never
  : never;

/** A result whose dtype doesn't depend on its operands, such as a mask. */
export type FixedResult<Name, A, B, Out> = A extends unknown
  ? B extends unknown
    ? Result<Name, [A, B], Out>
    : never
  : never;

type UnaryBy<How extends Rule> = <X extends Operand, Out extends Destination = undefined>(
  x: X,
  options?: Options<Out>,
) => UnaryResult<X, Out, How>;

export type Unary = UnaryBy<'computed'>;

export type IntegerUnary = UnaryBy<'stored'>;

export type WithAlpha = <X extends Operand, Out extends Destination = undefined>(
  x: X,
  options?: AlphaOptions<Out>,
) => UnaryResult<X, Out>;

export type Binary<How extends Rule = 'computed'> = <
  A extends Operand,
  B extends Operand,
  Out extends Destination = undefined,
>(
  a: A,
  b: B,
  options?: Options<Out>,
) => BinaryResult<A, B, Out, How>;

export type IntegerBinary = Binary<'stored'>;

export type Widen = Binary<'wide'>;

export type Activated = <A extends Operand, B extends Operand, Out extends Destination = undefined>(
  a: A,
  b: B,
  options?: ActivationOptions<Out>,
) => BinaryResult<A, B, Out>;

export type Ternary = <
  A extends Operand,
  B extends Operand,
  C extends Operand,
  Out extends Destination = undefined,
>(
  a: A,
  b: B,
  c: C,
  options?: Options<Out>,
) => TernaryResult<A, B, C, Out>;

export type Accumulate = <
  A extends Operand,
  B extends Operand,
  Acc extends Operand,
  Out extends Destination = undefined,
>(
  a: A,
  b: B,
  acc: Acc,
  options?: Options<Out>,
) => Result<OrDefault<Apply<'wide', ElementOf<A | B>> | ElementOf<Acc>, Acc>, [A, B, Acc], Out>;

export type Test = <X extends Operand, Out extends Destination = undefined>(
  x: X,
  options?: Options<Out>,
) => FixedResult<'uint8', X, number, Out>;

export type Compare = <A extends Operand, B extends Operand, Out extends Destination = undefined>(
  a: A,
  b: B,
  options?: Options<Out>,
) => FixedResult<'uint8', A, B, Out>;

export type Where = <
  Mask extends Operand,
  A extends Operand,
  B extends Operand,
  Out extends Destination = undefined,
>(
  mask: Mask,
  a: A,
  b: B,
  options?: Options<Out>,
) => Result<Derived<'computed', A | B>, [Mask, A, B], Out>;

export type Cast = <X extends Operand, Name extends DType, Out extends Destination = undefined>(
  x: X,
  dtype: Name,
  options?: Options<Out>,
) => FixedResult<Name, X, number, Out>;

export type Quantize = <
  Name extends 'int8' | 'uint8' = 'uint8',
  Out extends Destination = undefined,
>(
  x: Untraced,
  options: QuantizeOptions<Name, Out>,
) => Out extends infer Given extends object ? Given : QuantizedTensor<ArrayOf<Name>>;

export type Dequantize = <X extends ArrayOrTensor | Traced, Out extends Destination = undefined>(
  q: X,
  options?: Options<Out>,
) => Result<'float32', [X], Out, 'tensor'>;

type Reduced<Element, Operands extends unknown[], Axis, Keep, Out> = Result<
  Element,
  Operands,
  Out,
  Axis extends undefined ? (Keep extends true ? 'tensor' : 'scalar') : 'tensor'
>;

type Reduction<How extends Rule> = <
  X extends Operand,
  Axis extends Axes = undefined,
  Keep extends boolean = false,
  Out extends Destination = undefined,
>(
  x: X,
  options?: ReduceOptions<Axis, Keep, Out>,
) => ReductionResult<X, number, How, undefined, Axis, Keep, Out>;

type ReductionWithDType<How extends Rule, Names extends DType> = <
  X extends Operand,
  Axis extends Axes = undefined,
  Keep extends boolean = false,
  Out extends Destination = undefined,
  Name extends Names | undefined = undefined,
>(
  x: X,
  options?: TotalOptions<Axis, Keep, Out, Name>,
) => ReductionResult<X, number, How, Name, Axis, Keep, Out>;

export type Total = ReductionWithDType<'total', DType>;

export type Mean = ReductionWithDType<'mean', 'float16' | 'float32' | 'float64'>;

export type Product = Reduction<'total'>;

export type Norm = Reduction<'mean'>;

export type Extreme = Reduction<'stored'>;

export type ArgReduce = <
  X extends Operand,
  Axis extends number | undefined = undefined,
  Keep extends boolean = false,
  Out extends Destination = undefined,
>(
  x: X,
  options?: ReduceOptions<Axis, Keep, Out>,
) => ReductionResult<X, number, 'stored', 'int32', Axis, Keep, Out>;

export type Dot = <
  A extends Operand,
  B extends Operand,
  Axis extends Axes = undefined,
  Keep extends boolean = false,
  Out extends Destination = undefined,
  Name extends DType | undefined = undefined,
>(
  a: A,
  b: B,
  options?: TotalOptions<Axis, Keep, Out, Name>,
) => ReductionResult<A, B, 'total', Name, Axis, Keep, Out>;

export type Variance = <
  X extends Operand,
  Axis extends Axes = undefined,
  Keep extends boolean = false,
  Out extends Destination = undefined,
>(
  x: X,
  options?: VarianceOptions<Axis, Keep, Out>,
) => ReductionResult<X, number, 'mean', undefined, Axis, Keep, Out>;

export type Softmax = <X extends Operand, Out extends Destination = undefined>(
  x: X,
  options?: AlongAxisOptions<Out>,
) => UnaryResult<X, Out, 'stored'>;

export type Topk = <X extends Untraced, Out extends TopkResult | undefined = undefined>(
  x: X,
  k: number,
  options?: TopkOptions<Out>,
) => Out extends infer Given extends object
  ? Given
  : TopkResult<Elementwise<[X], undefined, 'stored'>, Result<'int32', [X]>>;

type DataOf<X> = Extract<X extends { data: infer Data } ? Data : X, TypedArray>;

/** A tensor over the same data, with the same dtype and quantisation. */
export type View<X> = X extends { scale: number }
  ? QuantizedTensor<DataOf<X>>
  : Tensor<DataOf<X>, Extract<StoredDType<X>, DType>>;

export type Reshape = <X extends ArrayOrTensor>(x: X, shape: readonly number[]) => View<X>;

export type Transpose = <X extends ArrayOrTensor>(x: X, axes?: readonly number[]) => View<X>;

export type Unstack = <X extends ArrayOrTensor>(x: X, axis?: number) => View<X>[];

export type Windows = <X extends ArrayOrTensor>(
  x: X,
  size: number,
  options?: WindowsOptions,
) => View<X>;

export type Slice = <X extends ArrayOrTensor>(
  x: X,
  axis: number,
  start?: number | null,
  end?: number | null,
  step?: number,
) => View<X>;
