/** @import { Job } from '../job.js' */
import { element } from '../../page/dom.js';
import { formatCount } from '../../page/format.js';
import { randomFrom } from '../data/random.js';
import { createSlider } from '../pictures/parts.js';

const TRIPS = 1_000_000;
const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const HOURS = 24 * DAYS.length;
const LONGEST_KM = 16;
const SPAN_KM = 2;
const FIRST_KM = 4;

/**
 * A jam is worst at one hour of the week, and eases over a few hours on each side.
 * @typedef {[day: number, hour: number, hours: number, delay: number]} Jam
 */

/** @type {Jam[]} */
const TOWN_JAMS = [
  ...[0, 1, 2, 3, 4].flatMap(
    (day) =>
      /** @type {Jam[]} */ ([
        [day, 8, 1.5, 1 - 0.06 * day],
        [day, 13, 4, 0.3],
        [day, 17.5, 1.8, 0.7 + 0.06 * day],
      ]),
  ),
  [4, 23, 2, 0.5],
  [5, 13, 3.5, 0.6],
  [5, 23, 2, 0.6],
  [6, 14, 4, 0.3],
];

/** @type {Jam[]} */
const MOTORWAY_JAMS = [
  [0, 7, 1.5, 0.6],
  [4, 16, 3, 1.1],
  [5, 10, 2, 0.6],
  [6, 18, 2.5, 1.2],
];

/**
 * By how much the jams lengthen a trip, at each hour of the week.
 * @param {Jam[]} jams
 */
const delaysOf = (jams) =>
  Array.from({ length: HOURS }, (_, now) =>
    jams.reduce(
      (sum, [day, hour, hours, delay]) =>
        sum + delay * Math.exp(-(((now - 24 * day - hour) / hours) ** 2)),
      0,
    ),
  );

/** The longer a trip is, the more of it is on the motorway. */
function makeTrips() {
  const { between } = randomFrom(6);
  const [town, motorway] = [TOWN_JAMS, MOTORWAY_JAMS].map(delaysOf);
  const hour = new Uint8Array(TRIPS);
  const metres = new Uint16Array(TRIPS);
  const minutes = new Float32Array(TRIPS);
  for (let row = 0; row < TRIPS; row++) {
    const km = between(0, LONGEST_KM);
    hour[row] = between(0, HOURS);
    metres[row] = 1000 * km;
    const share = (km / LONGEST_KM) ** 2;
    const delay = (1 - share) * town[hour[row]] + share * motorway[hour[row]];
    minutes[row] = (2 + 1.6 * km) * (1 + delay) * between(0.6, 1.4);
  }
  return [hour, metres, minutes];
}

/** @param {number} hour */
const clock = (hour) => `${hour}:00`;

/** A grid of the week's hours, and a function that shades it from its least value to its greatest. */
function createHeatMap() {
  const cells = Array.from({ length: HOURS }, () => element('i', ''));
  const grid = element(
    'div',
    'week',
    ...DAYS.flatMap((name, day) => [
      element('span', 'day', name),
      ...cells.slice(24 * day, 24 * day + 24),
    ]),
    element('span', ''),
    ...[0, 6, 12, 18].map((hour) => element('span', 'hour', clock(hour))),
  );
  grid.role = 'img';
  const legend = element('p', 'legend');

  /** @param {Float64Array} means */
  function shade(means) {
    const [least, most] = [Math.min(...means), Math.max(...means)];
    cells.forEach((cell, at) => {
      cell.style.setProperty('--heat', `${(100 * (means[at] - least)) / (most - least)}%`);
      cell.title = `${DAYS[Math.floor(at / 24)]} ${clock(at % 24)}, ${means[at].toFixed(1)} minutes`;
    });
    grid.ariaLabel = `The mean time of a trip at each hour of the week. The slowest is ${cells[means.indexOf(most)].title}.`;
    legend.replaceChildren(`${least.toFixed(1)} min`, element('i', ''), `${most.toFixed(1)} min`);
  }

  return { grid, legend, shade };
}

const output = () => new Float64Array(HOURS);

/** @type {Job} */
export default {
  field: 'Analytics',
  title: 'Query a table',
  summary:
    'How long does a taxi take at each hour of the week? A filter, a grouping and a mean, over a million synthetic trips.',
  work: `One query of ${formatCount(TRIPS)} rows, of which an eighth match`,
  file: 'table-query.js',
  name: 'meanMinutes',
  inputs: makeTrips,
  output,
  tolerance: 1e-9,

  bind: (meanMinutes, hour, metres, minutes, means) => () =>
    meanMinutes({ hour, metres, minutes }, 1000 * FIRST_KM, 1000 * (FIRST_KM + SPAN_KM), means),

  show({ stage, knobs }, meanMinutes, hour, metres, minutes) {
    const { grid, legend, shade } = createHeatMap();
    const query = element('p', 'query');
    const means = output();
    const slider = createSlider(
      'Distance',
      { max: LONGEST_KM - SPAN_KM, value: FIRST_KM },
      (km) => {
        const [low, high] = [1000 * km, 1000 * (km + SPAN_KM)];
        meanMinutes({ hour, metres, minutes }, low, high, means);
        shade(means);
        query.textContent = `SELECT hour, AVG(minutes) FROM trips\nWHERE metres >= ${low} AND metres < ${high}\nGROUP BY hour`;
        return `${km} to ${km + SPAN_KM} km`;
      },
    );
    stage.append(element('div', 'trips', query, grid, legend));
    knobs.append(slider.label);
  },
};
