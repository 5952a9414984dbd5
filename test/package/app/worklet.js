import * as lw from './by-path.js';

/** Multiplies each sample by its index in the block. */
class Ramp extends AudioWorkletProcessor {
  block = lw.arena(1024).alloc('float32', 128);
  ramp = Float32Array.from(this.block, (_, index) => index);
  apply = lw.fuse((a, b) => lw.mul(a, b)).prepare(this.block, this.ramp, { out: this.block });

  process([[input]], [[output]]) {
    this.block.set(input);
    output.set(this.apply());
    return true;
  }
}

registerProcessor('ramp', Ramp);
