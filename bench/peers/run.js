// Lanewise against the other JavaScript libraries, on one thread. It needs Node 24 or later.
//
//   npm run bench:peers -- [--backend NAME] [--group NAME,...] [--filter REGEX] [--quick] [--json FILE]
import { parseArgs } from 'node:util';
import { COMMON_OPTIONS, cpuModel, nodeVersion, writeJson } from '../support/command.js';
import { sections, select } from '../support/selection.js';
import { HEADLINE_SIZE, standings } from '../support/standings.js';
import { CAREFUL, QUICK } from '../support/timing.js';
import { GROUPS, chooseBackend } from '../workloads/suite.js';
import { measure } from '../workloads/workload.js';
import { builtIn } from './built-in.js';
import { fftJs } from './fft-js.js';
import { jaxJs } from './jax-js.js';
import { numpyTs } from './numpy-ts.js';
import { onnxRuntime } from './onnx-runtime.js';
import { enter, withCopies } from './peer.js';
import { pffft } from './pffft.js';
import { tfjs } from './tfjs.js';

const PEERS = [numpyTs, tfjs, jaxJs, onnxRuntime, pffft, fftJs, builtIn];
const NAMES = PEERS.map(({ name }) => name);

const { values } = parseArgs({ options: COMMON_OPTIONS });
const backend = chooseBackend(values.backend);

// The other groups are written for Lanewise and the plain loop only.
const { operations, jobs, indexing, linear, fourier } = GROUPS;
const raced = select({ operations, jobs, indexing, linear, fourier }, values);

const rows = raced.map((workload) => {
  const isHeadline = (workload.size ?? HEADLINE_SIZE) === HEADLINE_SIZE;
  const effort = isHeadline && !values.quick ? CAREFUL : QUICK;
  /** @type {ReturnType<typeof enter>[]} */
  let entries = [];
  const row = measure(workload, effort, (inputs) => {
    entries = PEERS.map((peer) => enter(peer, workload, inputs));
    return Object.assign({}, ...entries.map(({ contenders }) => contenders));
  });
  for (const { release } of entries) release();
  return row;
});

/** @param {(typeof rows)[number]} row */
function forTable({ times, ...row }) {
  const best = Math.min(...NAMES.map((name) => times[withCopies(name)] ?? Infinity));
  const named = { ...times, Lanewise: times.arena, 'Plain loop': times.plain };
  return { ...row, times: named, leadWithCopies: best / times.ordinary };
}

const versions = PEERS.flatMap(({ name, version }) => (version ? [`${name} ${version}`] : []));
console.log([nodeVersion(), backend, cpuModel(), ...versions].join(', '));
console.log(`
Times are for data resident in each library's memory. The lead is the best peer's time over ours.
With copies, both take and give ordinary arrays.
`);
console.log(
  sections(rows.map(forTable), (group) => standings(group, 'Lanewise', NAMES, ['Plain loop'])),
);
writeJson(values.json, {
  runtime: nodeVersion(),
  backend,
  cpu: cpuModel(),
  peers: NAMES,
  versions,
  rows,
});
