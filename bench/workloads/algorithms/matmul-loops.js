// Every inner loop runs along rows, and small matrices are held in variables.

/** @typedef {(a: Float32Array, b: Float32Array, out: Float32Array) => void} Product */

/**
 * `b` is square, and its side is a multiple of 4. Four of its rows are added at a time, which
 * saves most loads and stores of `out`.
 * @type {(a: Float32Array, b: Float32Array, out: Float32Array, side: number) => void}
 */
export function matmul(a, b, out, side) {
  out.fill(0);
  for (let row = 0; row < out.length; row += side) {
    for (let k = 0; k < side; k += 4) {
      const p = a[row + k];
      const q = a[row + k + 1];
      const r = a[row + k + 2];
      const s = a[row + k + 3];
      for (let to = row, at = k * side; to < row + side; to++, at++) {
        out[to] += p * b[at] + q * b[at + side] + r * b[at + 2 * side] + s * b[at + 3 * side];
      }
    }
  }
}

/** @type {(a: Int8Array, b: Int8Array, out: Int32Array, side: number) => void} */
export function matmulBytes(a, b, out, side) {
  const column = new Int8Array(side);
  for (let j = 0; j < side; j++) {
    for (let k = 0; k < side; k++) column[k] = b[k * side + j];
    for (let row = 0; row < out.length; row += side) {
      let total = 0;
      for (let k = 0; k < side; k++) total = (total + Math.imul(a[row + k], column[k])) | 0;
      out[row + j] = total;
    }
  }
}

/** @type {Product} */
export function transformPoints(points, matrix, out) {
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = matrix;
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    out[at] = x * xx + y * yx + z * zx;
    out[at + 1] = x * xy + y * yy + z * zy;
    out[at + 2] = x * xz + y * yz + z * zz;
  }
}

/** @type {Product} */
export function matrixByVector(matrix, vector, out) {
  for (let row = 0, at = 0; row < out.length; row++) {
    let total = 0;
    for (let k = 0; k < vector.length; k++) total += matrix[at++] * vector[k];
    out[row] = total;
  }
}

/** @type {Product} */
export function multiplyFourByFours(a, b, out) {
  for (let row = 0; row < out.length; row += 4) {
    const x = a[row];
    const y = a[row + 1];
    const z = a[row + 2];
    const w = a[row + 3];
    for (let to = row, at = row & ~15; to < row + 4; to++, at++) {
      out[to] = x * b[at] + y * b[at + 4] + z * b[at + 8] + w * b[at + 12];
    }
  }
}
