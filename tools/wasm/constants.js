// Runs bindings/wasm/constants.c, which reports what C and JavaScript share.
import { readFileSync } from 'node:fs';

/** @typedef {{ name: string, code: number, form: string, arity: number, dtypes: number }} Op */

/** @param {string} path */
export function readConstants(path) {
  /** @type {Record<string, number>} */
  const constants = {};
  /** @type {Op[]} */
  const ops = [];

  /** @param {number} address */
  function text(address) {
    const bytes = Buffer.from(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
    return bytes.toString('latin1', address, bytes.indexOf(0, address));
  }

  const build = {
    /** @type {(name: number, value: number) => void} */
    constant(name, value) {
      constants[text(name)] = value;
    },
    /** @type {(name: number, code: number, form: number, arity: number, dtypes: number) => void} */
    op(name, code, form, arity, dtypes) {
      ops.push({ name: text(name), code, form: text(form), arity, dtypes });
    },
  };
  const program = new WebAssembly.Module(readFileSync(path));
  const { exports } = new WebAssembly.Instance(program, { build });
  /** @type {() => void} */ (exports.report)();
  return { constants, ops };
}
