import { find, say } from './dom.js';

/**
 * Loads the gallery when the visitor presses its button or follows a link to it.
 * @param {HTMLElement} panel
 */
export function offerGallery(panel) {
  const door = find(panel, '.door', HTMLElement);
  const button = find(door, 'button', HTMLButtonElement);
  /** @type {'closed' | 'opened' | 'failed'} */
  let state = 'closed';

  async function open() {
    if (state !== 'closed') return;
    state = 'opened';
    say(door, 'Loading…');
    try {
      const { startGallery } = await import('../gallery/panel.js');
      await startGallery(panel);
      if (door.contains(document.activeElement)) panel.focus({ preventScroll: true });
      door.remove();
    } catch (error) {
      state = 'failed';
      button.textContent = 'Reload and try again';
      say(door, `The gallery could not be loaded (${error}).`, 'bad');
    }
  }

  // A browser may remember that a module failed for as long as the page lasts.
  function reload() {
    location.hash = panel.id;
    location.reload();
  }

  function openIfLinked() {
    if (location.hash === `#${panel.id}`) open();
  }

  button.addEventListener('click', () => (state === 'failed' ? reload() : open()));
  addEventListener('hashchange', openIfLinked);
  openIfLinked();
}
