// A user's project outside the checkout: the files of ../app, with the package installed beside them.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run, runForJson } from './programs.js';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

export function temporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'lanewise-'));
  process.once('exit', () => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }));
  return directory;
}

export async function pack() {
  const directory = temporaryDirectory();
  const [{ filename, files }] = await runForJson(directory, 'npm', 'pack', '--json', root);
  return { tarball: join(directory, filename), files: files.map(({ path }) => path) };
}

/** Offline and with an empty cache, so it fails if the package needs any other. */
export async function createProject(source) {
  const project = temporaryDirectory();
  cpSync(new URL('../app', import.meta.url), project, { recursive: true });
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  const flags = ['--offline', '--no-audit', '--no-fund', '--cache', temporaryDirectory()];
  await run(project, 'npm', 'install', ...flags, source ?? (await pack()).tarball);
  return project;
}
