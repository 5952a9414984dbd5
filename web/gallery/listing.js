import { element } from '../page/dom.js';
import { highlight, regionOf } from '../page/source.js';

const DOC_COMMENT = /^ *\/\*\*[^]*?\*\/\n/gm;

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
