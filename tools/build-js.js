// Joins the binding's modules into the files that ship, which load several times faster. Rollup keeps
// top-level constants constant, and engines need that to inline the built-in getters.
/** @import { OutputOptions, Plugin, RollupBuild } from 'rollup' */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rollup } from 'rollup';
import { markPure } from './mark-pure.js';

const source = fileURLToPath(new URL('../bindings/js/', import.meta.url));
const generated = `${source}generated`;

/** @type {(input: string, embedded: string[], plugins: Plugin[]) => Promise<RollupBuild>} */
function bundle(input, embedded, plugins) {
  return rollup({
    input,
    plugins,
    external: (path) => embedded.some((name) => basename(path) === `${name}.js`),
    onwarn(warning) {
      throw new Error(warning.message);
    },
  });
}

/** @type {(name: string, extension: 'js' | 'cjs') => OutputOptions} */
function output(name, extension) {
  return {
    file: `${generated}/${name}.${extension}`,
    format: extension === 'js' ? 'es' : 'cjs',
    paths: (path) => `./${basename(path, '.js')}.${extension}`,
    banner: '// Generated from bindings/js by `npm run build:js`. Do not edit.',
    generatedCode: { constBindings: true },
  };
}

/** @type {Plugin} */
const withoutScalar = {
  name: 'without-scalar',
  load: (path) =>
    basename(path) === 'scalar.js' ? readFileSync(path, 'utf8').replace(/= ".*"/g, "= ''") : null,
};

const entries = {
  lanewise: await bundle(`${source}index.js`, ['simd', 'scalar'], [markPure]),
  'lanewise-simd': await bundle(`${source}index.js`, ['simd'], [markPure, withoutScalar]),
};
for (const [name, entry] of Object.entries(entries)) {
  await entry.write(output(name, 'js'));
  await entry.write(output(name, 'cjs'));
}
for (const name of ['simd', 'scalar']) {
  const embedded = await bundle(`${generated}/${name}.js`, [], []);
  await embedded.write(output(name, 'cjs'));
}
