/**
 * Tells `listener` whether an element is in view: at first, and whenever that changes.
 * @type {(target: Element, listener: (isInView: boolean) => void) => void}
 */
export function watchView(target, listener) {
  const observer = new IntersectionObserver((entries) => {
    listener(entries[entries.length - 1].isIntersecting);
  });
  observer.observe(target);
}

/**
 * Returns a switch. While it is on and `target` is in view, `step` runs on every frame, and gets
 * the milliseconds since the last.
 * @type {(target: Element, step: (elapsed: number) => void) => (isOn: boolean) => void}
 */
export function animation(target, step) {
  const state = { isOn: false, isInView: false };
  let request = 0;

  /** @param {number} [last] */
  function schedule(last) {
    cancelAnimationFrame(request);
    if (!state.isOn || !state.isInView) return;
    request = requestAnimationFrame((now) => {
      schedule(now);
      step(now - (last ?? now));
    });
  }

  watchView(target, (isInView) => {
    state.isInView = isInView;
    schedule();
  });
  return (isOn) => {
    state.isOn = isOn;
    schedule();
  };
}
