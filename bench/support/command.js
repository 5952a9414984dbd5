// What the benchmark commands share in Node.
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname } from 'node:path';

export const COMMON_OPTIONS = /** @type {const} */ ({
  backend: { type: 'string' },
  json: { type: 'string' },
  group: { type: 'string' },
  filter: { type: 'string', default: '' },
  quick: { type: 'boolean', default: false },
});

export const cpuModel = () => cpus()[0]?.model.trim() ?? process.arch;

export const nodeVersion = () => `Node ${process.versions.node}`;

/** @type {(path: string | undefined, report: object) => void} */
export function writeJson(path, report) {
  if (!path) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(report, null, 2)}\n`);
}
