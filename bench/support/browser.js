// Runs the suite in a headless browser, which posts its results back to a server on the loopback.
/** @import { AddressInfo } from 'node:net' */
/** @import { Options, Results } from '../workloads/suite.js' */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const ROOT = new URL('../..', import.meta.url);
const ENTRY = import.meta.resolve('lanewise').slice(ROOT.href.length);
const MAX_MS = 600_000;

/** A page that is isolated from other origins gets a finer clock. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** @type {Record<string, (profile: string) => string[]>} */
const ARGUMENTS = {
  chromium(profile) {
    const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : []; // It refuses one as root.
    return [
      '--headless',
      '--disable-background-networking',
      `--user-data-dir=${profile}`,
      ...sandbox,
    ];
  },
  firefox(profile) {
    writeFileSync(join(profile, 'user.js'), 'user_pref("dom.max_script_run_time", 0);\n');
    return ['--headless', '--no-remote', '--profile', profile];
  },
};

/** @param {Options} options */
const pageFor = ({ backend, group, filter, quick }) => `<!doctype html>
<meta charset="utf-8">
<script type="importmap">{ "imports": { "lanewise": "/${ENTRY}" } }</script>
<script type="module">
  const report = await import('/bench/workloads/suite.js')
    .then(({ runSuite }) => runSuite(${JSON.stringify({ backend, group, filter, quick })}))
    .catch((error) => ({ error: String(error) }));
  const runtime = navigator.userAgent.match(/(Chrome|Firefox).\\d+/)[0].replace('/', ' ');
  fetch('/', { method: 'POST', body: JSON.stringify({ runtime, ...report }) });
</script>`;

/**
 * Serves the page and the project's scripts, and emits 'report'.
 * @param {string} page
 */
function serve(page) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    if (request.method === 'POST') {
      server.emit('report', await json(request));
      response.end();
    } else if (pathname === '/') {
      response.writeHead(200, { ...ISOLATION, 'Content-Type': 'text/html' }).end(page);
    } else {
      const isScript = /^\/(bench|bindings|examples)\/[\w/-]+\.js$/.test(pathname);
      const source = isScript && (await readFile(new URL(`.${pathname}`, ROOT)).catch(() => ''));
      response
        .writeHead(source ? 200 : 404, { 'Content-Type': 'text/javascript' })
        .end(source || '');
    }
  });
  return server.listen(0, '127.0.0.1');
}

/**
 * @param {string} program The command of a Chromium or a Firefox.
 * @param {Options} options
 * @returns {Promise<Results & { runtime: string }>}
 */
export async function runInBrowser(program, options) {
  const server = serve(pageFor(options));
  await once(server, 'listening');
  const { port } = /** @type {AddressInfo} */ (server.address());
  const profile = mkdtempSync(join(tmpdir(), 'lanewise-bench-'));
  const args = ARGUMENTS[program.includes('firefox') ? 'firefox' : 'chromium'](profile);
  const browser = spawn(program, [...args, `http://127.0.0.1:${port}/`], { stdio: 'ignore' });
  const ended = once(browser, 'exit').then(
    () => [{ error: 'it exited before it had finished' }],
    (error) => [{ error }],
  );
  try {
    const reported = once(server, 'report', { signal: AbortSignal.timeout(MAX_MS) });
    const [report] = await Promise.race([reported, ended]);
    if (report.error) throw new Error(`${program}: ${report.error}`);
    return report;
  } finally {
    browser.kill();
    await ended;
    server.close().closeAllConnections();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
