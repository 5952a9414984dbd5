import { startAudio } from './audio/panel.js';
import { startImage } from './image/panel.js';
import { find, say } from './page/dom.js';
import { offerGallery } from './page/gallery-door.js';
import { startMachine } from './page/machine.js';
import { showSource } from './page/source.js';
import { startRace } from './race/panel.js';
import { startSeries } from './series/panel.js';

const PANELS = {
  machine: startMachine,
  image: startImage,
  series: startSeries,
  audio: startAudio,
  race: startRace,
  gallery: offerGallery,
};

document.querySelectorAll('code').forEach(showSource);

for (const [id, start] of Object.entries(PANELS)) {
  const panel = find(document, `#${id}`, HTMLElement);
  try {
    start(panel);
  } catch (error) {
    say(panel, String(error), 'bad');
  }
  // Lets the browser paint one panel before the next makes its data.
  await new Promise((resolve) => setTimeout(resolve));
}
