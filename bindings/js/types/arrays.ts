/** The names of the element types. */
export type DType = keyof ArrayClasses;

/** Float16Array if the compiler's libraries have it, so that the types compile without them. */
export type HalfArray = typeof globalThis extends { Float16Array: { prototype: infer Half } }
  ? Half
  : never;

interface ArrayClasses {
  float16: Uint16Array;
  float32: Float32Array;
  float64: Float64Array;
  int8: Int8Array;
  uint8: Uint8Array;
  int16: Int16Array;
  uint16: Uint16Array;
  int32: Int32Array;
  uint32: Uint32Array;
  int64: BigInt64Array;
  uint64: BigUint64Array;
}

/** Any typed array, on any kind of buffer. */
export type TypedArray = ArrayClasses[DType] | Uint8ClampedArray | HalfArray;

/** An array of the same class on a plain ArrayBuffer, as `ImageData` and Web Audio require. */
export type Unshared<Data> = Data extends Uint8Array
  ? ReturnType<Uint8Array['slice']>
  : Data extends { slice(): infer Copy extends TypedArray }
    ? Copy
    : never;

/** The array that holds a dtype. For float16 it holds raw bits. */
export type ArrayOf<Name extends DType> = Unshared<ArrayClasses[Name]>;

/** The dtype that a class of array stands for. */
export type DTypeOf<Data> = TypedArray extends Data
  ? DType
  : Data extends HalfArray
    ? 'float16'
    : Data extends Uint8ClampedArray
      ? 'uint8'
      : {
          [Name in Exclude<DType, 'float16'>]: Data extends ArrayClasses[Name] ? Name : never;
        }[Exclude<DType, 'float16'>];

interface Layout {
  /** The step along each axis, in elements. It may be zero or negative. Row-major by default. */
  stride?: readonly number[];
  /** The index in `data` of the first element. */
  offset?: number;
  /** Makes an int8 or uint8 tensor stand for the float32 values `(q - zeroPoint) * scale`. */
  scale?: number;
  /** The integer that stands for 0 in a quantised tensor. 0 by default. */
  zeroPoint?: number;
}

/** Any string, as a literal widens to one, but with the dtypes offered for completion. */
type DTypeName = DType | (string & Record<never, never>);

interface ShapedData extends Layout {
  data: TypedArray;
  /** The length of each axis, up to rank 8. */
  shape: readonly number[];
  /** Needed only as 'float16', to mark a Uint16Array as raw bits. It must agree with `data`. */
  dtype?: DTypeName;
}

interface OnnxTensor extends Omit<Layout, 'stride'> {
  /** A method, as on a transformers.js tensor, counts as absent. */
  stride?: Layout['stride'] | (() => unknown);
  /** ONNX Runtime types every output as possibly strings. Real strings are a TypeError. */
  data: TypedArray | readonly string[];
  dims: readonly number[];
  type?: DTypeName;
}

/** What is accepted as a tensor. A scijs `ndarray` and an ONNX Runtime tensor both fit. */
export type TensorLike = ShapedData | OnnxTensor;

/** A tensor that Lanewise returns, such as `Tensor<Float32Array>`. */
export interface Tensor<
  Data extends TypedArray = TypedArray,
  Name extends DType = DTypeOf<Data>,
> extends Layout {
  data: Data;
  /** The length of each axis. */
  shape: number[];
  dtype: Name;
  /** The step along each axis, in elements. Absent if the tensor is row-major and fills `data`. */
  stride?: number[];
}

/** An 8-bit tensor that stands for the float32 values `(q - zeroPoint) * scale`. */
export interface QuantizedTensor<
  Data extends TypedArray = Int8Array | Uint8Array,
> extends Tensor<Data> {
  scale: number;
  zeroPoint: number;
}

/** What has elements in memory, and so can be viewed or written to. */
export type ArrayOrTensor = TypedArray | TensorLike;

/** A number, a bigint or a flat list of them. It takes the dtype of the arrays beside it. */
export type Untyped = number | bigint | readonly (number | bigint)[];

/** Memory whose arrays the kernels reach without a copy. */
export interface Arena {
  /** A zeroed array; raw bits for float16. Throws a RangeError if the arena has no room for it. */
  alloc<Name extends DType>(dtype: Name, length: number): ArrayOf<Name>;
  /** A copy of `source` in the arena, of the same class. */
  from<Data extends TypedArray>(source: Data): Unshared<Data>;
  /** Lets later allocations reuse the space. Earlier arrays then share memory with them. */
  reset(): void;
}
