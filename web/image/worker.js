import * as lw from '../lanewise.js';
import { bestTimes } from '../page/timing.js';
import { frameOf } from './frame.js';
import { grade, gradePlainly } from './grade.js';

/** Few, since the plain loop takes a good part of a second over a large picture. */
const ROUNDS = 3;

addEventListener('message', ({ data: { pixels, settings, backend } }) => {
  lw.setBackend(backend);
  const frame = frameOf(pixels);
  const { source, falloff, graded } = frame;
  const contenders = [
    () => gradePlainly(source.data, falloff.data, settings, graded.data),
    () => grade(frame, settings),
  ];
  const [plain, lanewise] = bestTimes(contenders, ROUNDS);
  postMessage({ plain, lanewise });
});
