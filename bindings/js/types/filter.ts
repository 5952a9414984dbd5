// The signatures of convolution and resizing.
import type { ArrayOrTensor, Untyped } from './arrays.js';
import type { Real, Result } from './inference.js';
import type { Axes, Destination, Options } from './options.js';

export interface ConvolveOptions<Out = Destination> extends Options<Out> {
  /** The axis of `x` for each axis of the taps; the last ones by default. */
  axis?: Axes;
  /**
   * From n elements and m taps, 'full', the default, gives n + m - 1 values; 'same' the middle n; and
   * 'valid' those that need nothing outside `x`.
   */
  mode?: 'full' | 'same' | 'valid';
  /** What lies outside `a b c`: 'zero', the default; 'clamp', `a a | a b c`; or 'mirror', `c b | a b c`. */
  edge?: 'zero' | 'clamp' | 'mirror';
  /** Keeps every `step`th value on each axis, from the first, and computes no others. 1 by default. */
  step?: number;
}

export interface ResizeOptions<Out = Destination> extends Options<Out> {
  /** The axis for each length of `size`; the first ones by default. */
  axis?: Axes;
  /** 'linear' by default. 'cubic' is Keys's, with a = -0.5. */
  filter?: 'nearest' | 'linear' | 'cubic';
  /** Widens the filter along an axis that shrinks, so that every element counts. 'nearest' ignores it. */
  antialias?: boolean;
}

type Signal = ArrayOrTensor | Extract<Untyped, readonly unknown[]>;

export type Convolve = <X extends Signal, Taps extends Signal, Out extends Destination = undefined>(
  x: X,
  taps: Taps,
  options?: ConvolveOptions<Out>,
) => Result<Real<X | Taps>, [X, Taps], Out>;

export type Resize = <X extends Signal, Out extends Destination = undefined>(
  x: X,
  size: number | readonly number[],
  options?: ResizeOptions<Out>,
) => Result<Real<X>, [X], Out>;
