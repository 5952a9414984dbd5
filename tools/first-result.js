// Prints the milliseconds from import to the first result. Each process can measure that only once.
const start = performance.now();
const lw = await import('lanewise');
const imported = performance.now();
lw.backend();
const compiled = performance.now();
lw.add(new Float32Array(16), 1);
const done = performance.now();

const phases = {
  total: done - start,
  import: imported - start,
  compile: compiled - imported,
  call: done - compiled,
};
const parts = Object.entries(phases).map(([phase, time]) => `${phase} ${time.toFixed(1)}`);
console.log(parts.join(', '));
