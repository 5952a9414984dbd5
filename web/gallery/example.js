// The examples import 'lanewise' by name, as a user's code does. No import map reaches a Worker, so
// their text is fetched, and run with an address in place of each name.
import { fetchText } from '../page/source.js';

const LIBRARY = new URL('../lanewise.js', import.meta.url).href;
const IMPORT = /^import [^;]* from '(.+)';$/gm;

/** @param {string} file */
export const exampleUrl = (file) => new URL(`../../examples/${file}`, import.meta.url);

/** @type {(url: URL) => Promise<string>} */
async function link(url) {
  let source = await fetchText(url);
  for (const [, name] of source.matchAll(IMPORT)) {
    const address = name === 'lanewise' ? LIBRARY : await link(new URL(name, url));
    source = source.replace(`from '${name}'`, `from '${address}'`);
  }
  return URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
}

/** @type {(file: string) => Promise<Record<string, unknown>>} */
export const importExample = async (file) => import(await link(exampleUrl(file)));
