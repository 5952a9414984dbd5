// Each panel shows lines cut from the file that it runs, so the two can't drift apart.
import { element } from './dom.js';

const TOKEN =
  /(\/\/.*|\/\*[^]*?\*\/|\blw\.\w+|\b(?:const|let|function|return|if|else|for|while|of|new|import|export)\b(?!\())/;
const DOC_COMMENT = /^ *\/\*\*[^]*?\*\/\n/gm;

/** @param {string} token */
function classOf(token) {
  if (token.startsWith('/')) return 'comment';
  return token.startsWith('lw.') ? 'call' : 'keyword';
}

/**
 * The children for a `code` element that shows this JavaScript in colour.
 * @param {string} source
 */
export const highlight = (source) =>
  source
    .split(TOKEN)
    .map((part, index) => (index % 2 ? element('span', classOf(part), part) : part));

/** @param {string | URL} url */
export async function fetchText(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return (await response.text()).replaceAll('\r', '');
}

/**
 * The lines between `// #region name` and `// #endregion`, without their indent.
 * @type {(source: string, name: string) => string}
 */
function regionOf(source, name) {
  const region = new RegExp(`^( *)// #region ${name}\\n([^]*?)\\n *// #endregion`, 'm');
  const [, indent = '', lines = ''] = region.exec(source) ?? [];
  return lines.replace(new RegExp(`^${indent}`, 'gm'), '');
}

/**
 * The lines of a region, without the types. Each knows its indent, so that it can wrap beneath it.
 * @type {(source: string, region: string) => HTMLElement[]}
 */
export function listingOf(source, region) {
  const lines = regionOf(source, region).replace(DOC_COMMENT, '').split('\n');
  return lines.map((text) => {
    const line = element('span', 'line', ...highlight(`${text}\n`));
    line.style.setProperty('--indent', `${text.search(/\S|$/)}ch`);
    return line;
  });
}

/** @param {HTMLElement} code Names its file in `data-source`. */
export async function showSource(code) {
  try {
    const source = await fetchText(String(code.dataset.source));
    code.append(...listingOf(source, 'shown'));
  } catch (error) {
    code.append(`The code could not be loaded (${error}).`);
  }
}
