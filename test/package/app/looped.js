// Makes a call in the way that has the library emit a loop for it: fused, prepared and strided.

const NOT_FUSED =
  `topk quantize concat stack take nonzero compress bincount histogram cumsum sort argsort
  median quantile matmul convolve resize fft ifft rfft irfft`.split(/\s+/);

/** The same values, with a gap after each. */
function spaced({ data, shape, ...rest }) {
  const wider = new data.constructor(2 * data.length);
  data.forEach((value, index) => (wider[2 * index] = value));
  const stride = shape.length === 1 ? [2] : [2 * shape[1], 2];
  return { ...rest, data: wider, shape, stride };
}

export function callInLoop(lw, name, args) {
  const model = lw[name](...args);
  if (NOT_FUSED.includes(name)) return model;
  const operands = args.filter((arg) => arg.data);
  const fused = lw.fuse((...values) => lw[name](...values, ...args.slice(operands.length)));
  const out = model.data && { ...model, data: new model.data.constructor(model.data.length) };
  return fused.prepare(...operands.map(spaced), { out })();
}

/** The library hides a failure to compile a loop, so a test must see for itself that some ran. */
export function countingLoops(body) {
  const { Instance } = WebAssembly;
  let loopCount = 0;
  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, args) {
      const instance = new Instance(...args);
      if (instance.exports.loop) loopCount++;
      return instance;
    },
  });
  try {
    return { looped: body(), loopCount };
  } finally {
    WebAssembly.Instance = Instance;
  }
}
