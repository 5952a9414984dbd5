// Reads the structs of lanewise.h from a module's memory. test/c/structs_test.c pins these offsets.
import { DTYPES, TYPES } from '../reference/numbers.js';
import { countOf, range, rowMajor } from './tensors.js';

const TENSOR_SIZE = 152;
const STEP_SIZE = 40;

export class Structs {
  /** The memory may grow, so its buffer is asked for each time. */
  constructor(getBuffer) {
    this.getBuffer = getBuffer;
  }

  get view() {
    return new DataView(this.getBuffer());
  }

  int = (address) => this.view.getInt32(address, true);
  real = (address) => this.view.getFloat64(address, true);
  flag = (address) => this.view.getUint8(address) !== 0;
  dtype = (address) => DTYPES[this.int(address) - 1];
  setInt = (address, value) => this.view.setInt32(address, value, true);

  text(address) {
    const bytes = Buffer.from(this.getBuffer());
    return bytes.toString('latin1', address, bytes.indexOf(0, address));
  }

  /** A view of the same elements, or undefined for a null pointer. */
  tensor(address) {
    if (!address) return undefined;
    const dtype = this.dtype(address + 4);
    const axes = range(this.int(address + 8));
    const shape = axes.map((axis) => this.int(address + 16 + 8 * axis));
    const stride = axes.map((axis) => this.int(address + 80 + 8 * axis));
    const scale = this.view.getFloat32(address + 144, true);

    const reaches = countOf(shape) ? axes.map((axis) => (shape[axis] - 1) * stride[axis]) : [];
    const offset = reaches.reduce((below, reach) => below + Math.max(-reach, 0), 0);
    const span = reaches.reduce((sum, reach) => sum + Math.abs(reach), Math.sign(countOf(shape)));
    const Class = TYPES[dtype].Array;
    const first = this.int(address) - offset * Class.BYTES_PER_ELEMENT;
    const data = new Class(this.getBuffer(), first, span);
    const quantization = scale && { scale, zeroPoint: this.int(address + 148) };
    // Without strides, a call may take the package's short cuts.
    const layout = String(stride) !== String(rowMajor(shape)) && { stride, offset };
    return { data, dtype, shape, ...layout, ...quantization };
  }

  tensors = (address, count) => range(count).map((at) => this.tensor(address + at * TENSOR_SIZE));

  options(address) {
    const bounds = [this.real(address + 8), this.real(address + 16)];
    return {
      activation: [undefined, 'relu', 'relu6', bounds][this.int(address)],
      skipNaN: this.flag(address + 4),
      largest: !this.flag(address + 5),
      ddof: this.real(address + 24),
      descending: this.flag(address + 40),
      clamp: this.flag(address + 41),
      antialias: this.flag(address + 42),
    };
  }

  step(address) {
    return {
      op: this.int(address),
      operands: range(3).map((at) => this.int(address + 4 + 4 * at)),
      axes: this.int(address + 20),
      skipNaN: this.flag(address + 24),
      dtype: this.dtype(address + 28),
      ddof: this.view.getFloat32(address + 32, true),
    };
  }

  program(address) {
    const [inputCount, steps, stepCount, results, resultCount] = range(5).map((at) =>
      this.int(address + 4 * at),
    );
    return {
      inputCount,
      steps: range(stepCount).map((at) => this.step(steps + at * STEP_SIZE)),
      results: range(resultCount).map((at) => this.int(results + 4 * at)),
    };
  }
}
