// Finds the runtimes under test. A missing one fails its test, so that nothing is skipped unseen.
import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';
import which from 'which';

const majorVersion = (node) => parseInt(execFileSync(node, ['-p', 'process.versions.node']));

const PROGRAMS = {
  node20: { commands: ['node'], suits: (path) => majorVersion(path) === 20 },
  node24: { commands: ['node'], suits: (path) => majorVersion(path) >= 24 },
  deno: { commands: ['deno'] },
  bun: { commands: ['bun'] },
  jsc: { commands: ['jsc'] },
  chromium: { commands: ['chromium', 'chromium-browser', 'google-chrome'] },
  firefox: { commands: ['firefox-esr', 'firefox'] },
};

export function findProgram(name) {
  const { commands, suits = () => true } = PROGRAMS[name];
  const variable = `LANEWISE_${name.toUpperCase()}`;
  const candidates = process.env[variable] ? [process.env[variable]] : commands;
  const found = candidates
    .flatMap((command) => which.sync(command, { all: true, nothrow: true }) ?? [])
    .find(suits);
  if (!found) throw new Error(`Can't find ${name}: put it on PATH, or set ${variable} to its path`);
  return found;
}

/** Resolves to what the program printed, or rejects with all its output. */
export async function run(cwd, program, ...args) {
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', npm_config_update_notifier: 'false' };
  try {
    const { stdout } = await promisify(execFile)(program, args, { cwd, env, timeout: 120_000 });
    return stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export const runForJson = async (...command) => JSON.parse(await run(...command));
