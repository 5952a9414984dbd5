/** @import { Job } from '../job.js' */
import { formatCount } from '../../page/format.js';
import { randomFrom } from '../data/random.js';
import { animation } from '../pictures/motion.js';
import { createButton, createPicture, createSlider, onDrag } from '../pictures/parts.js';

const STARS = 200_000;
const [WIDTH, HEIGHT] = [880, 550];
const DISTANCE = 2.6;
const PIXELS_PER_UNIT = 1050;
const TILT = 0.5;
const DEGREES_PER_MILLISECOND = 0.012;

/** The light that one star adds to its pixel, from the core's to the rim's. */
const TINTS = [
  [22, 15, 8],
  [24, 15, 16],
  [20, 17, 34],
  [16, 26, 50],
  [20, 36, 60],
];

/** A bulge and two spiral arms in the x-z plane, in order of their distance from the centre. */
function makeStars() {
  const { between, bell, pick } = randomFrom(1);
  const points = new Float32Array(3 * STARS);
  for (let star = 0; star < STARS; star++) {
    const radius = 0.02 + (star / STARS) ** 1.25;
    const arm = pick([0, Math.PI]) + 3.6 * Math.log(radius + 0.12);
    const angle = arm + bell() * pick([0.1, 0.25, 0.8]);
    const scatter = between(0.01, 0.03) + 0.03 * Math.exp(-8 * radius);
    points[3 * star] = radius * Math.cos(angle) + scatter * bell();
    points[3 * star + 1] = 0.7 * scatter * bell();
    points[3 * star + 2] = radius * Math.sin(angle) + scatter * bell();
  }
  return points;
}

/**
 * A turn about the galaxy's axis, and then a tilt towards the camera.
 * @param {number} degrees
 */
function rotationBy(degrees) {
  const [sin, cos] = [Math.sin, Math.cos].map((wave) => wave((degrees * Math.PI) / 180));
  const [rise, run] = [Math.sin(TILT), Math.cos(TILT)];
  return Float32Array.from(
    [
      [cos, 0, -sin],
      [rise * sin, run, rise * cos],
      [run * sin, -rise, run * cos],
    ].flat(),
  );
}

/** @type {(screen: Float32Array, pixels: Uint8ClampedArray) => void} */
function plot(screen, pixels) {
  new Uint32Array(pixels.buffer).fill(0xff140a07);
  const share = screen.length / TINTS.length;
  TINTS.forEach(([red, green, blue], ring) => {
    for (let from = ring * share; from < (ring + 1) * share; from += 2) {
      const x = 0.5 * WIDTH + PIXELS_PER_UNIT * screen[from];
      const y = 0.44 * HEIGHT - PIXELS_PER_UNIT * screen[from + 1];
      if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) continue;
      const at = 4 * ((y | 0) * WIDTH + (x | 0));
      pixels[at] += red;
      pixels[at + 1] += green;
      pixels[at + 2] += blue;
    }
  });
}

const output = () => new Float32Array(2 * STARS);

/** @type {Job} */
export default {
  field: '3D graphics',
  title: 'Turn a point cloud',
  summary:
    'Every star of a synthetic galaxy is turned and put in perspective, afresh on each frame.',
  work: `One view of ${formatCount(STARS)} points, without the drawing`,
  file: 'point-cloud.js',
  name: 'project',
  inputs: () => [makeStars()],
  output,
  tolerance: 1e-6,

  bind(project, points, screen) {
    const rotation = rotationBy(30);
    return () => project(points, rotation, DISTANCE, screen);
  },

  show({ stage, knobs }, project, points) {
    const { canvas, pixels, paint } = createPicture(WIDTH, HEIGHT, 'A spiral galaxy');
    const screen = output();
    let angle = 0;
    const slider = createSlider('Angle', { max: 360, value: 30, step: 'any' }, (degrees) => {
      angle = degrees;
      project(points, rotationBy(degrees), DISTANCE, screen);
      plot(screen, pixels);
      paint();
      return `${Math.round(degrees)}°`;
    });
    /** @param {number} degrees */
    const turn = (degrees) => slider.move((((angle + degrees) % 360) + 360) % 360);
    const animate = animation(canvas, (elapsed) => turn(DEGREES_PER_MILLISECOND * elapsed));

    let isSpinning = false;
    const button = createButton('button', '', () => spin(!isSpinning));
    /** @param {boolean} isOn */
    function spin(isOn) {
      isSpinning = isOn;
      button.textContent = isOn ? 'Stop' : 'Spin';
      animate(isOn);
    }
    const calm = matchMedia('(prefers-reduced-motion: reduce)');
    calm.addEventListener('change', () => calm.matches && spin(false));
    spin(!calm.matches);
    // A slider that moves by itself can't be aimed, and a screen reader would read out every step.
    slider.label.addEventListener('focusin', () => spin(false));
    slider.label.addEventListener('input', () => spin(false));
    onDrag(canvas, (_, change) => turn(180 * change));

    stage.append(canvas);
    knobs.append(slider.label, button);
  },
};
