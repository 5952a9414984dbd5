// Each panel shows lines cut from the file that it runs, so the two can't drift apart.
import { element } from './dom.js';

const SHOWN = /^( *)\/\/ #region shown\n([^]*?)\n *\/\/ #endregion/m;
const TOKEN = /(\/\/.*|\blw\.\w+|\b(?:const|return|for|of|export)\b)/;

/** @param {string} token */
function classOf(token) {
  if (token.startsWith('//')) return 'comment';
  return token.startsWith('lw.') ? 'call' : 'keyword';
}

/** @param {HTMLElement} code Names its file in `data-source`. */
export async function showSource(code) {
  const response = await fetch(String(code.dataset.source));
  const [, indent = '', lines = ''] =
    SHOWN.exec((await response.text()).replaceAll('\r', '')) ?? [];
  const parts = lines.replace(new RegExp(`^${indent}`, 'gm'), '').split(TOKEN);
  code.append(
    ...parts.map((part, index) => (index % 2 ? element('span', classOf(part), part) : part)),
  );
}
