// How a module is spelled in JavaScript source. Its commonest bytes are one printable character each,
// and the rest are two. That gzips as well as the bytes do, where base64 costs two fifths more, and it
// needs no `atob`, which an AudioWorklet lacks.

const FIRST_CHARACTER = 35;
/** The characters after these start a pair. */
const DIGITS = 90;

/**
 * The characters for the byte that is this common.
 * @param {number} rank
 */
export function spell(rank) {
  const last = String.fromCharCode(FIRST_CHARACTER + (rank % DIGITS));
  const page = Math.floor(rank / DIGITS);
  return page ? String.fromCharCode(FIRST_CHARACTER + DIGITS + page - 1) + last : last;
}

/** @type {(text: string, byRank: readonly number[]) => Uint8Array<ArrayBuffer>} */
export function bytesOf(text, byRank) {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; length++) {
    let rank = text.charCodeAt(at++) - FIRST_CHARACTER;
    if (rank >= DIGITS)
      rank = (rank - DIGITS + 1) * DIGITS + text.charCodeAt(at++) - FIRST_CHARACTER;
    bytes[length] = byRank[rank];
  }
  return bytes.subarray(0, length);
}
