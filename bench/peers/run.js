// Lanewise against the other WebAssembly array libraries, on one thread. It needs Node 24 or later.
//
//   npm ci --prefix bench/peers
//   npm run bench:peers -- [--backend NAME] [--filter REGEX] [--quick] [--json FILE]
import { parseArgs } from 'node:util';
import { COMMON_OPTIONS, cpuModel, nodeVersion, writeJson } from '../support/command.js';
import { HEADLINE_SIZE, standings } from '../support/standings.js';
import { CAREFUL, QUICK } from '../support/timing.js';
import { CHANNEL_JOBS } from '../workloads/channels.js';
import { chooseBackend, selectWorkloads } from '../workloads/suite.js';
import { measure } from '../workloads/workload.js';
import { jaxJs } from './jax-js.js';
import { numpyTs } from './numpy-ts.js';
import { enter, withCopies } from './peer.js';
import { tfjs } from './tfjs.js';

const PEERS = [numpyTs, tfjs, jaxJs];
const NAMES = PEERS.map(({ name }) => name);

const { values } = parseArgs({ options: COMMON_OPTIONS });
const backend = chooseBackend(values.backend);

// The jobs on channels are written for Lanewise and the plain loop only.
const raced = selectWorkloads(values.filter).filter((one) => !CHANNEL_JOBS.includes(one));

const rows = raced.map((workload) => {
  const effort = workload.size === HEADLINE_SIZE && !values.quick ? CAREFUL : QUICK;
  /** @type {ReturnType<typeof enter>[]} */
  let entries = [];
  const row = measure(workload, effort, (inputs) => {
    entries = PEERS.map((peer) => enter(peer, workload, inputs));
    return Object.assign({}, ...entries.map(({ contenders }) => contenders));
  });
  for (const { release } of entries) release();
  return row;
});

/** @type {(ours: string, keyOf: (peer: string) => string) => string} */
function table(ours, keyOf) {
  const renamed = rows.map(({ times, ...row }) => {
    const peers = Object.fromEntries(NAMES.map((name) => [name, times[keyOf(name)]]));
    return { ...row, times: { Lanewise: times[ours], 'Plain loop': times.plain, ...peers } };
  });
  return standings(renamed, 'Lanewise', NAMES, ['Plain loop']);
}

const versions = PEERS.map(({ name, version }) => `${name} ${version}`);
console.log([nodeVersion(), backend, cpuModel(), ...versions].join(', '));
console.log(`\nData resident in each library's memory:\n\n${table('arena', (name) => name)}`);
console.log(
  `\nOrdinary arrays in and out, with the copies counted:\n\n${table('ordinary', withCopies)}`,
);
writeJson(values.json, {
  runtime: nodeVersion(),
  backend,
  cpu: cpuModel(),
  peers: NAMES,
  versions,
  rows,
});
