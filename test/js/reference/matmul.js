// A matrix product by its definition, on plain arrays of numbers or bigints.
import { broadcastTo, countOf, valuesOf } from '../support/tensors.js';

/** The values of a factor, with the result's batch axes. */
const stretched = (factor, batch) =>
  valuesOf(broadcastTo(factor, [...batch, ...factor.shape.slice(-2)]));

/** Each element's sum, in row-major order. `convert` is Number or BigInt. */
export function product(a, b, batch, convert) {
  const rows = a.shape.at(-2) ?? 1;
  const depth = a.shape.at(-1);
  const columns = b.shape.length > 1 ? b.shape.at(-1) : 1;
  const [left, right] = [a, b].map((factor) => stretched(factor, batch).map(convert));
  const sums = [];
  for (let layer = 0; layer < countOf(batch); layer++) {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        let sum = convert(0);
        for (let at = 0; at < depth; at++) {
          sum +=
            left[(layer * rows + row) * depth + at] *
            right[(layer * depth + at) * columns + column];
        }
        sums.push(sum);
      }
    }
  }
  return sums;
}
