import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import { assertGolden } from './support/expected.js';
import { findProgram, runForJson } from './support/programs.js';
import { createProject } from './support/project.js';

const project = await createProject();

const COMMANDS = {
  node20: ['import.js'],
  node24: ['import.js'],
  deno: ['run', 'import.js'],
  bun: ['import.js'],
  jsc: ['-m', 'shell.js'],
};

for (const [runtime, args] of Object.entries(COMMANDS)) {
  test(`${runtime} gives the golden hashes on every back end`, async () => {
    assertGolden(await runForJson(project, findProgram(runtime), ...args));
  });
}

for (const runtime of ['node20', 'node24', 'bun']) {
  test(`require and import share one copy in ${runtime}`, async () => {
    const printed = await runForJson(project, findProgram(runtime), 'require.cjs');
    assert.deepEqual(printed, { sum: [2, 3], isOneCopy: true });
  });
}

const SIMD = lw.backends().filter((name) => name !== 'wasm');

test('lanewise/simd gives the golden hashes on the SIMD back ends', async () => {
  assertGolden(await runForJson(project, process.execPath, 'import-simd.js'), SIMD);
});

const WORKING_HOSTS = [
  ['init() is harmless where it is not needed', ['ordinary', 'init'], lw.backends()],
  [
    'init() suits a host with no synchronous compile',
    ['noSynchronousCompile', 'init'],
    lw.backends(),
  ],
  [
    'init() suits a host that instantiates only asynchronously',
    ['noSynchronousInstance', 'init'],
    lw.backends(),
  ],
  [
    'init(simd.wasm) suits a host that instantiates only asynchronously',
    ['noSynchronousInstance', 'simd.wasm'],
    SIMD,
  ],
  ["init takes another realm's module", ['otherRealm', 'simd.wasm'], SIMD],
  ['lanewise/simd can be given scalar.wasm', ['noSimd', 'scalar.wasm', 'lanewise/simd'], ['wasm']],
  ['init(simd.wasm) suits a host that compiles nothing', ['noCompile', 'simd.wasm'], SIMD],
  ['init(scalar.wasm) suits a host that compiles nothing', ['noCompile', 'scalar.wasm'], ['wasm']],
  ['falls back to scalar when SIMD does not validate', ['noSimd'], ['wasm']],
  ['init() falls back when SIMD does not validate', ['noSimd', 'init'], ['wasm']],
  ['falls back to scalar when SIMD gives a wrong answer', ['wrongSimd'], ['wasm']],
  ['init() falls back when SIMD gives a wrong answer', ['wrongSimd', 'init'], ['wasm']],
];

const FAILING_HOSTS = [
  ['WebAssembly is missing', ['noWebAssembly'], /needs WebAssembly.*--jitless/],
  ['init() finds WebAssembly missing', ['noWebAssembly', 'init'], /needs WebAssembly/],
  ['a synchronous compile is refused', ['noSynchronousCompile'], /refused by the host.*await init/],
  ['any compile is refused', ['noCompile', 'init'], /refused by the host.*lanewise\/simd\.wasm/],
  ['a given module computes wrongly', ['wrongSimd', 'simd.wasm'], /lanewise\/scalar\.wasm/],
  ['lanewise/simd finds no SIMD', ['noSimd', '', 'lanewise/simd'], /Import 'lanewise'/],
  ['lanewise/simd finds SIMD wrong', ['wrongSimd', '', 'lanewise/simd'], /Import 'lanewise'/],
  [
    'init() of lanewise/simd finds no SIMD',
    ['noSimd', 'init', 'lanewise/simd'],
    /Import 'lanewise'/,
  ],
  ['an arena is refused', ['noMoreMemory'], /^RangeError: arena: .*refused.*Ask for less/],
];

const outcomeOn = (host) => runForJson(project, process.execPath, 'hosts.js', ...host);

for (const [behaviour, host, backends] of WORKING_HOSTS) {
  test(behaviour, async () => {
    assert.deepEqual(await outcomeOn(host), { backends, backend: backends[0], total: 14 });
  });
}

for (const [situation, host, message] of FAILING_HOSTS) {
  test(`the error says what to do when ${situation}`, async () => {
    assert.match((await outcomeOn(host)).error, message);
  });
}

test('init refuses what is not one of the two modules', async () => {
  const empty = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  await assert.rejects(lw.init(empty), TypeError);
  await assert.rejects(lw.init('simd.wasm'), TypeError);
});
