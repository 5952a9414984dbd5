// The examples import 'lanewise' by name, as a user's code does. No import map reaches a Worker, so
// their text is fetched, and run with an address in place of each name.
import { fetchText } from '../page/source.js';

const LIBRARY = new URL('../lanewise.js', import.meta.url).href;
const IMPORT = /^import [^;]* from '(.+)';$/gm;

/** @param {string} file */
export const exampleUrl = (file) => new URL(`../../examples/${file}`, import.meta.url);

/**
 * An example's text, and an address from which the page and its Workers can import that very text.
 * @type {(url: URL) => Promise<{ source: string, address: string }>}
 */
export async function loadExample(url) {
  const source = await fetchText(url);
  let linked = source;
  for (const [, name] of source.matchAll(IMPORT)) {
    const address = name === 'lanewise' ? LIBRARY : (await loadExample(new URL(name, url))).address;
    linked = linked.replace(`from '${name}'`, () => `from ${JSON.stringify(address)}`);
  }
  return { source, address: URL.createObjectURL(new Blob([linked], { type: 'text/javascript' })) };
}
