// Importing this serves the demo, as `npm run demo` does, until the file's tests have ended.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { after } from 'node:test';
import { root } from '../../package/support/project.js';

const options = { cwd: root, env: { ...process.env, PORT: '0' } };
const server = spawn(process.execPath, ['tools/serve-demo.js'], options);
after(() => server.kill());

export const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
