import type { ArrayOrTensor, DType, Untyped } from './arrays.js';
import type { Apply, Chosen, ElementOf, OrDefault, Result } from './inference.js';
import type { Destination, Options } from './options.js';

type Factor = ArrayOrTensor | Extract<Untyped, readonly unknown[]>;
type Bound = number | bigint;

export interface MatmulOptions<Out = Destination, Name = DType> extends Options<Out> {
  /** Added to the product. It broadcasts to the result's shape, and has its dtype. */
  bias?: ArrayOrTensor | Untyped;
  /** Clamps the result, after any bias: 'relu', 'relu6' or `[low, high]`. */
  activation?: 'relu' | 'relu6' | readonly [low: Bound, high: Bound];
  /**
   * The dtype of the result and of the arithmetic, as if the operands were cast to it first. It must be
   * the default one or hold every value of theirs. Integers wrap.
   */
  dtype?: Name;
}

/** Pixels count as float32, except beside plain bytes. */
type Terms<Element> = 'uint8' extends Element ? 'uint8' : Apply<'computed', Element>;

type Summed<X, Name> = Chosen<Name, Apply<'total', Terms<OrDefault<ElementOf<X>, X>>>>;

/** A tensor's type doesn't give its rank, so one is taken for a matrix. */
type FormOfProduct<X> = [Extract<X, { data: unknown }>] extends [never] ? 'scalar' : 'tensor';

export type Matmul = <
  A extends Factor,
  B extends Factor,
  Out extends Destination = undefined,
  Name extends DType | undefined = undefined,
>(
  a: A,
  b: B,
  options?: MatmulOptions<Out, Name>,
) => Result<Summed<A | B, Name>, [A, B], Out, FormOfProduct<A | B>>;
