// Random places for a call's tensors.
import { relocate } from '../support/homes.js';
import { copyElements, countOf, indicesOf } from '../support/tensors.js';

const PLAIN_AXIS = { order: 0, step: 1, gap: 0 };

const isLike = (a, b) =>
  a.data.constructor === b.data.constructor && String(a.shape) === String(b.shape);

function drawPlace({ below, oneIn }, axes) {
  return { home: oneIn(3) ? 'ordinary' : 'arena', layout: { lead: below(5), axes } };
}

function scattered(dice, tensor) {
  const { oneIn, pick } = dice;
  const drawAxis = () => ({
    order: pick([0, 0, 0, 1]),
    step: pick([1, 1, -1, 2, 3, 4, -2, -3, 5, 19]),
    gap: pick([0, 0, 1, 40]),
  });
  const axes = tensor.shape.map(oneIn(3) ? () => PLAIN_AXIS : drawAxis);
  return relocate(tensor, drawPlace(dice, axes));
}

/** As channels of one array, in any order, and perhaps with one to spare. */
function interleaved(dice, tensors) {
  const [{ data, shape }] = tensors;
  const width = tensors.length + dice.below(2);
  const wide = [...shape, width];
  const blank = { data: new data.constructor(countOf(wide)), shape: wide };
  const records = relocate(blank, drawPlace(dice, Array(wide.length).fill(PLAIN_AXIS)));
  const first = dice.oneIn(2) ? 0 : dice.below(width);
  return tensors.map((tensor, at) => {
    const offset = records.offset + ((first + at) % width);
    const channel = { ...tensor, data: records.data, stride: records.stride.slice(0, -1), offset };
    copyElements(channel.data, indicesOf(channel), tensor.data);
    return channel;
  });
}

function placeAll(dice, tensors) {
  const placed = new Map();
  for (const tensor of tensors) {
    if (placed.has(tensor)) continue;
    const alike = tensors.filter((other) => !placed.has(other) && isLike(other, tensor));
    const group = alike.slice(0, alike.length > 1 && dice.oneIn(2) ? 2 + dice.below(4) : 1);
    const moved = group.length > 1 ? interleaved(dice, group) : [scattered(dice, tensor)];
    group.forEach((member, at) => placed.set(member, moved[at]));
  }
  return tensors.map((tensor) => placed.get(tensor));
}

/** The same tensors with other strides and homes. One output may lie on an operand. */
export function drawLayouts(dice, operands, outs) {
  const placed = { operands: placeAll(dice, operands), outs: placeAll(dice, outs) };
  const at = dice.below(outs.length);
  const victim = placed.operands.find((operand) => isLike(operand, outs[at]));
  if (victim && dice.oneIn(3)) {
    const { data, stride, offset } = victim;
    placed.outs[at] = { ...outs[at], data, stride, offset };
  }
  return placed;
}
