// Which variant an id gets. It must agree with grader/apps/handout/identity.py, which does the grading.

/** @typedef {Record<string, string>} Folds Python's `casefold` of a character, or " " for a space. */

/** The id that Python reads from the line `id = typed`. @type {(typed: string, folds: Folds) => string} */
export function idIn(typed, folds) {
  const spaced = [...` ${typed}`].map((char) => (folds[char] === " " ? " " : char)).join("");
  return spaced.replace(/ #.*/, "").replace(/^ *["'“”‘’]* *| *["'“”‘’]* *$/g, "");
}

/** @type {(id: string, folds: Folds) => string} */
export function folded(id, folds) {
  const text = [...id.normalize("NFKC")].map((char) => folds[char] ?? char).join("");
  return text.split(" ").filter(Boolean).join(" ");
}

/** @type {(stamp: string, question: string, foldedId: string, variants: number) => number} */
export function variantNumber(stamp, question, foldedId, variants) {
  const [high, low] = sha256(new TextEncoder().encode([stamp, question, foldedId].join("\n")));
  return Number(((BigInt(high) << 32n) + BigInt(low)) % BigInt(variants));
}

/** The first 32 bits after the point of a prime's root. @type {(prime: number, degree: bigint) => number} */
function rootBits(prime, degree) {
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= BigInt(prime) << (32n * degree)) root |= bit;
  }
  return Number(BigInt.asUintN(32, root));
}

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
const FIRST_HASH = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUNDS = PRIMES.map((prime) => rootBits(prime, 3n));

/** @type {(word: number, bits: number) => number} */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** FIPS 180-4. The browser's own is withheld from a page that is served over plain HTTP. @param {Uint8Array} bytes */
function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, bytes.length * 8);
  let hash = FIRST_HASH;
  for (let start = 0; start < padded.length; start += 64) {
    const words = Array.from({ length: 16 }, (_, index) => view.getUint32(start + 4 * index));
    for (let t = 16; t < 64; t++) {
      const [x, y] = [words[t - 15], words[t - 2]];
      const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      words.push((words[t - 16] + words[t - 7] + mixed) | 0);
    }
    const after = words.reduce(([a, b, c, d, e, f, g, h], word, t) => {
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[t] + word;
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }, hash);
    hash = hash.map((word, index) => (word + after[index]) >>> 0);
  }
  return hash;
}
