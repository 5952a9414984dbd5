// Top-k with more than the usual room, between runs of a call that was prepared before.
import * as lw from 'lanewise';

const length = 1 << 20;
const x = new Float32Array(length).map((_, index) => (index * 12345) % length);
const small = Float32Array.of(1, 2, 3);
const double = lw.fuse((a) => lw.add(a, a)).prepare(small);

const outcomes = [32_769, 1_000_000, 40_000].map((k) => {
  const { values, indices } = lw.topk(x, k);
  const isRight = values.every(
    (value, at) => value === length - 1 - at && x[indices[at]] === value,
  );
  small[0]++;
  return [values.length, isRight, double()[0], lw.sum(small)];
});
console.log(JSON.stringify(outcomes));
