import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { recordSources, recordedSources, staleness } from '../../tools/wasm/sources.js';
import { ROOT } from './support/process.js';

test("the WebAssembly was built from today's C source", () => {
  const message = staleness(ROOT);
  assert.ok(!message, message);
});

test('its record has what goes into it, and nothing that only native code uses', () => {
  const paths = recordedSources(ROOT).map(({ path }) => path);
  const inside = `
    include/lanewise.h src/ops.h src/kernels/math/exp.h src/scalar/scalar.c src/wasmsimd/x86.c
    src/plan/plan.c src/api/flat.c src/algorithms/sort/sort.c src/algorithms/fft/fft_kernels.c
    bindings/wasm/constants.c bindings/wasm/emit/loop.c tools/wasm/modules.js`;
  for (const path of inside.trim().split(/\s+/)) assert.ok(paths.includes(path), `lacks ${path}`);
  const outside = paths.filter((path) => /^src\/(native\/|parts\/|api\/builder)/.test(path));
  assert.deepEqual(outside, []);
});

/** A checkout in which one object has just been built from a.c and a.h. */
function builtProject(t) {
  const root = fs.mkdtempSync(join(tmpdir(), 'lane wise-'));
  t.after(() => fs.rmSync(root, { recursive: true }));
  function write(path, text) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), text);
  }
  for (const path of ['src/a.c', 'src/a.h', 'src/b.c', 'tools/wasm/modules.js']) write(path, 'x\n');
  const source = join(root, 'src/a.c').replaceAll(' ', '\\ ');
  write('build/CMakeFiles/a.o.d', `a.o: ${source} \\\n  ../src/a.h /usr/include/stdint.h\n`);
  const record = recordSources(root, [`${root}/build/CMakeFiles/a.o`]);
  write('bindings/js/generated/modules.js', record.join('\n'));
  return { root, write, record };
}

test('an edited or deleted source is named, with the cure', (t) => {
  const { root, write } = builtProject(t);
  write('src/a.h', 'y\n');
  assert.match(staleness(root), /`npm run build:wasm`.*: src\/a\.h$/);
  fs.rmSync(join(root, 'src/a.c'));
  assert.match(staleness(root), /: src\/a\.c, src\/a\.h$/);
});

test("new file times, CRLF line ends and other sources' edits leave it fresh", (t) => {
  const { root, write, record } = builtProject(t);
  write('src/a.c', 'x\n');
  write('src/a.h', 'x\r\n');
  write('src/b.c', 'y\n');
  write('bindings/js/generated/modules.js', record.join('\r\n'));
  assert.equal(recordedSources(root).length, 3);
  assert.equal(staleness(root), undefined);
});
