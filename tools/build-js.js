// Joins the binding's modules into the one file that ships, which loads several times faster. Rollup
// keeps top-level constants constant, and engines need that to inline the built-in getters.
import { fileURLToPath } from 'node:url';
import { rollup } from 'rollup';

const source = fileURLToPath(new URL('../bindings/js/', import.meta.url));

const bundle = await rollup({
  input: `${source}index.js`,
  external: /\/generated\/(simd|scalar)\.js$/,
  onwarn(warning) {
    throw new Error(warning.message);
  },
});
await bundle.write({
  file: `${source}generated/lanewise.js`,
  paths: (path) => `./${path.split(/[\\/]/).pop()}`,
  banner: '// Generated from bindings/js by `npm run build:js`. Do not edit.',
});
