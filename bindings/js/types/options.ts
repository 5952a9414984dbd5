import type { ArrayOrTensor, DType } from './arrays.js';
import type { Traced } from './inference.js';

/** Where a result may go; undefined for a new array. */
export type Destination = ArrayOrTensor | undefined;

/** One axis or several. Negative ones count from the end. */
export type Axes = number | readonly number[] | undefined;

type Bound = number | bigint | Traced;

/** A clamp that is applied in the same pass: `[0, Infinity]`, `[0, 6]` or `[low, high]`. */
export type Activation = 'relu' | 'relu6' | readonly [low: Bound, high: Bound];

export interface Options<Out = Destination> {
  /**
   * Receives the result, and is returned. It has the result's dtype, and its shape or length. It may
   * be an input. A quantised tensor or a Uint8ClampedArray takes a float32 result.
   */
  out?: Out;
}

export interface ActivationOptions<Out = Destination> extends Options<Out> {
  /** Clamps the result in the same pass: 'relu', 'relu6' or `[low, high]`. */
  activation?: Activation;
}

export interface AlphaOptions<Out = Destination> extends Options<Out> {
  /** Scales the result for negative inputs. */
  alpha?: number | Traced;
}

export interface QuantizeOptions<Name = 'int8' | 'uint8', Out = Destination> extends Options<Out> {
  /** The real size of one step: positive and finite. It is rounded to float32. */
  scale: number;
  /** The integer that stands for 0. 0 by default. */
  zeroPoint?: number;
  /** 'uint8' by default. */
  dtype?: Name;
}

export interface ReduceOptions<
  Axis = Axes,
  Keep = boolean,
  Out = Destination,
> extends Options<Out> {
  /** What to reduce; every axis by default. Negative axes count from the end. Gives a tensor. */
  axis?: Axis;
  /** Keeps the reduced axes, with length 1, so that the result broadcasts against the input. */
  keepDims?: Keep;
  /** Leaves NaN terms out. */
  skipNaN?: boolean;
}

export interface TotalOptions<
  Axis = Axes,
  Keep = boolean,
  Out = Destination,
  Name = DType,
> extends ReduceOptions<Axis, Keep, Out> {
  /**
   * The dtype of the result and of the arithmetic, as if the operands were cast to it first. It must be
   * the default one or hold every value of theirs, and be a float for `mean`. Integers wrap.
   */
  dtype?: Name;
}

export interface VarianceOptions<
  Axis = Axes,
  Keep = boolean,
  Out = Destination,
> extends ReduceOptions<Axis, Keep, Out> {
  /** The divisor is `n - ddof`: 0, the default, for a population, and 1 for a sample. */
  ddof?: number;
}

export interface AlongAxisOptions<Out = Destination> extends Options<Out> {
  /** The axis to work along; the last by default. */
  axis?: number;
}

export interface TopkResult<Values = ArrayOrTensor, Indices = ArrayOrTensor> {
  /** Best first. */
  values: Values;
  /** Where each value lies along the axis. */
  indices: Indices;
}

export interface TopkOptions<Out = TopkResult | undefined> extends AlongAxisOptions<Out> {
  /** False for the smallest elements. True by default. */
  largest?: boolean;
  /** Ranks NaN last, in either direction, and not first. */
  skipNaN?: boolean;
}

export interface WindowsOptions {
  /** The axis that the windows slide along; the last by default. */
  axis?: number;
  /** From the start of one window to the start of the next. 1 by default. */
  step?: number;
}
