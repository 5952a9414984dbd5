// The ways to choose a picture: the file button, a drop, and the sample.
import { find, say } from '../page/dom.js';
import { paintLandscape } from './landscape.js';
import { decode, pixelsOf } from './picture.js';

/** @type {(panel: HTMLElement, open: (file?: File) => void) => void} */
function acceptFiles(panel, open) {
  const chooser = find(panel, '[type=file]', HTMLInputElement);
  chooser.addEventListener('change', () => {
    if (chooser.files?.length) open(chooser.files[0]);
    chooser.value = '';
  });
  panel.addEventListener('dragover', (event) => {
    event.preventDefault();
    panel.classList.add('dropping');
  });
  panel.addEventListener('dragleave', () => panel.classList.remove('dropping'));
  panel.addEventListener('drop', (event) => {
    event.preventDefault();
    panel.classList.remove('dropping');
    open(event.dataTransfer?.files[0]);
  });
}

/**
 * Calls `show` with each picture that the visitor chooses, unless they have since chosen another.
 * @type {(panel: HTMLElement, show: (pixels: ImageData) => void) => void}
 */
export function offerPictures(panel, show) {
  let choices = 0;

  /** @param {string} message */
  function refuse(message) {
    say(panel, message, 'bad');
    find(panel, '.status', HTMLElement).scrollIntoView({ block: 'nearest' });
  }

  acceptFiles(panel, async (file) => {
    const choice = ++choices;
    if (!file) return refuse('That is not a file. Save the picture first, then drop it here.');
    say(panel, `Opening ${file.name}…`);
    try {
      const picture = await decode(file);
      if (choice !== choices) return;
      const pixels = pixelsOf(picture);
      show(pixels);
      say(panel, `${file.name}, at ${pixels.width} × ${pixels.height}`);
    } catch {
      if (choice !== choices) return;
      refuse(`“${file.name}” is not a picture that this browser can read. Try a JPEG, PNG or SVG.`);
    }
  });

  find(panel, '[name=sample]', HTMLButtonElement).addEventListener('click', () => {
    choices++;
    show(paintLandscape());
  });
}
