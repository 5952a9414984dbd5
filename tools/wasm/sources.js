// The record of what the WebAssembly was built from, by which the tests know that it is out of date.
// It is in the file that holds the modules, so the two can't part, and the bundles drop it.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';

/** Decides what each module holds, though the compiler never reads it. */
const TABLE_OF_MODULES = 'tools/wasm/modules.js';

/**
 * The same however Git has ended the lines.
 * @param {string} path
 */
function digest(path) {
  const text = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}

/**
 * The files that the compiler read, from the Make rule that it wrote beside the object.
 * @param {string} object
 */
function inputsOf(object) {
  const directory = object.slice(0, object.lastIndexOf('/CMakeFiles/'));
  const [, ...words] = readFileSync(`${object}.d`, 'utf8').match(/(?:\\ |\S)+/g) ?? [];
  return words.map((word) => resolve(directory, word.replace(/\\([ #])/g, '$1')));
}

/** @type {(root: string, objects: string[]) => string[]} */
export function recordSources(root, objects) {
  const paths = objects
    .flatMap(inputsOf)
    .map((path) => relative(root, path).replaceAll(sep, '/'))
    .filter((path) => /^(include|src|bindings)\//.test(path));
  const rows = [...new Set([...paths, TABLE_OF_MODULES])]
    .sort()
    .map((path) => `${digest(join(root, path))} ${path}`);
  return ['export const builtFrom = `', ...rows, '`;'];
}

/** @param {string} root */
export function recordedSources(root) {
  const text = readFileSync(join(root, 'bindings/js/generated/modules.js'), 'utf8');
  return Array.from(text.matchAll(/^([\da-f]+) (.+)/gm), ([, hash, path]) => ({ hash, path }));
}

/**
 * What to tell a developer, if any source has changed since the build.
 * @param {string} root
 */
export function staleness(root) {
  const changed = recordedSources(root)
    .filter(({ hash, path }) => !existsSync(join(root, path)) || digest(join(root, path)) !== hash)
    .map(({ path }) => path);
  if (changed.length === 0) return undefined;
  const more = changed.length > 3 ? ` and ${changed.length - 3} more` : '';
  return (
    'The WebAssembly is stale, so the JavaScript tests run the old C code. Run `npm run build:wasm`. ' +
    `Changed since it was built: ${changed.slice(0, 3).join(', ')}${more}`
  );
}
