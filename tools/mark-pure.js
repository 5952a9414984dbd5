// A Rollup plug-in that tells users' bundlers that they may drop any top-level declaration in
// bindings/js/functions that nothing uses, and so the modules that only it needs.
/** @import { Plugin } from 'rollup' */
import { basename, dirname } from 'node:path';

/** @typedef {{ type: string, start: number }} Node */

/**
 * Where each call starts that is made as soon as the expression is evaluated.
 * @param {unknown} value
 * @returns {number[]}
 */
function callsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  const { type = '', start } = /** @type {Node} */ (value);
  if (/Function|Class/.test(type)) return [];
  const inner = Object.values(value).flatMap(callsIn);
  return type === 'CallExpression' || type === 'NewExpression' ? [start, ...inner] : inner;
}

/** @type {Plugin} */
export const markPure = {
  name: 'mark-pure',
  transform(code, path) {
    if (basename(dirname(path)) !== 'functions') return null;
    const declarations = this.parse(code).body.filter(({ type }) => type.endsWith('Declaration'));
    const starts = [...new Set(callsIn(declarations))].sort((a, b) => a - b);
    const pieces = [0, ...starts].map((start, index) => code.slice(start, starts[index]));
    return pieces.join('/* @__PURE__ */ ');
  },
};
