// Puts a tensor's elements in another kind of memory and another layout.
import assert from 'node:assert/strict';
import * as lw from 'lanewise';
import { bytesOf, copyElements, countOf, indicesOf, range } from './tensors.js';

const arenas = [lw.arena(256 << 20), lw.arena(256 << 20)];

const MAKERS = {
  ordinary: (Class, length) => new Class(length),
  subarray: (Class, length) => new Class(length + 3).subarray(3),
  arena: (Class, length) => arenas[0].from(new Class(length)),
  otherArena: (Class, length) => arenas[1].from(new Class(length)),
  arenaSubarray: (Class, length) => arenas[0].from(new Class(length + 1)).subarray(1),
  shared: (Class, length) => new Class(new SharedArrayBuffer(length * Class.BYTES_PER_ELEMENT)),
  resizable(Class, length) {
    const bytes = length * Class.BYTES_PER_ELEMENT;
    return new Class(new ArrayBuffer(bytes, { maxByteLength: bytes + 64 }));
  },
};

export const HOMES = Object.keys(MAKERS);

export const allocate = (home, Class, length) => MAKERS[home](Class, length);

export const resetArenas = () => arenas.forEach((arena) => arena.reset());

const MAX_EXTENT = 1 << 20;

/**
 * A view in which no two elements meet, and the length of the data that it needs. Each entry of
 * `axes` gives one axis a place in memory order, a step and a gap after it.
 */
export function layOut(shape, { axes, lead }) {
  const order = range(shape.length).sort((a, b) => axes[a].order - axes[b].order || b - a);
  const stride = shape.map(() => 0);
  let offset = lead;
  let extent = 1;
  for (const axis of order) {
    const { step, gap } = axes[axis];
    const remaining = countOf(order.slice(order.indexOf(axis)).map((later) => shape[later] || 1));
    const isRoomy = extent * remaining * (Math.abs(step) + gap) < MAX_EXTENT;
    stride[axis] = extent * (isRoomy ? step : Math.sign(step));
    if (step < 0) offset -= stride[axis] * Math.max(shape[axis] - 1, 0);
    extent = Math.abs(stride[axis]) * Math.max(shape[axis], 1) + (isRoomy ? gap : 0);
  }
  return { view: { shape, stride, offset }, length: lead + extent };
}

/** The same elements, with a pattern in the gaps between them. */
export function relocate(tensor, { home, layout }) {
  const { view, length = tensor.data.length } = layout ? layOut(tensor.shape, layout) : {};
  const data = allocate(home, tensor.data.constructor, length);
  bytesOf(data).fill(0x35);
  const moved = { ...tensor, ...view, data };
  copyElements(data, indicesOf(moved), tensor.data);
  return moved;
}

/**
 * Returns a check that nothing in the tensors' data has changed since, but for the elements of `outs`.
 */
export function watch(tensors, outs = []) {
  const arrays = [...new Set([...tensors, ...outs].map(({ data }) => data))];
  const copies = arrays.map((data) => data.slice());
  return () => {
    arrays.forEach((data, position) => {
      const copy = copies[position];
      for (const indices of outs.filter((out) => out.data === data).map(indicesOf)) {
        copyElements(copy, indices, data, indices);
      }
      assert.ok(
        bytesOf(copy).equals(bytesOf(data)),
        `array ${position} was changed outside out, on ${lw.backend()}`,
      );
    });
  };
}
