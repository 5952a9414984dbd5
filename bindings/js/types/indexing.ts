import type {
  ArrayOf,
  ArrayOrTensor,
  DType,
  QuantizedTensor,
  Tensor,
  TypedArray,
  Unshared,
  Untyped,
} from './arrays.js';
import type { Chosen, Derived, Result } from './inference.js';
import type { AlongAxisOptions, Destination, Options } from './options.js';
import type { View } from './signatures.js';

type Input = ArrayOrTensor | Untyped;

export interface TakeOptions<Out = Destination> extends Options<Out> {
  /** The axis that the indices run along; the first by default. */
  axis?: number;
  /** Limits each index to the axis, where it would be an error. A negative one is then 0. */
  clamp?: boolean;
}

export interface NonzeroOptions<Out = TypedArray | undefined> {
  /** Has room for the result, which is then a view of its start. The rest is left alone. */
  out?: Out;
}

export interface CompressOptions<Out = TypedArray | undefined> extends NonzeroOptions<Out> {
  /** The axis that the mask runs along; the first by default. */
  axis?: number;
}

export interface BincountOptions<
  Weights = Input | undefined,
  Out = Destination,
> extends Options<Out> {
  /** How many keys there can be. By default the length of `out`, or else the largest key plus one. */
  length?: number;
  /** One value or one row for each key, to be totalled in float64. */
  weights?: Weights;
}

export interface HistogramOptions<Out = Destination> {
  /** 10 by default. */
  bins?: number;
  /** The lowest and the highest edge. By default, the range of the finite values. */
  range?: readonly number[] | Float32Array | Float64Array;
  /** Receives the counts. It has any integer dtype that holds the number of elements. */
  out?: Out;
}

export interface HistogramResult<Counts = ArrayOf<'int32'>> {
  counts: Counts;
  /** One more than there are bins. */
  edges: ArrayOf<'float64'>;
}

export interface CumsumOptions<Name = DType, Out = Destination> extends AlongAxisOptions<Out> {
  /** The dtype of the result and of the arithmetic, as for `sum`. Integers wrap. */
  dtype?: Name;
}

type Given<Out, Otherwise> = Out extends infer Some extends object ? Some : Otherwise;

/** Entries of `X` in `Data`. They are a tensor if `X` is one, or if `By` is one or is a number. */
type Picked<X, By, Data extends TypedArray> = X extends { scale: number }
  ? QuantizedTensor<Data>
  : X extends { data: unknown }
    ? Tensor<Data, View<X>['dtype']>
    : By extends { data: unknown } | number | bigint
      ? Tensor<Data, View<Data>['dtype']>
      : Data;

type NewData<X> = X extends Untyped
  ? ArrayOf<Extract<Derived<'stored', X>, DType>>
  : Unshared<View<X>['data']>;

export type Take = <X extends Input, Indices extends Input, Out extends Destination = undefined>(
  x: X,
  indices: Indices,
  options?: TakeOptions<Out>,
) => Given<Out, Picked<X, Indices, NewData<X>>>;

/** A view of a subclass, such as Node's Buffer, has the built-in class. */
type BuiltIn<Out extends TypedArray> = keyof Out extends keyof Uint8Array
  ? Out
  : Out extends Uint8Array
    ? Uint8Array
    : Out;

export type Nonzero = <Out extends TypedArray | undefined = undefined>(
  mask: Input,
  options?: NonzeroOptions<Out>,
) => Out extends TypedArray ? BuiltIn<Out> : ArrayOf<'int32'>;

export type Compress = <
  Mask extends Input,
  X extends Input,
  Out extends TypedArray | undefined = undefined,
>(
  mask: Mask,
  x: X,
  options?: CompressOptions<Out>,
) => Picked<X, Mask, Out extends TypedArray ? BuiltIn<Out> : NewData<X>>;

export type Bincount = <
  Keys extends Input,
  Weights extends Input | undefined = undefined,
  Out extends Destination = undefined,
>(
  keys: Keys,
  options?: BincountOptions<Weights, Out>,
) => Weights extends undefined
  ? Result<'int32', [Keys], Out>
  : Result<'float64', [Keys, Weights], Out>;

export type Histogram = <Out extends Destination = undefined>(
  x: Input,
  options?: HistogramOptions<Out>,
) => HistogramResult<Given<Out, ArrayOf<'int32'>>>;

export type Cumsum = <
  X extends Input,
  Name extends DType | undefined = undefined,
  Out extends Destination = undefined,
>(
  x: X,
  options?: CumsumOptions<Name, Out>,
) => Result<Chosen<Name, Derived<'total', X>>, [X], Out>;
