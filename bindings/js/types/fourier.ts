import type { ArrayOf, ArrayOrTensor, Tensor, Untyped } from './arrays.js';
import type { Real } from './inference.js';
import type { Destination, Options } from './options.js';

export interface RfftOptions<
  Window = ArrayOrTensor | Untyped,
  Out = Destination,
> extends Options<Out> {
  /** Multiplies each row first. It has the length of a row. */
  window?: Window;
}

export interface IrfftOptions<Out = Destination> extends Options<Out> {
  /** Of a row of the result. From m points it is 2m - 2, the default, or 2m - 1. */
  length?: number;
}

/** Every real dtype but float64 is transformed in float32. */
type TensorFor<Element> = Element extends 'float64'
  ? Tensor<ArrayOf<'float64'>>
  : Tensor<ArrayOf<'float32'>>;

type Transformed<X, Out> = Out extends infer Given extends object ? Given : TensorFor<Real<X>>;

export type Fft = <Z extends ArrayOrTensor, Out extends Destination = undefined>(
  z: Z,
  options?: Options<Out>,
) => Transformed<Z, Out>;

export type Rfft = <
  X extends ArrayOrTensor | Untyped,
  Window extends ArrayOrTensor | Untyped | undefined = undefined,
  Out extends Destination = undefined,
>(
  x: X,
  options?: RfftOptions<Window, Out>,
) => Transformed<X | Exclude<Window, undefined>, Out>;

export type Irfft = <Z extends ArrayOrTensor, Out extends Destination = undefined>(
  z: Z,
  options?: IrfftOptions<Out>,
) => Transformed<Z, Out>;
