import * as lw from './by-path.js';
import { hashEveryBackend } from './golden.js';

print(JSON.stringify(hashEveryBackend(lw)));
