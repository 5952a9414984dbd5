// Joins the binding's modules into the files that ship: one for each entry and module format, as one file
// loads fastest. Rollup keeps top-level constants constant, and engines need that to inline the built-in
// getters.
/** @import { Plugin } from 'rollup' */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { rollup } from 'rollup';
import { markPure } from './mark-pure.js';

const source = fileURLToPath(new URL('../bindings/js/', import.meta.url));

/** @type {Plugin} */
const withoutScalar = {
  name: 'without-scalar',
  load: (path) =>
    path === `${source}generated/modules.js`
      ? readFileSync(path, 'utf8').replace(/(Scalar(?:Code|Locals)) = ".*"/g, "$1 = ''")
      : null,
};

/** @type {(name: string, plugins: Plugin[]) => Promise<void>} */
async function buildEntry(name, plugins) {
  const bundle = await rollup({
    input: `${source}index.js`,
    plugins,
    onwarn(warning) {
      throw new Error(warning.message);
    },
  });
  const banner = '// Generated from bindings/js by `npm run build:js`. Do not edit.';
  await bundle.write({ file: `${source}generated/${name}.js`, format: 'es', banner });
  await bundle.write({ file: `${source}generated/${name}.cjs`, format: 'cjs', banner });
}

await buildEntry('lanewise', [markPure]);
await buildEntry('lanewise-simd', [markPure, withoutScalar]);
