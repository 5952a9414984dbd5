import { startAudio } from './audio/panel.js';
import { startImage } from './image/panel.js';
import { find, say } from './page/dom.js';
import { offerGallery } from './page/gallery-door.js';
import { findObstacle, showFeatures } from './page/machine.js';
import { highlight, showSource } from './page/source.js';
import { startRace } from './race/panel.js';
import { startSeries } from './series/panel.js';

const PANELS = {
  image: startImage,
  series: startSeries,
  audio: startAudio,
  race: startRace,
  gallery: offerGallery,
};

/**
 * The page comes with its controls disabled, so that none can be used before it does anything.
 * @type {(panel: HTMLElement, start: (panel: HTMLElement) => void) => void}
 */
function bringToLife(panel, start) {
  const fieldsets = panel.querySelectorAll('fieldset');
  try {
    start(panel);
    for (const fieldset of fieldsets) fieldset.disabled = false;
  } catch (error) {
    say(panel, `This demo could not start (${error}).`, 'bad');
  }
}

for (const code of document.querySelectorAll('code')) {
  if (code.dataset.source) showSource(code);
}

const firstCall = find(document, '#first-call', HTMLElement);
firstCall.replaceChildren(...highlight(String(firstCall.textContent)));

const machine = find(document, '#machine', HTMLElement);
const obstacle = findObstacle();
if (obstacle) say(machine, obstacle, 'bad');
else showFeatures(machine);

for (const [id, start] of Object.entries(PANELS)) {
  const panel = find(document, `#${id}`, HTMLElement);
  if (obstacle) say(panel, 'This needs WebAssembly. The top of the page says what to do.', 'bad');
  else bringToLife(panel, start);
  // Lets the browser paint one panel before the next makes its data.
  await new Promise((resolve) => setTimeout(resolve));
}
