// How a module is spelled in JavaScript source. Its commonest bytes are one printable character each, and
// the rest are two. That gzips as well as the bytes do, where base64 costs two fifths more, and it needs no
// `atob`, which an AudioWorklet lacks.
//
// Functions that do the same differ mostly in the numbers of their locals, so those are spelled apart, which
// saves another tenth.

/** @typedef {readonly [code: string, locals: string]} Text The code starts with the module's length and a space. */

const FIRST_CHARACTER = 35;
/** The characters after these start a pair. */
const DIGITS = 90;

/** A family's tables are mostly null, and an import takes time for every character. */
const ZEROS_RANK = 256;
const ZEROS = 64;

/** @param {number} rank */
function spellRank(rank) {
  const last = String.fromCharCode(FIRST_CHARACTER + (rank % DIGITS));
  const page = Math.floor(rank / DIGITS);
  return page ? String.fromCharCode(FIRST_CHARACTER + DIGITS + page - 1) + last : last;
}

/**
 * Whether the byte is local.get, local.set or local.tee. One that only looks so does no harm.
 * @param {number} byte
 */
export const namesLocal = (byte) => byte >= 0x20 && byte <= 0x22;

/**
 * `byRank` lists the 256 bytes, commonest first. A local's number is its own rank.
 * @type {(bytes: Uint8Array, byRank: readonly number[]) => Text}
 */
export function spell(bytes, byRank) {
  const spellings = byRank.map((_, byte) => spellRank(byRank.indexOf(byte)));
  let locals = '';
  let rest = '';
  for (let at = 0; at < bytes.length;) {
    const ahead = bytes.subarray(at, at + ZEROS);
    const isRun = ahead.length === ZEROS && ahead.every((byte) => byte === 0);
    rest += isRun ? spellRank(ZEROS_RANK) : spellings[ahead[0]];
    at += isRun ? ZEROS : 1;
    if (namesLocal(ahead[0])) locals += spellRank(bytes[at++] ?? 0);
  }
  return [`${bytes.length} ${rest}`, locals];
}

/** @type {(page: number, lastCharacter: number) => number} */
const rankOfPair = (page, lastCharacter) =>
  (page - DIGITS + 1) * DIGITS + lastCharacter - FIRST_CHARACTER;

/** @type {(text: Text, byRank: readonly number[]) => Uint8Array<ArrayBuffer>} */
export function bytesOf([code, locals], byRank) {
  const length = parseInt(code);
  const bytes = new Uint8Array(length);
  for (let index = 0, at = code.indexOf(' ') + 1, localAt = 0; index < length;) {
    let rank = code.charCodeAt(at++) - FIRST_CHARACTER;
    if (rank >= DIGITS) rank = rankOfPair(rank, code.charCodeAt(at++));
    // With no branch here, the first run of zeros doesn't throw away the optimised loop.
    const isRun = rank >> 8;
    const byte = (bytes[index] = byRank[rank & 255] & (isRun - 1));
    index += 1 + isRun * (ZEROS - 1);
    if (!namesLocal(byte)) continue;
    rank = locals.charCodeAt(localAt++) - FIRST_CHARACTER;
    bytes[index++] = rank < DIGITS ? rank : rankOfPair(rank, locals.charCodeAt(localAt++));
  }
  return bytes;
}
