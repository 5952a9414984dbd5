// `npm start`: a first look, which needs nothing but Node.
import * as lw from 'lanewise';
import { nodeVersion } from './support/command.js';
import { select } from './support/selection.js';
import { QUICK } from './support/timing.js';
import { GROUPS, speedTable } from './workloads/suite.js';
import { measure } from './workloads/workload.js';

console.log(`Lanewise is using the ${lw.backend()} back end, on ${nodeVersion()}.\n`);
const workloads = [
  ...select(GROUPS, { filter: '^(maximum|div with ReLU), 64k' }),
  ...select(GROUPS, { group: 'jobs' }),
];
console.log(speedTable(workloads.map((workload) => measure(workload, QUICK))));
console.log(`
Every result matches its plain loop. An arena's arrays are used where they lie; the times for
ordinary arrays include copying them. The seven jobs are in examples/, with eight more
that sort, multiply, filter and transform: \`npm run bench -- --group pipelines\` times those.`);
