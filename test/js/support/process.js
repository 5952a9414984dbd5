import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** Runs Node from the project's root, requires that it succeeds, and returns what it printed. */
export function runNode(args, { input, launcher = [] } = {}) {
  const [command, ...rest] = [...launcher, process.execPath, ...args];
  const { status, stdout, stderr } = spawnSync(command, rest, {
    cwd: ROOT,
    input,
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  return stdout;
}

/**
 * Runs a function in a fresh process, and returns its result by way of JSON. It can use nothing from
 * its scope, and gets the library as its argument.
 */
export function runIsolated(body, { flags = [], launcher } = {}) {
  const input = `import * as lw from 'lanewise'; console.log(JSON.stringify(await (${body})(lw)));`;
  return JSON.parse(runNode([...flags, '--input-type=module'], { input, launcher }));
}
