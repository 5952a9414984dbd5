import type { ArrayOrTensor, QuantizedTensor, Tensor, Unshared, Untyped } from './arrays.js';
import type { Derived, Result } from './inference.js';
import type { AlongAxisOptions, Destination, ReduceOptions } from './options.js';
import type { View } from './signatures.js';

type Elements = ArrayOrTensor | Untyped;

export interface SortOptions<Out = Destination> extends AlongAxisOptions<Out> {
  /** Puts the largest first. NaN is still last. */
  descending?: boolean;
}

/** A new array or tensor with the class, dtype and quantisation of `X`. */
type Sorted<X> = X extends Untyped
  ? Result<Derived<'stored', X>, [X]>
  : X extends { scale: number }
    ? QuantizedTensor<Unshared<View<X>['data']>>
    : X extends { data: unknown }
      ? Tensor<Unshared<View<X>['data']>, View<X>['dtype']>
      : Unshared<X>;

export type Sort = <X extends Elements, Out extends Destination = undefined>(
  x: X,
  options?: SortOptions<Out>,
) => Out extends infer Given extends object ? Given : Sorted<X>;

export type Argsort = <X extends Elements, Out extends Destination = undefined>(
  x: X,
  options?: SortOptions<Out>,
) => Result<'int32', [X], Out>;

/** One fraction of a whole array is a number. */
type Interpolated<X, Q, Axis, Keep, Out> = Result<
  Derived<'mean', X>,
  [X],
  Out,
  Q extends number
    ? Axis extends undefined
      ? Keep extends true
        ? 'tensor'
        : 'scalar'
      : 'tensor'
    : 'tensor'
>;

export type Quantile = <
  X extends Elements,
  Q extends number | readonly number[] | ArrayOrTensor,
  Axis extends number | undefined = undefined,
  Keep extends boolean = false,
  Out extends Destination = undefined,
>(
  x: X,
  q: Q,
  options?: ReduceOptions<Axis, Keep, Out>,
) => Interpolated<X, Q, Axis, Keep, Out>;

export type Median = <
  X extends Elements,
  Axis extends number | undefined = undefined,
  Keep extends boolean = false,
  Out extends Destination = undefined,
>(
  x: X,
  options?: ReduceOptions<Axis, Keep, Out>,
) => Interpolated<X, number, Axis, Keep, Out>;
