export { bincount, histogram } from './counts.js';
export { cumsum } from './cumsum.js';
export { compress, nonzero, take } from './look-ups.js';
