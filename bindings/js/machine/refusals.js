// What to tell a user whose host won't run the package.

/** @param {unknown} cause */
const reason = (cause) => /** @type {Error | undefined} */ (cause)?.message ?? cause;

export const ADDRESS_SPACE =
  'V8 reserves about 8 GiB of address space for each memory, however small, so raise any limit on ' +
  'that, such as `ulimit -v`, or run Node with --disable-wasm-trap-handler.';

export function requireWebAssembly() {
  if (typeof WebAssembly === 'undefined') {
    throw new Error(
      'lanewise needs WebAssembly, which this runtime lacks or has turned off. ' +
        'Run it without --jitless, or outside a lockdown mode.',
    );
  }
}

/** @param {unknown} cause */
export const memoryRefusal = (cause) =>
  new Error(`lanewise could not get a WebAssembly memory (${reason(cause)}). ${ADDRESS_SPACE}`, {
    cause,
  });

/** @param {unknown} cause */
export const compileRefusal = (cause) =>
  new Error(
    `lanewise could not start WebAssembly (${reason(cause)}). ` +
      "A Content Security Policy must allow 'wasm-unsafe-eval'. If the host refuses to compile " +
      'synchronously, call `await init()` first; if it refuses to compile bytes, pass init() the ' +
      'WebAssembly.Module of lanewise/simd.wasm.',
    { cause },
  );

export const simdRefusal = () =>
  new Error(
    'lanewise/simd needs WebAssembly SIMD, which this runtime lacks or computes wrongly. ' +
      "Import 'lanewise' instead, which has a scalar fallback.",
  );
