// Decides where the engine finds each array of a call: where it lies in an arena, copied whole, or
// streamed.
/** @import { Compiled } from '../compile/compile.js' */
/** @import { View } from '../compile/program.js' */
/** @import { Machine } from '../machine/machine.js' */
/** @import { Stream } from '../machine/transfer.js' */
/** @import { ArrayOperand } from '../operands/operand.js' */
/** @import { TypedArray } from '../types.js' */
/** @import { Arrays } from './arrays.js' */
/** @import { Span, Spans } from './overlap.js' */
import { UINT8 } from '../basics/dtypes.js';
import { tagOf } from '../basics/messages.js';
import { countOf, sameShape } from '../basics/shapes.js';
import { lengthOf } from '../basics/typed-arrays.js';
import { HEAP } from '../generated/engine.js';
import { runtime } from '../machine/backends.js';
import { machineWithRoom } from '../machine/create.js';
import { FIRST_COPY, padCopy } from '../machine/machine.js';
import { anchor } from './anchors.js';
import { scalarAddress } from './numbers.js';
import { checkOutputsApart, cross, isClobbered, spanOf } from './overlap.js';
import { temporaryFor } from './temporary.js';

/** Larger arrays are faster streamed, as their pieces stay in the cache. */
const MAX_COPY_BYTES = 64 * 1024;

/** @typedef {{ to: TypedArray, from: TypedArray, index: number, next: Copy | undefined }} Copy */

/**
 * @typedef {object} Placed
 * @property {Compiled} compiled
 * @property {Arrays} arrays
 * @property {Int32Array} numbers
 * @property {boolean} isLasting It may run again, after its arrays have grown.
 * @property {Machine} machine
 * @property {ArrayBuffer} buffer The machine's, which the copies view. It changes if the machine grows.
 * @property {View[]} views The compiled ones, but for the strides of temporaries.
 * @property {number[]} addresses For a streamed array, its byte offset.
 * @property {number[] | undefined} hosts For a streamed array, 1 more than the index of its stream.
 * @property {number[] | undefined} anchors
 * @property {Copy | undefined} copiesIn
 * @property {Copy | undefined} copiesOut
 * @property {readonly Stream[]} streams
 * @property {number | string} planKey Tells its plan from every other in the machine.
 */

/**
 * @typedef {Span & { members: number[] }} Cluster Arrays whose spans cross, and the bytes that they cover.
 *   They are copied or streamed as one, so that they keep their distances, and so that no output's gaps
 *   are written back over another's elements.
 */

/** @type {readonly Stream[]} */
const NO_STREAMS = [];

/** The largest element. A copy keeps its address modulo this, so that each array in it stays aligned. */
const ALIGNMENT = 8;

/** @param {Spans} spans */
export function machineOfLargest(spans) {
  let largest;
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index];
    if (span?.machine && (!largest || span.end - span.start > largest.end - largest.start))
      largest = span;
  }
  return largest?.machine ?? runtime().home;
}

/** @type {(span: Span, index: number) => Cluster} */
function clusterOf({ buffer, machine, start, origin, end }, index) {
  return { buffer, machine, start, origin, end, members: [index] };
}

/**
 * Adds a cluster to the list, in place of those that it crosses and takes in.
 * @type {(clusters: Cluster[], added: Cluster) => void}
 */
function addCluster(clusters, added) {
  for (let at = clusters.length - 1; at >= 0; at--) {
    const other = clusters[at];
    if (!cross(other, added)) continue;
    added.start = Math.min(added.start, other.start);
    added.end = Math.max(added.end, other.end);
    added.members = other.members.concat(added.members);
    clusters.splice(at, 1);
  }
  clusters.push(added);
}

/** @type {(placed: Placed, members: number[], buffer: ArrayBufferLike, isShared: boolean, fill?: () => void) => void} */
function stream(placed, members, buffer, isShared, fill) {
  placed.streams = [...placed.streams, { data: new DataView(buffer), isShared, fill }];
  placed.hosts ??= placed.views.map(() => 0);
  for (const index of members) placed.hosts[index] = placed.streams.length;
}

/** @type {(placed: Placed, index: number, span: Span) => void} */
function streamTemporary(placed, index, span) {
  const { buffer, view, origin, fill } = temporaryFor(placed.views[index], span);
  placed.views = placed.views.map((other, at) => (at === index ? view : other));
  placed.addresses[index] = origin;
  stream(placed, [index], buffer, false, fill);
}

/**
 * Copies a cluster to the room at `free`, and back if it has an output.
 * @type {(placed: Placed, cluster: Cluster, free: number, copiesIn: boolean, copiesOut: boolean) => void}
 */
function copyWhole(placed, { buffer, start, end, members }, free, copiesIn, copiesOut) {
  const { machine, addresses, isLasting } = placed;
  const {
    data,
    type: ownType,
    className,
  } = /** @type {ArrayOperand} */ (placed.arrays[members[0]]);
  // Using the caller's array saves making a view, if it copies bit for bit and won't grow.
  const isOwn =
    members.length === 1 &&
    end - start === lengthOf(data) * ownType.size &&
    className !== 'Float16Array' &&
    !isLasting;
  const type = isOwn ? ownType : UINT8;
  const elements = isOwn ? data : new Uint8Array(buffer, start, end - start);
  const address = members.length === 1 ? free : free + (start % ALIGNMENT);
  if (copiesIn) {
    const to = machine.views[type.code];
    placed.copiesIn = { to, from: elements, index: address >> type.shift, next: placed.copiesIn };
  }
  if (copiesOut) {
    const from = machine.recentView(type, address, (end - start) >> type.shift);
    placed.copiesOut = { to: elements, from, index: 0, next: placed.copiesOut };
  }
  for (const index of members) addresses[index] += address - start;
}

/**
 * Returns where the room for copies now starts.
 * @type {(placed: Placed, cluster: Cluster, free: number, needsCopy: boolean) => number}
 */
function placeCluster(placed, cluster, free, needsCopy) {
  const { buffer, start, end, members } = cluster;
  const bytes = end - start;
  let written = 0;
  let isRead = false;
  for (const index of members) {
    const { type, shape } = placed.views[index];
    if (index < placed.compiled.inputs.length) isRead = true;
    else written += countOf(shape) * type.size;
  }
  // Gaps are copied in, so that copying back leaves them as they were, unless another thread uses them.
  const hasGaps = written > 0 && written < bytes;
  const isShared = hasGaps && tagOf(buffer) === 'SharedArrayBuffer';
  const next = free + padCopy(members.length === 1 ? bytes : bytes + (start % ALIGNMENT));
  if (bytes <= MAX_COPY_BYTES && next <= HEAP && !isShared) {
    copyWhole(placed, cluster, free, isRead || hasGaps, written > 0);
    return next;
  }
  if (needsCopy) streamTemporary(placed, members[0], cluster);
  else stream(placed, members, buffer, isShared);
  return free;
}

/**
 * Extends a plan's key by how its arrays are streamed. Making and hashing a new string would take a
 * microsecond, so the latest is used again.
 * @type {(placed: Placed, hosts: number[], base: number | string) => string}
 */
function streamedKey({ compiled, streams }, hosts, base) {
  const ways = hosts.slice();
  for (const { isShared, fill } of streams) ways.push(fill ? -1 : +isShared);
  if (compiled.streaming?.base !== base || !sameShape(compiled.streaming.ways, ways)) {
    compiled.streaming = { base, ways, key: `${base} ${ways}` };
  }
  return compiled.streaming.key;
}

/**
 * Anchors the arrays, and names the plan by all that it relies on.
 * @param {Placed} placed
 */
function namePlan(placed) {
  const { compiled, views, addresses, hosts, isLasting } = placed;
  const anchoring = anchor(compiled, views, addresses, hosts);
  const base = anchoring?.key ?? compiled.serial;
  const key = hosts ? streamedKey(placed, hosts, base) : base;
  placed.anchors = anchoring?.anchors;
  placed.planKey = isLasting ? `~${key}` : key;
}

/** @type {(compiled: Compiled, arrays: Arrays, numbers: Int32Array, isLasting: boolean) => Placed} */
export function place(compiled, arrays, numbers, isLasting) {
  const { name, inputs, needs } = compiled;
  const spans = arrays.map((array) => array && spanOf(array));
  checkOutputsApart(compiled, spans);
  const machine = needs ? machineWithRoom(name, needs) : machineOfLargest(spans);
  /** @type {Placed} */
  const placed = {
    compiled,
    arrays,
    numbers,
    isLasting,
    machine,
    buffer: machine.buffer,
    views: compiled.views,
    addresses: new Array(arrays.length),
    hosts: undefined,
    anchors: undefined,
    copiesIn: undefined,
    copiesOut: undefined,
    streams: NO_STREAMS,
    planKey: 0,
  };

  /** @type {Cluster[]} */
  const clusters = [];
  let free = FIRST_COPY;
  for (let index = 0; index < spans.length; index++) {
    const span = spans[index];
    if (!span || span.start === span.end) {
      placed.addresses[index] = scalarAddress(index);
      continue;
    }
    placed.addresses[index] = span.origin;
    if (index < inputs.length && isClobbered(compiled, spans, index, span)) {
      free = placeCluster(placed, clusterOf(span, index), free, true);
    } else if (span.machine !== machine) {
      addCluster(clusters, clusterOf(span, index));
    }
  }
  for (const cluster of clusters) free = placeCluster(placed, cluster, free, false);
  namePlan(placed);
  return placed;
}
