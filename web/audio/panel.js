/** @import { Levels, Player } from './player.js' */
import { find, say, showReadout, sliderReader } from '../page/dom.js';
import { formatCount, formatPercent } from '../page/format.js';
import { openPlayer, setGains } from './player.js';
import { TRACKS } from './song.js';

/** How far a meter may fall between reports, in decibels, so that the eye can follow it. */
const FALL = 2;

/** @param {HTMLElement} panel */
export function startAudio(panel) {
  const button = find(panel, 'button', HTMLButtonElement);
  const meters = panel.querySelectorAll('meter');
  const faders = TRACKS.map((name) => sliderReader(panel, name, formatPercent));
  /** @type {Player | undefined} */
  let player;
  let isOpening = false;
  /** The first report after a pause holds peaks from before it. */
  let isReportStale = false;

  // The browser may suspend and resume the audio by itself, so only the context knows.
  const isPlaying = () => player?.context.state === 'running';

  function applyFaders() {
    const gains = faders.map((read) => read());
    if (player) setGains(player, gains);
  }

  function showState() {
    if (isOpening) button.textContent = 'Starting…';
    else button.textContent = isPlaying() ? 'Pause' : 'Play';
    if (!isPlaying()) {
      for (const meter of meters) meter.value = meter.min;
      isReportStale = true;
    }
    applyFaders();
  }

  /** @param {MessageEvent<Levels>} event */
  function showLevels({ data: { peaks, blocks } }) {
    if (isReportStale) {
      isReportStale = !isPlaying();
      return;
    }
    meters.forEach((meter, index) => {
      meter.value = Math.max(20 * Math.log10(peaks[index]), meter.value - FALL);
    });
    showReadout(panel, 'blocks', formatCount(blocks));
  }

  /** @param {unknown} reason */
  function giveUp(reason) {
    player?.context.close();
    player = undefined;
    showState();
    say(panel, `The mixer failed (${reason}). Press Play to try again.`, 'bad');
  }

  async function open() {
    isOpening = true;
    say(panel, '');
    showState();
    player = await openPlayer().finally(() => (isOpening = false));
    player.context.onstatechange = showState;
    player.mixer.port.onmessage = showLevels;
    player.mixer.onprocessorerror = ({ message }) => giveUp(message);
    showState();
  }

  async function toggle() {
    if (isOpening) return;
    if (!player || player.context.state === 'closed') await open();
    else await (isPlaying() ? player.context.suspend() : player.context.resume());
  }

  button.addEventListener('click', () => toggle().catch(giveUp));
  panel.addEventListener('input', applyFaders);
  applyFaders();
}
