import { createContext, withStops } from '../page/canvas.js';

const WIDTH = 960;
const HEIGHT = 600;
const SKY = ['#23335f', '#5d5590', '#c2788c', '#efb184'];
const RIDGES = [
  ['#a2708f', '#d39a94'],
  ['#745c88', '#ab7c92'],
  ['#4c4a78', '#7d648a'],
  ['#2e3a5e', '#4e4f78'],
  ['#18263d', '#233550'],
];

/**
 * Folded waves, each finer and fainter than the last, make peaks.
 * @type {(x: number, ridge: number) => number}
 */
function elevation(x, ridge) {
  let total = 0;
  for (let octave = 0; octave < 6; octave++) {
    const phase = (x / 210) * 1.93 ** octave + 2.4 * ridge + 1.7 * octave * (ridge + 1);
    total += (0.6 - Math.abs(Math.sin(phase))) / 2.2 ** octave;
  }
  return total;
}

/** Mountains at dusk: smooth gradients that show what the sliders do. */
export function paintLandscape() {
  const context = createContext(WIDTH, HEIGHT);
  context.fillStyle = withStops(context.createLinearGradient(0, 0, 0, 340), SKY);
  context.fillRect(0, 0, WIDTH, HEIGHT);
  const glow = context.createRadialGradient(620, 215, 42, 620, 215, 300);
  glow.addColorStop(0, '#fff3d6');
  glow.addColorStop(0.01, '#ffd09a90');
  glow.addColorStop(1, '#ffb48000');
  context.fillStyle = glow;
  context.fillRect(0, 0, WIDTH, HEIGHT);

  RIDGES.forEach((colours, ridge) => {
    const base = 285 + 60 * ridge;
    const haze = context.createLinearGradient(0, base - 50, 0, base + 110);
    context.fillStyle = withStops(haze, colours);
    context.beginPath();
    context.moveTo(0, HEIGHT);
    for (let x = 0; x <= WIDTH; x += 2) context.lineTo(x, base - 62 * elevation(x, ridge));
    context.lineTo(WIDTH, HEIGHT);
    context.fill();
  });
  return context.getImageData(0, 0, WIDTH, HEIGHT);
}
