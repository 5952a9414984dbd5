// Serves the demo on loopback with Node alone, so that a fresh clone needs no install. PORT picks the port.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

const root = new URL('..', import.meta.url);

/** Names hold no dot but their extension's, so no path can leave these directories. */
const PUBLIC_FILE =
  /^\/(?:web|bindings\/js|docs|examples|bench\/workloads)(?:\/[\w-]+)+\.(html|css|js|svg|md)$/;

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  html: 'text/html',
  css: 'text/css',
  js: 'text/javascript',
  svg: 'image/svg+xml',
  md: 'text/plain', // Some browsers would save text/markdown, and not show it.
};

const REDIRECTS = new Map([
  ['/', '/web/'],
  ['/web', '/web/'],
  ['/favicon.ico', '/web/icon.svg'],
]);

const server = createServer(async ({ url = '' }, response) => {
  const path = url.split('?')[0].replace(/^\/web\/$/, '/web/index.html');
  if (REDIRECTS.has(path)) return response.writeHead(302, { Location: REDIRECTS.get(path) }).end();
  const [, extension] = PUBLIC_FILE.exec(path) ?? [];
  const body = extension && (await readFile(new URL(`.${path}`, root)).catch(() => undefined));
  if (!body) return response.writeHead(404).end('Not found');
  response.writeHead(200, { 'Content-Type': `${MEDIA_TYPES[extension]}; charset=utf-8` }).end(body);
});

server.on('error', ({ message }) => {
  console.error(`Can't serve the demo (${message}). Set PORT to a free port.`);
  process.exitCode = 1;
});

server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`The demo is at http://127.0.0.1:${port}/web/`);
});
