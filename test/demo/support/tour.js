// Runs in the page, before its own scripts, in a browser that Playwright can't drive. It uses each
// panel in turn, and posts back which of them worked and the first error, if there is one.
const worked = [];

const report = (error) => fetch('/', { method: 'POST', body: JSON.stringify({ worked, error }) });
addEventListener('error', ({ message }) => report(message));
addEventListener('unhandledrejection', ({ reason }) => report(String(reason)));

/** Resolves to the first element that matches and has the text. Rejects if the page complains. */
async function shown(selector, text = /./) {
  for (;;) {
    const complaint = document.querySelector('.status.bad');
    if (complaint) throw new Error(complaint.textContent);
    const found = [...document.querySelectorAll(selector)].find((part) =>
      text.test(part.textContent),
    );
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

const press = async (panel) => (await shown(`${panel} button:enabled`)).click();

const STOPS = {
  image: () => shown('#image .figures', /faster|slower|the same/),
  series: () => shown('#series dd', /10,000,000/),
  // Without a real click or a sound card the worklet loads, but may not play.
  async audio() {
    await press('#audio');
    await shown('#audio button', /Play|Pause/);
  },
  async race() {
    await press('#race');
    await shown('#race .good');
  },
  async gallery() {
    await press('#gallery');
    await shown('#gallery .card');
    for (const { id } of document.querySelectorAll('#gallery .card')) await shown(`#${id} .good`);
  },
};

async function tour() {
  for (const [panel, visit] of Object.entries(STOPS)) {
    await visit();
    await shown(`#${panel} code`, /lw\./);
    worked.push(panel);
  }
  report();
}

tour();
