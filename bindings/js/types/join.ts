import type { ArrayOrTensor, QuantizedTensor, Tensor, Unshared, Untyped } from './arrays.js';
import type { Derived, Result } from './inference.js';
import type { AlongAxisOptions, Destination } from './options.js';
import type { View } from './signatures.js';

type Part = ArrayOrTensor | Untyped;

/** A new tensor with the class, dtype and quantisation of `X`. */
type CopyOf<X> = X extends { scale: number }
  ? QuantizedTensor<Unshared<View<X>['data']>>
  : Tensor<Unshared<View<X>['data']>, View<X>['dtype']>;

/** Numbers and lists lend no class, and any tensor makes the result one. */
type Joined<X, IsTensor extends boolean, Typed = Exclude<X, Untyped>> = [Typed] extends [never]
  ? Result<Derived<'stored', X>, [X], undefined, IsTensor extends true ? 'tensor' : 'operands'>
  : [IsTensor, Extract<Typed, { data: unknown }>] extends [false, never]
    ? Unshared<Typed>
    : CopyOf<Typed>;

type Joining<IsTensor extends boolean> = <
  const List extends readonly Part[],
  Out extends Destination = undefined,
>(
  list: List,
  options?: AlongAxisOptions<Out>,
) => Out extends infer Given extends object ? Given : Joined<List[number], IsTensor>;

export type Concat = Joining<false>;

export type Stack = Joining<true>;
