// The table of the package's WebAssembly modules. docs/architecture.md says how they fit together.

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string[]} [kernels] Its family's rows of `kernel_id`. An op needs the module that has the
 *   kernel of its own name.
 * @property {string[]} [reducers] Its family's rows of `reducer_id`.
 * @property {string[]} [sources] Files, or folders if they end in a slash.
 * @property {string[]} [ops] The other ops that need it.
 * @property {boolean} [isDriver] One copy, without SIMD, serves both builds.
 * @property {string[]} [needs] Earlier modules whose kernels or functions it uses.
 */

/** @param {string} list */
const names = (list) => list.trim().split(/\s+/);

/**
 * Also has every kernel that no family claims.
 * @type {Row}
 */
export const CORE = {
  name: 'core',
  sources: names(`
    src/backend.c src/api/flat.c src/check/signature.c src/kernels/product.c src/run/
    bindings/wasm/core.c`),
};

/** What any module that uses it has a copy of: data, and functions that a kernel's loop calls. */
export const COPIED = names('src/kernels/math/ src/primitives/');

/**
 * A folder of src/algorithms is two modules: its kernels, and its driver, which has the rest.
 * @type {(name: string, needs?: string[]) => Row[]}
 */
const algorithm = (name, needs = []) => [
  { name: `${name}Kernels`, sources: [`src/algorithms/${name}/${name}_kernels.c`] },
  {
    name,
    isDriver: true,
    sources: [`src/algorithms/${name}/`, `bindings/wasm/jobs/${name}.c`],
    needs: ['job', `${name}Kernels`, ...needs],
  },
];

/**
 * The modules beside the core and the planner. Every bundle holds the emitter, and each of the rest only
 * if it imports a function that needs it.
 * @type {Row[]}
 */
export const MODULES = [
  { name: 'emitter', sources: ['bindings/wasm/emit/', 'bindings/wasm/modules/emitter.c'] },
  {
    name: 'arithmetic',
    kernels: names('NEG SIGN SQUARE FLOOR CEIL TRUNC ROUND_EVEN COPYSIGN SQUARED_DIFFERENCE'),
  },
  {
    name: 'maths',
    kernels: names(`
      LOG LOG2 LOG10 LOG1P EXPM1 RSQRT SIN COS ATAN2 TANH ERF SIGMOID SILU GELU HARDSWISH POW PRELU
      LEAKY_RELU ELU`),
    ops: ['LOG_SOFTMAX'],
  },
  {
    name: 'multiply',
    kernels: names(`
      MUL_WIDE_ADD MUL_WIDE_SUB QMUL QMUL_FLOOR QMUL_WIDE QMUL_WIDE_ADD QMUL_WIDE_SUB MULX FMA FNMA`),
  },
  {
    name: 'integer',
    kernels: names(`
      FLOOR_DIV FLOOR_MOD WHOLE_FLOOR_DIV WHOLE_FLOOR_MOD ADD_SAT SUB_SAT BITWISE_AND BITWISE_OR
      SHIFT_LEFT SHIFT_RIGHT SHIFT_LEFT_BY SHIFT_RIGHT_BY POPCOUNT`),
  },
  {
    name: 'masks',
    kernels: names('IS_NAN IS_FINITE EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL'),
  },
  {
    name: 'extremes',
    reducers: names(`
      MIN MIN_NUMBER MAX_NUMBER ARGMIN ARGMAX ARGMIN_NUMBER ARGMAX_NUMBER RANGE RANGE_NUMBER
      BAND_MIN BAND_FIND BAND_ARGMIN BAND_ARGMAX VARIANCE`),
    ops: names('MIN MAX ARGMIN ARGMAX NORM VARIANCE STD'),
  },
  { name: 'product', reducers: ['PROD', 'FOLD_PROD'], ops: ['PROD'] },
  { name: 'job', isDriver: true, sources: ['src/algorithms/job/', 'bindings/wasm/jobs/job.c'] },
  {
    name: 'join',
    isDriver: true,
    sources: ['src/algorithms/join/', 'bindings/wasm/jobs/join.c'],
    needs: ['job'],
  },
  ...algorithm('index'),
  ...algorithm('sort'),
  {
    name: 'topk',
    isDriver: true,
    sources: ['src/algorithms/sort/top', 'bindings/wasm/jobs/topk.c'],
    needs: ['extremes', 'sort'],
  },
  ...algorithm('matmul'),
  ...algorithm('filter'),
  ...algorithm('fft'),
];

/** @param {Row} row */
export const isFamily = ({ kernels, reducers }) => !!(kernels ?? reducers);

/**
 * A module and all that it needs, in the order to load them.
 * @param {Row} row
 * @returns {Row[]}
 */
export function withNeeds(row) {
  const needed = MODULES.filter(({ name }) => row.needs?.includes(name));
  return [...new Set([...needed.flatMap(withNeeds), row])];
}

/** @param {string} op */
export function modulesFor(op) {
  const own = MODULES.filter(({ kernels = [], ops = [] }) => [...kernels, ...ops].includes(op));
  return [...new Set(own.flatMap(withNeeds))];
}
