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

type Supplied<Element, Operands extends unknown[]> =
  Element extends Pending<infer Position, infer Rules>
    ? ApplyAll<
        Rules extends [] ? ['stored'] : Rules,
        ElementOf<Exclude<Operands[Position], undefined>>
      >
    : Element;

/** A number among results fills an array. */
type Filled<Value, Operands extends unknown[]> = Value extends number | bigint
  ? Result<OrDefault<never, Value>, [number[], ...Operands]>
  : Resolved<Value, Operands>;

/** A union of traced values, as `reduce` over the operands gives, counts as one value. */
type Resolved<Returned, Operands extends unknown[]> = [Returned] extends [Traced]
  ? Result<
      OrDefault<Supplied<ElementOf<Returned>, Operands>, Operands[number]>,
      Operands,
      undefined,
      FormOf<Returned>
    >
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

type WithoutOut<Operands extends unknown[]> = [
  ...operands: Operands,
  options: Options<undefined> | undefined,
];

/** A function that `fuse` has made. Call it with the operands, then options. */
export interface Fused<Returned = Traced> {
  <Operands extends Operand[]>(...operands: Operands): Resolved<Returned, Operands>;
  <Operands extends Operand[], Out extends OneOrList<ArrayOrTensor>>(
    ...args: WithOut<Operands, Out>
  ): Out;
  <Operands extends Operand[]>(...args: WithoutOut<Operands>): Resolved<Returned, Operands>;

  /**
   * Checks and plans once, and returns a function that runs on these arrays' current contents. With
   * `out`, it makes no garbage for arena arrays, or for ordinary ones that total 64 KiB.
   */
  prepare: {
    <Operands extends Operand[]>(...operands: Operands): () => Resolved<Returned, Operands>;
    <Operands extends Operand[], Out extends OneOrList<ArrayOrTensor>>(
      ...args: WithOut<Operands, Out>
    ): () => Out;
    <Operands extends Operand[]>(...args: WithoutOut<Operands>): () => Resolved<Returned, Operands>;
  };
}

export type Fuse = <Returned extends OneOrList<Traced | number | bigint>>(
  fn: (...operands: TracedOperands) => Returned,
) => Fused<Returned>;
