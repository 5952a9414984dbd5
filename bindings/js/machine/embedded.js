// How a module is spelled in JavaScript source. After its length and a space, its commonest bytes are
// one printable character each, and the rest are two. That gzips as well as the bytes do, where base64
// costs two fifths more, and it needs no `atob`, which an AudioWorklet lacks.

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
 * `byRank` lists the 256 bytes, commonest first.
 * @type {(bytes: Uint8Array, byRank: readonly number[]) => string}
 */
export function spell(bytes, byRank) {
  const spellings = byRank.map((_, byte) => spellRank(byRank.indexOf(byte)));
  let text = `${bytes.length} `;
  for (let at = 0; at < bytes.length;) {
    const ahead = bytes.subarray(at, at + ZEROS);
    const isRun = ahead.length === ZEROS && ahead.every((byte) => byte === 0);
    text += isRun ? spellRank(ZEROS_RANK) : spellings[bytes[at]];
    at += isRun ? ZEROS : 1;
  }
  return text;
}

/** @type {(text: string, byRank: readonly number[]) => Uint8Array<ArrayBuffer>} */
export function bytesOf(text, byRank) {
  const length = parseInt(text);
  const bytes = new Uint8Array(length);
  for (let index = 0, at = text.indexOf(' ') + 1; index < length;) {
    let rank = text.charCodeAt(at++) - FIRST_CHARACTER;
    if (rank >= DIGITS)
      rank = (rank - DIGITS + 1) * DIGITS + text.charCodeAt(at++) - FIRST_CHARACTER;
    // With no branch here, the first run of zeros doesn't throw away the optimised loop.
    const isRun = rank >> 8;
    bytes[index] = byRank[rank & 255] & (isRun - 1);
    index += 1 + isRun * (ZEROS - 1);
  }
  return bytes;
}
