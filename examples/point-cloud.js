// Turns a cloud of 3D points, and projects it in perspective for a camera that looks at its origin.
import * as lw from 'lanewise';

// #region lanewise
// One pass reads each point once, and writes it once.
const perspective = lw.fuse((xyz, right, up, ahead, distance) => {
  const [x, y, z] = [right, up, ahead].map((row) => lw.dot(xyz, row, { axis: 1 }));
  const depth = lw.add(z, distance);
  return [lw.div(x, depth), lw.div(y, depth)];
});

/**
 * `rotation` is a 3 by 3 matrix, by rows. `screen` receives an x and a y for each point, on a plane
 * that is 1 ahead of the camera.
 * @type {(points: Float32Array, rotation: Float32Array, distance: number, screen: Float32Array) => void}
 */
export function project(points, rotation, distance, screen) {
  const [right, up, ahead] = lw.unstack(lw.tensor(rotation, [3, 3]));
  const out = lw.unstack(lw.tensor(screen, [-1, 2]), 1);
  perspective(lw.tensor(points, [-1, 3]), right, up, ahead, distance, { out });
}
// #endregion

// #region plain
/** @type {typeof project} */
export function projectByLoop(points, rotation, distance, screen) {
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = rotation;
  for (let from = 0, to = 0; from < points.length; from += 3, to += 2) {
    const x = points[from];
    const y = points[from + 1];
    const z = points[from + 2];
    const scale = 1 / (zx * x + zy * y + zz * z + distance);
    screen[to] = (xx * x + xy * y + xz * z) * scale;
    screen[to + 1] = (yx * x + yy * y + yz * z) * scale;
  }
}
// #endregion
