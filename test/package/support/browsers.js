import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';
import { temporaryDirectory } from './project.js';

// The demo's tests have no packages of their own.
export { default as sirv } from 'sirv';

/** A new profile would otherwise call home. */
const FIREFOX_PREFERENCES = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.proxy.type': 0,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.aboutwelcome.enabled': false,
};

export const launchChromium = () =>
  chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--disable-gpu', '--disable-quic'],
  });

/** Each opens a page, and resolves to a function that closes the browser. */
export const browsers = {
  async Chromium(url) {
    const browser = await launchChromium();
    const page = await browser.newPage();
    // The report tells of success or failure, and closing the browser may cut this short.
    page.goto(url).catch(() => {});
    return () => browser.close();
  },

  // Playwright drives only its own build of Firefox.
  async Firefox(url) {
    const profile = temporaryDirectory();
    const lines = Object.entries(FIREFOX_PREFERENCES).map(
      ([name, value]) => `user_pref("${name}", ${value});\n`,
    );
    writeFileSync(join(profile, 'user.js'), lines.join(''));
    const args = ['--headless', '--no-remote', '--profile', profile, url];
    const firefox = spawn(findProgram('firefox'), args, { stdio: 'ignore' });
    const exited = once(firefox, 'exit');
    return () => {
      firefox.kill();
      return exited;
    };
  },
};

/** Serves a site on loopback, opens one of its pages, and resolves to what the page posts back. */
export async function reportFrom(open, site, page) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return site(request, response);
    server.emit('report', await json(request));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  let close;
  try {
    close = await open(`http://127.0.0.1:${server.address().port}/${page}`);
    const [report] = await once(server, 'report', { signal: AbortSignal.timeout(120_000) });
    return report;
  } finally {
    await close?.();
    server.close();
    server.closeAllConnections();
  }
}
