import * as lw from 'lanewise/simd';
import { hashEveryBackend } from './golden.js';

console.log(JSON.stringify(hashEveryBackend(lw)));
