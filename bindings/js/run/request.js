// Describes a call to the engine, in the form that bindings/wasm/exports.c reads.
/** @import { Placed } from './place.js' */
import { FLOAT64 } from '../basics/dtypes.js';
import { DESCRIPTION } from '../machine/machine.js';
import { countOf } from '../basics/shapes.js';

/** @type {{ shape: number[], stride: number[], scale: number, zeroPoint: number }} */
const SCALAR_LAYOUT = { shape: [], stride: [], scale: 0, zeroPoint: 0 };

/** @param {Placed} placed */
export function writeDescription({ compiled, arrays, streamed, machine }) {
  const { inputs, results, program } = compiled;
  const numbers = machine.views[FLOAT64.code - 1];
  let at = DESCRIPTION / FLOAT64.size;
  numbers[at++] = arrays.length;
  for (let index = 0; index < arrays.length; index++) {
    const result = index < inputs.length ? undefined : results[index - inputs.length];
    const { shape, stride, scale, zeroPoint } = result ?? arrays[index] ?? SCALAR_LAYOUT;
    const sharedHost = streamed.indexOf(~index) + 1;
    numbers[at++] = sharedHost || streamed.indexOf(index) + 1;
    numbers[at++] = sharedHost;
    numbers[at++] = (result ?? inputs[index]).type.code;
    numbers[at++] = scale;
    numbers[at++] = zeroPoint;
    numbers[at++] = shape.length;
    const isEmpty = countOf(shape) === 0;
    for (let axis = 0; axis < shape.length; axis++) {
      numbers[at++] = shape[axis];
      numbers[at++] = shape[axis] > 1 && !isEmpty ? stride[axis] : 0;
    }
  }
  for (const number of program) numbers[at++] = number;
}
