// The C library against XNNPACK, Eigen, OpenBLAS, FFTW and the compiler's own loops. It needs CMake
// and a C++ compiler, and builds into build/. NumPy, SciPy and Pillow take part if LANEWISE_PYTHON
// names a Python that has them.
//
//   npm run bench:native -- [--backend NAME] [--group NAME,...] [--filter REGEX] [--quick]
//                           [--json FILE] [--unroll]
//
// --quick keeps the operations to 64k elements. --unroll compares the settings of LANEWISE_UNROLL
// on them instead.
import { parseArgs } from 'node:util';
import { COMMON_OPTIONS, cpuModel, writeJson } from '../support/command.js';
import { formatTime } from '../support/format.js';
import { sections, select } from '../support/selection.js';
import { standings } from '../support/standings.js';
import { FOURIER, INDEXING, LINEAR } from './algorithms.js';
import { build, start, timeRow } from './programs.js';
import { rowsOf, singleRow } from './rows.js';
import { sweepUnroll } from './unroll.js';

const LARGE = 4 << 20;
const { values } = parseArgs({ options: { ...COMMON_OPTIONS, unroll: { type: 'boolean' } } });

const PEERS = ['XNNPACK', 'Eigen', 'OpenBLAS', 'FFTW', 'NumPy', 'SciPy', 'Pillow', 'Loop'];

/** These promise less than the row asks for: the same bits everywhere, or a stable order. */
const OTHERS = ['Lanewise with fma', 'NumPy, unstable'];

/** @param {number[]} sizes */
const operationsOf = (sizes) => (values.quick ? [65536] : sizes).flatMap(rowsOf);

/**
 * Whether we keep up with memory, and whether a sum slows down as it grows.
 * @type {(path: string, backend: string, rows: { name: string, size?: number, times: Record<string, number> }[]) => Promise<object>}
 */
async function measureLimits(path, backend, rows) {
  const [loop, ours] = await Promise.all(
    ['Loop', 'Lanewise'].map((who) => start(path, [backend, who])),
  );
  const bandwidth = (8 * LARGE) / (await timeRow(singleRow('copy', LARGE), [loop])).Loop;
  console.log(`\nA copy of 4M elements reads and writes ${bandwidth.toFixed(1)} GB/s.`);
  for (const [name, bytes] of Object.entries({ add: 12, sum: 4, 'cast int16 to float32': 6 })) {
    const time = rows.find((row) => row.name === name && row.size === LARGE)?.times.Lanewise;
    if (time)
      console.log(
        `- ${name} reaches ${Math.round((100 * bytes * LARGE) / time / bandwidth)}% of that.`,
      );
  }
  const sums = [];
  for (const size of [1e7, 1e8]) {
    const time = (await ours.ask(singleRow('sum', size, 1))).Lanewise.time / size;
    console.log(`A sum of ${size / 1e6} million takes ${formatTime(time)} an element.`);
    sums.push({ size, time });
  }
  loop.close();
  ours.close();
  return { bandwidth, sums };
}

async function compareWithPeers() {
  const path = build('bench', 'lanewise_bench');
  const python = process.env.LANEWISE_PYTHON;
  const programs = [await start(path, values.backend ? [values.backend] : [])];
  if (python) programs.push(await start(python, ['bench/native/peers.py']));
  const [backend] = programs[0].greeting;
  const versions = programs[1]?.greeting ?? ['Python left out: set LANEWISE_PYTHON'];

  const operations = operationsOf([16, 1024, 65536, LARGE]);
  const groups = { operations, indexing: INDEXING, linear: LINEAR, fourier: FOURIER };
  const rows = [];
  for (const row of select(groups, values)) {
    const { group, name, size, isExact } = row;
    rows.push({ group, name, size, isExact, times: await timeRow(row, programs) });
  }
  for (const program of programs) program.close();
  console.log(`${[backend, cpuModel(), ...versions].join(', ')}\n`);
  console.log(sections(rows, (group) => standings(group, 'Lanewise', PEERS, OTHERS)));
  const reachesMemory = !values.filter && rows.some(({ size }) => size === LARGE);
  const limits = reachesMemory ? await measureLimits(path, backend, rows) : {};
  return { backend, versions, ...limits, rows };
}

const report = values.unroll
  ? await sweepUnroll(select({ operations: operationsOf([2048, 65536]) }, values), values.backend)
  : await compareWithPeers();
writeJson(values.json, { cpu: cpuModel(), ...report });
