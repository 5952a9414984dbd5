// The rules of compile/dtype-rules.js and compile/infer.js, restated for the compiler. A result's type has
// two parts: its element, and its kind (a number, an array, a tensor or a traced value).
import type {
  ArrayOf,
  ArrayOrTensor,
  DType,
  DTypeOf,
  HalfArray,
  Tensor,
  Unshared,
  Untyped,
} from './arrays.js';

type Float = 'float16' | 'nativeFloat16' | 'float32' | 'float64';
type Big = 'int64' | 'uint64';

interface Widened {
  int8: 'int16';
  uint8: 'uint16';
  int16: 'int32';
  uint16: 'uint32';
  int32: 'int64';
  uint32: 'uint64';
}

/**
 * How a result's element follows from the operands'. 'computed' and 'stored' both keep it, but the
 * first reads a Uint8ClampedArray as float32, and the second as uint8.
 */
export type Rule = 'computed' | 'stored' | 'wide' | 'total' | 'mean';

/** The element of a fused function's operand, and the rules to apply once a call supplies it. */
export interface Pending<Position extends number = number, Rules extends Rule[] = []> {
  position: Position;
  rules: Rules;
}

/** A result takes the kind of its operands, unless it is reduced to a number or must be a tensor. */
export type Form = 'operands' | 'scalar' | 'tensor';

declare const traced: unique symbol;

/**
 * Stands for an operand or a step's result inside `fuse`. Only Lanewise's functions can use it.
 *
 * The parameters are for inference alone, so that `total = add(total, x)` compiles.
 */
// eslint-disable-next-line @typescript-eslint/no-unused-vars
export interface Traced<Element = Pending, Shape extends Form = 'operands'> {
  readonly [traced]: true;
}

/** What a function that can be traced accepts. */
export type Operand = ArrayOrTensor | Untyped | Traced;

type ElementOfData<Data> = Data extends HalfArray
  ? 'nativeFloat16'
  : Data extends Uint8ClampedArray
    ? 'pixels'
    : DTypeOf<Data>;

/** The dtype of a tensor's or an array's storage. */
export type StoredDType<X> = X extends { data: infer Data }
  ? X extends { dtype: infer Name } | { type: infer Name }
    ? Data extends Uint16Array
      ? Extract<'uint16' | 'float16', Name>
      : DTypeOf<Data>
    : DTypeOf<Data>
  : DTypeOf<X>;

/** `never` for numbers and lists, which lend no dtype. */
export type ElementOf<X> = X extends Untyped
  ? never
  : X extends Traced<infer Element, Form>
    ? Element
    : X extends { scale: number }
      ? 'float32'
      : X extends { data: infer Data }
        ? Data extends Uint16Array
          ? StoredDType<X>
          : ElementOfData<Data>
        : ElementOfData<X>;

/** Dtypes never mix, so one that is known settles those that are pending. */
type Settled<Element> = [Extract<Element, string>] extends [never]
  ? Element
  : Extract<Element, string>;

/** Whether an operand has a bigint. A list of `number | bigint` may or may not. */
type HasBigint<X> = X extends bigint
  ? 'yes'
  : X extends readonly (infer Entry)[]
    ? [Extract<Entry, bigint>] extends [never]
      ? 'no'
      : [Entry] extends [bigint]
        ? 'yes'
        : 'maybe'
    : 'no';

/** The element, or else the one that numbers and lists take when they are alone. */
export type OrDefault<Element, X> = [Element] extends [never]
  ? 'yes' extends HasBigint<X>
    ? 'int64'
    : 'maybe' extends HasBigint<X>
      ? 'int64' | 'float64'
      : 'float64'
  : Settled<Element>;

export type Apply<How extends Rule, Element> =
  Element extends Pending<infer Position, infer Rules>
    ? [How, Rules] extends ['computed' | 'stored', [Rule, ...Rule[]]]
      ? Element
      : Pending<Position, [...Rules, How]>
    : Element extends 'pixels'
      ? How extends 'computed'
        ? 'float32'
        : Apply<How, 'uint8'>
      : {
          computed: Element;
          stored: Element;
          wide: Widened[Element & keyof Widened];
          total: Element extends Float | Big ? Element : 'float64';
          mean: Element extends Float ? Element : 'float64';
        }[How];

/** The element of the result of a rule on the operands `X`, a union. */
export type Derived<How extends Rule, X> = Apply<How, OrDefault<ElementOf<X>, X>>;

/** The element of a filter's or a transform's operands. Lists alone are float64, even of bigints. */
export type Real<X> = Apply<'computed', OrDefault<ElementOf<X>, number>>;

/** A `dtype` option replaces the usual element, but leaves a Float16Array one. */
export type Chosen<Name, Usual> = Name extends infer Given extends DType
  ? [Given, Usual] extends ['float16', 'nativeFloat16']
    ? Usual
    : Given
  : Usual;

type KindOf<X> = X extends Traced
  ? 'traced'
  : X extends number | bigint
    ? 'scalar'
    : X extends { data: unknown }
      ? 'tensor'
      : 'array';

type Higher<A, B> = A extends unknown
  ? B extends unknown
    ? 'traced' extends A | B
      ? 'traced'
      : 'tensor' extends A | B
        ? 'tensor'
        : 'array' extends A | B
          ? 'array'
          : 'scalar'
    : never
  : never;

type HighestKind<Operands extends unknown[], Found = 'scalar'> = Operands extends [
  infer First,
  ...infer Rest,
]
  ? HighestKind<Rest, Higher<Found, KindOf<First>>>
  : Operands extends []
    ? Found
    : Higher<Found, KindOf<Operands[number]>>;

type TensorOf<Element> = Element extends DType
  ? Tensor<ArrayOf<Element>, Element>
  : Tensor<Unshared<HalfArray>, 'float16'>;

/** Raw float16 bits need a tensor to say what they are. */
type Concrete<Element, Kind> = Kind extends 'scalar'
  ? Element extends Big
    ? bigint
    : number
  : Element extends Exclude<DType, 'float16'>
    ? Kind extends 'array'
      ? ArrayOf<Element>
      : TensorOf<Element>
    : [Element, Kind] extends ['nativeFloat16', 'array']
      ? Unshared<HalfArray>
      : TensorOf<Element>;

export type FormOf<X> =
  X extends Traced<unknown, infer Shape> ? Shape : X extends number | bigint ? never : 'operands';

/** The form of an element-wise step. Whole-array reductions count as numbers beside anything else. */
type Inherited<Forms> = 'tensor' extends Forms
  ? 'tensor'
  : 'operands' extends Forms
    ? 'operands'
    : 'scalar';

type OfKind<Element, Kind, Shape extends Form, X> = Kind extends 'traced'
  ? Traced<Element, Shape extends 'operands' ? Inherited<FormOf<X>> : Shape>
  : Concrete<Element, Shape extends 'operands' ? Kind : Shape>;

/** What a call returns: `out` if it has one, else a new value. An `any` operand gives `any`. */
export type Result<
  Element,
  Operands extends unknown[],
  Out = undefined,
  Shape extends Form = 'operands',
> = Out extends infer Given extends object
  ? Given
  : 0 extends 1 & Operands[number]
    ? Operands[number]
    : OfKind<Element, HighestKind<Operands>, Shape, Operands[number]>;
