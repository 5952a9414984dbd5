/**
 * @template {Element} Found
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Found} Class
 * @returns {Found}
 */
export function find(parent, selector, Class) {
  const found = parent.querySelector(selector);
  if (!(found instanceof Class)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(panel: HTMLElement, text: string, tone?: 'good' | 'bad') => void} */
export function say(panel, text, tone) {
  const status = find(panel, '.status', HTMLElement);
  status.className = `status ${tone ?? ''}`;
  // A screen reader would read the same words out again.
  if (status.textContent !== text) status.textContent = text;
}

/** @type {(panel: HTMLElement, name: string, text: string) => void} */
export function showReadout(panel, name, text) {
  find(panel, `[data-readout=${name}]`, HTMLElement).textContent = text;
}

/**
 * Returns a function that reads a slider, and brings the caption beside it up to date.
 * @type {(panel: HTMLElement, name: string, caption: (value: number) => string) => () => number}
 */
export function sliderReader(panel, name, caption) {
  const input = find(panel, `[name=${name}]`, HTMLInputElement);
  const output = find(panel, `[name=${name}] + output`, HTMLOutputElement);
  return () => {
    input.ariaValueText = output.value = caption(input.valueAsNumber);
    return input.valueAsNumber;
  };
}

/**
 * Returns a function that asks for `draw` to run, at most once a frame.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let request = 0;
  return () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  };
}
