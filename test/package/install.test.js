import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { run, runForJson } from './support/programs.js';
import { createProject, pack, root, temporaryDirectory } from './support/project.js';

const { tarball, files } = await pack();

/** A repository of the files as they stand, so that uncommitted changes are tested too. */
async function gitUrl() {
  const repository = temporaryDirectory();
  await run(repository, 'git', 'init', '--bare');
  const git = (...args) => run(root, 'git', '--git-dir', repository, '--work-tree', root, ...args);
  await git('add', '--all');
  await git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Test');
  return `git+${pathToFileURL(repository)}`;
}

for (const [name, source] of Object.entries({ 'a tarball': () => tarball, 'a git URL': gitUrl })) {
  test(`installs alone from ${name}, and can be imported and required`, async () => {
    const project = await createProject(await source());
    const installed = readdirSync(join(project, 'node_modules')).filter((name) => name[0] !== '.');
    assert.deepEqual(installed, ['lanewise']);
    const printed = await runForJson(project, process.execPath, 'require.cjs');
    assert.deepEqual(printed, { sum: [2, 3], isOneCopy: true });
  });
}

test('the tarball holds only what users need', () => {
  const needed =
    /^(package\.json|README\.md|LICENSE|(docs|examples|web\/audio|bench\/workloads)\/.*|bindings\/js\/generated\/.*)$/;
  const extras = files.filter((path) => !needed.test(path));
  assert.deepEqual(extras, []);
  assert.ok(files.includes('LICENSE'));
});

test('no script runs when the package is installed', () => {
  const { scripts } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const hooks = /^(build|prepack|prepare|(pre|post)?install)$/;
  const found = Object.keys(scripts).filter((name) => hooks.test(name));
  assert.deepEqual(found, []);
});

test('publint finds no fault', async () => {
  const bytes = new Uint8Array(readFileSync(tarball)).buffer;
  const { messages } = await publint({ pack: { tarball: bytes }, level: 'warning' });
  assert.deepEqual(messages, []);
});

test('Are the Types Wrong finds no fault', async () => {
  const flags = ['--entrypoints', '.', './simd'];
  const printed = await run(
    join(root, 'test/package'),
    'npx',
    '--no',
    '--',
    'attw',
    tarball,
    ...flags,
  );
  assert.match(printed, /No problems found/);
});
