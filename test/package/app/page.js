import * as lw from './by-path.js';
import { hashEveryBackend } from './golden.js';
import { attempt, report } from './report.js';

function inWorker() {
  const worker = new Worker('./worker.js', { type: 'module' });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}

async function inWorklet() {
  const context = new OfflineAudioContext(1, 256, 48000);
  await context.audioWorklet.addModule('./worklet.js');
  const source = new ConstantSourceNode(context, { offset: 0.25 });
  source.connect(new AudioWorkletNode(context, 'ramp')).connect(context.destination);
  source.start();
  return [...(await context.startRendering()).getChannelData(0)];
}

report(async () => ({
  isIsolated: crossOriginIsolated,
  page: hashEveryBackend(lw),
  worker: await attempt(inWorker),
  worklet: await attempt(inWorklet),
}));
