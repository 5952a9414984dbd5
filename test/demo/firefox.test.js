import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { browsers, reportFrom, sirv } from '../package/support/browsers.js';
import { root } from '../package/support/project.js';

const TOUR = '<script type="module" src="/test/demo/support/tour.js"></script>';

test('every panel works in Firefox', async () => {
  const files = sirv(root, { dev: true });
  const html = readFileSync(join(root, 'web/index.html'), 'utf8').replace('<script', `${TOUR}$&`);
  const site = (request, response) =>
    request.url === '/web/'
      ? response.setHeader('Content-Type', 'text/html').end(html)
      : files(request, response);
  assert.deepEqual(await reportFrom(browsers.Firefox, site, 'web/'), {
    worked: ['image', 'series', 'audio', 'race', 'gallery'],
  });
});
