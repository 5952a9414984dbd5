// A traced value records which operands lend it their dtype, so each call of a fused function is typed
// by the operands that it is given.
import type { ArrayOrTensor } from './arrays.js';
import type {
  Apply,
  ElementOf,
  FormOf,
  Operand,
  OrDefault,
  Pending,
  Result,
  Rule,
  Traced,
} from './inference.js';
import type { Options } from './options.js';

type At<Position extends number> = Traced<Pending<Position>>;

/** Operands past the eighth may have the dtype of any. */
type TracedOperands = [At<0>, At<1>, At<2>, At<3>, At<4>, At<5>, At<6>, At<7>, ...Traced[]];

type OneOrList<Item> = Item | readonly [Item, ...Item[]] | readonly Item[];

type ApplyAll<Rules, Element> = Rules extends [infer First extends Rule, ...infer Rest]
  ? ApplyAll<Rest, Apply<First, Element>>
  : Element;

/** The operands that an element waits for. */
type Lenders<Element, Operands extends unknown[]> =
  Element extends Pending<infer Position, Rule[]> ? Exclude<Operands[Position], undefined> : never;

/** Numbers and lists count as `Alone`. */
type Applied<Element, Operands extends unknown[], Alone> =
  Element extends Pending<number, infer Rules>
    ? ApplyAll<Rules extends [] ? ['stored'] : Rules, ElementOf<Lenders<Element, Operands>> | Alone>
    : Element;

type Supplied<Element, Operands extends unknown[]> = OrDefault<
  [Applied<Element, Operands, never>] extends [never]
    ? Applied<Element, Operands, OrDefault<never, Lenders<Element, Operands>>>
    : Applied<Element, Operands, never>,
  never
>;

/** A number among results fills an array. */
type Filled<Value, Operands extends unknown[]> = Value extends number | bigint
  ? Result<OrDefault<never, Value>, [number[], ...Operands]>
  : Resolved<Value, Operands>;

/** A union of traced values, as `reduce` over the operands gives, counts as one value. */
type Resolved<Returned, Operands extends unknown[]> = [Returned] extends [Traced]
  ? Result<Supplied<ElementOf<Returned>, Operands>, Operands, undefined, FormOf<Returned>>
  : Returned extends readonly unknown[]
    ? {
        -readonly [Index in keyof Returned]: [Extract<Returned[number], Traced>] extends [never]
          ? Returned[Index]
          : Filled<Returned[Index], Operands>;
      }
    : Returned;

type WithOut<Operands extends unknown[], Out> = [
  ...operands: Operands,
  options: Required<Options<Out>>,
];

type WithOptions<Operands extends unknown[], Out> = [
  ...operands: Operands,
  options: Options<Out> | undefined,
];

type Outs = OneOrList<ArrayOrTensor>;

/**
 * The type of `this` in a call, which nothing has if operands are missing. A constraint on the operands
 * would also refuse a spread array, whose length is unknown.
 */
type Enough<Operands extends unknown[], Declared extends unknown[]> = number extends
  Operands['length'] | Declared['length']
  ? unknown
  : Operands extends [...{ [Index in keyof Required<Declared>]: unknown }, ...unknown[]]
    ? unknown
    : Operands['length'] extends Declared['length']
      ? unknown
      : 'a call with an operand for each parameter of the fused function';

/** A function that `fuse` has made. Call it with the operands, then options. */
export interface Fused<Returned = Traced, Declared extends unknown[] = unknown[]> {
  <Operands extends Operand[]>(
    this: Enough<Operands, Declared>,
    ...operands: Operands
  ): Resolved<Returned, Operands>;
  <Operands extends Operand[], Out extends Outs>(
    this: Enough<Operands, Declared>,
    ...args: WithOut<Operands, Out>
  ): Out;
  <Operands extends Operand[], Out extends Outs | undefined = undefined>(
    this: Enough<Operands, Declared>,
    ...args: WithOptions<Operands, Out>
  ): Resolved<Returned, Operands> | Exclude<Out, undefined>;

  /**
   * Checks and plans once, and returns a function that runs on these arrays' current contents. With
   * `out`, it makes no garbage for arena arrays, or for ordinary ones that total 64 KiB.
   */
  prepare: {
    <Operands extends Operand[]>(
      this: Enough<Operands, Declared>,
      ...operands: Operands
    ): () => Resolved<Returned, Operands>;
    <Operands extends Operand[], Out extends Outs>(
      this: Enough<Operands, Declared>,
      ...args: WithOut<Operands, Out>
    ): () => Out;
    <Operands extends Operand[], Out extends Outs | undefined = undefined>(
      this: Enough<Operands, Declared>,
      ...args: WithOptions<Operands, Out>
    ): () => Resolved<Returned, Operands> | Exclude<Out, undefined>;
  };
}

type Results = OneOrList<Traced | number | bigint>;

export interface Fuse {
  <Fn extends (...operands: TracedOperands) => Results>(
    fn: Fn,
  ): Fused<ReturnType<Fn>, Parameters<Fn>>;
  <Returned extends Results>(fn: (...operands: TracedOperands) => Returned): Fused<Returned>;
}
