import * as lw from 'lanewise';
import { hashEveryBackend } from './golden.js';

console.log(JSON.stringify(hashEveryBackend(lw)));
