// TypeScript's DOM library lacks the globals of an AudioWorklet.
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

declare function registerProcessor(
  name: string,
  Processor: new (options: never) => AudioWorkletProcessor,
): void;
