// Two pictures that stand in for photographs.
import { withStops } from '../../page/canvas.js';
import { randomFrom } from './random.js';

/** @typedef {OffscreenCanvasRenderingContext2D} Context */

export const WIDTH = 960;
export const HEIGHT = 600;

const QUAY = 440;
const WALLS = ['#c8553d', '#e9b44c', '#4f7f9d', '#8c4a5b', '#5d8a66', '#d98a5f', '#3d4f73'];
const SILKS = [
  ['#e3262e', '#ffe9c4'],
  ['#ffb400', '#0b3c8c'],
  ['#00a37a', '#fff7e0'],
  ['#7a1fa8', '#ff7a1a'],
];

/** @param {(context: Context) => void} draw */
function paint(draw) {
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error("This browser can't draw on a canvas in a Worker");
  draw(context);
  return context.getImageData(0, 0, WIDTH, HEIGHT).data;
}

/** @type {(context: Context, colour: string | CanvasGradient, ...box: [number, number, number, number]) => void} */
function block(context, colour, ...box) {
  context.fillStyle = colour;
  context.fillRect(...box);
}

/** @type {(context: Context, colour: string, path: string) => void} */
function shape(context, colour, path) {
  context.fillStyle = colour;
  context.fill(new Path2D(path));
}

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y} a${across} ${down} 0 0 0 ${2 * across} 0 a${across} ${down} 0 0 0 ${-2 * across} 0`;

/** @type {(context: Context, zenith: string, horizon: string) => void} */
function drawSky(context, zenith, horizon) {
  const gradient = withStops(context.createLinearGradient(0, 0, 0, QUAY), [zenith, horizon]);
  block(context, gradient, 0, 0, WIDTH, HEIGHT);
  for (const [x, y, size] of [
    [130, 90, 30],
    [520, 60, 22],
    [830, 110, 34],
  ]) {
    const puffs = [
      oval(x, y, 2.6 * size, 0.5 * size),
      oval(x - 0.6 * size, y - 0.5 * size, size, 0.8 * size),
      oval(x + 0.8 * size, y - 0.3 * size, 0.9 * size, 0.6 * size),
    ];
    shape(context, '#fff', puffs.join(''));
  }
}

/** @type {(context: Context, left: number, bays: number, floors: number, wall: string, gable: number) => void} */
function drawHouse(context, left, bays, floors, wall, gable) {
  const width = 30 * bays + 14;
  const eaves = QUAY - 52 * floors - 14;
  const step = width / 7;
  const gables = [
    `l${width / 2} -62 l${width / 2} 62`,
    `${`v-16 h${step}`.repeat(4)} ${`v16 h${step}`.repeat(3)} v16`,
    `q${2 * step} 0 ${2 * step} -40 a1 1 0 0 1 ${3 * step} 0 q0 40 ${2 * step} 40`,
  ];
  shape(context, wall, `M${left} ${QUAY} V${eaves} ${gables[gable]} V${QUAY}`);
  shape(context, '#f7f0e1', oval(left + width / 2, eaves - 22, 10));
  shape(context, '#22304a', oval(left + width / 2, eaves - 22, 6));
  for (let floor = 0; floor < floors; floor++) {
    for (let bay = 0; bay < bays; bay++) {
      const [x, y] = [left + 12 + 30 * bay, eaves + 12 + 52 * floor];
      const isDoor = floor === floors - 1 && bay === gable % bays;
      block(context, '#f7f0e1', x, y, 20, isDoor ? 54 : 34);
      block(context, '#22304a', x + 3, y + 3, 14, isDoor ? 51 : 28);
    }
  }
}

/** Houses on a canal: straight and curved edges, sharp and faint. */
export const paintCanal = () =>
  paint((context) => {
    const { pick } = randomFrom(5);
    drawSky(context, '#4f93d6', '#fde6c4');
    for (let left = -20, house = 0; left < WIDTH; house++) {
      const bays = pick([2, 3, 3]);
      drawHouse(context, left, bays, pick([3, 4, 5]), WALLS[house % WALLS.length], house % 3);
      left += 30 * bays + 16;
    }
    const water = QUAY + 16;
    block(context, '#4a4038', 0, QUAY, WIDTH, water - QUAY);
    const bank = context.getImageData(0, 0, WIDTH, QUAY);
    for (let depth = 0; water + depth < HEIGHT; depth++) {
      const ripple = Math.round((1 + depth / 22) * Math.sin(depth ** 0.8 / 1.4));
      const mirrored = QUAY - 1 - 2 * depth;
      context.putImageData(bank, ripple, water + depth - mirrored, 0, mirrored, WIDTH, 1);
    }
    block(context, '#1d4a66b8', 0, water, WIDTH, HEIGHT);
    shape(context, '#f7f0e1', 'M600 520 h190 q-14 40 -50 40 h-115 q-22 -10 -25 -40');
    shape(context, '#c8553d', 'M640 520 v-26 h76 l20 26');
  });

/** @type {(context: Context, x: number, y: number, size: number, silks: string[]) => void} */
function drawBalloon(context, x, y, size, silks) {
  const envelope = 'M-20 125 C-50 80 -100 55 -100 0 A1 1 0 0 1 100 0 C100 55 50 80 20 125';
  context.setTransform(size, 0, 0, size, x, y);
  shape(context, '#24160c', 'M-19 124 h2 l6 26 h22 l6 -26 h2 l-6 26 l-2 20 h-22 l-2 -20');
  [1, 0.86, 0.58, 0.2].forEach((width, gore) => {
    context.setTransform(size * width, 0, 0, size, x, y);
    shape(context, silks[gore % 2], envelope);
  });
  context.resetTransform();
}

/** Balloons over hills, behind a haze that leaves a third of the contrast. */
export const paintHazyValley = () =>
  paint((context) => {
    const { between } = randomFrom(3);
    drawSky(context, '#1565d0', '#ffe2b0');
    ['#7f9fc0', '#4f9470', '#6aa834', '#1f6428', '#06240f'].forEach((colour, ridge) => {
      /** @param {number} x */
      const skyline = (x) =>
        375 + 46 * ridge + 22 * Math.sin(x / 130 + 2.1 * ridge) + 9 * Math.sin(x / 53 + ridge);
      const points = Array.from({ length: WIDTH / 4 + 1 }, (_, at) => [4 * at, skyline(4 * at)]);
      shape(context, colour, `M0 ${HEIGHT} ${points.join(' ')} V${HEIGHT}`);
      for (let tree = 0; ridge > 1 && tree < 14; tree++) {
        const [x, size] = [between(0, WIDTH), ridge * between(1.5, 3)];
        shape(
          context,
          '#0b3a18',
          `M${x - size} ${skyline(x) + 6} l${size} ${-5 * size} l${size} ${5 * size}`,
        );
      }
    });
    [
      [90, 300, 0.3],
      [640, 330, 0.26],
      [860, 250, 0.42],
      [220, 190, 0.6],
      [700, 150, 0.7],
      [420, 210, 1.15],
    ].forEach(([x, y, size], at) =>
      drawBalloon(context, x, y, size, SILKS[(at + 3) % SILKS.length]),
    );
    block(context, '#999999aa', 0, 0, WIDTH, HEIGHT);
  });
