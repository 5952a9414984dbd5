import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lw from 'lanewise';
import ndarray from 'ndarray';
import { Tensor } from 'onnxruntime-common';

const counting = () => ndarray(Float32Array.of(1, 2, 3, 4, 5, 6), [2, 3]);

test("scijs's transposed, reversed and picked views are read as they are", () => {
  assert.deepEqual([...lw.add(counting().transpose(1, 0), 0).data], [1, 4, 2, 5, 3, 6]);
  assert.deepEqual([...lw.neg(counting().step(-1, 2)).data], [-4, -6, -1, -3]);
  assert.equal(lw.sum(counting().pick(null, 1)), 7);
  assert.equal(lw.max(counting().pick(1, 2)), 6);
});

test('a scijs view takes a result in place', () => {
  const whole = counting();
  const corner = whole.lo(1, 1);
  assert.equal(lw.mul(corner, 10, { out: corner }), corner);
  assert.deepEqual([...whole.data], [1, 2, 3, 4, 50, 60]);
});

test("scijs's own names for dtypes are understood", () => {
  assert.equal(lw.sum(ndarray(Uint8ClampedArray.of(200, 100))), 300);
  assert.equal(lw.sum(ndarray(Buffer.of(200, 100))), 300);
  assert.equal(lw.sum(ndarray(BigInt64Array.of(-1n, 3n))), 2n);
  assert.equal(lw.sum(ndarray(BigUint64Array.of(1n, 3n))), 4n);
});

test('an ONNX Runtime tensor is an operand, and a result makes one', () => {
  const logits = new Tensor('float32', [1, 9, 3, 7, 5, 6], [2, 3]);
  const { dtype, data, shape } = lw.argmax(logits, { axis: 1 });
  const labels = new Tensor(dtype, data, shape);
  assert.deepEqual([labels.type, labels.dims, [...labels.data]], ['int32', [2], [1, 0]]);
});

test('an ONNX Runtime tensor takes a result', () => {
  const out = new Tensor('int64', new BigInt64Array(2), [2]);
  assert.equal(lw.argmin(counting().step(1, -1), { axis: 1, out }), out);
  assert.deepEqual([...out.data], [2n, 2n]);
});

test("ONNX Runtime's float16 is read as float16", () => {
  assert.equal(lw.sum(new Tensor('float16', Uint16Array.of(0x3c00, 0x4100), [2])), 3.5);
});

test('a tensor of strings is refused, and one of booleans is uint8', () => {
  assert.throws(() => lw.sum(new Tensor('string', ['1'], [1])), TypeError);
  assert.equal(lw.sum(new Tensor('bool', [true, false, true], [3])), 2);
});
