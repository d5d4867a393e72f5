// Undoes deal of tools/site, which describes the layout and the kinds of step.

const [LITERAL, NUMBER, ADDRESS, NEAR_NUMBER, NEAR_LIST, WORD, NEAR_WORD] = [0, 1, 2, 3, 4, 5, 6];
const MAX_NUMBER = 10;

/** @param {ArrayBuffer} buffer */
export function gather(buffer) {
  const bytes = new Uint8Array(buffer);
  const start = bytes.indexOf(0x0a) + 1;
  /** @type {{size: number, piles: number[], idioms: number[][]}} */
  const { size, piles, idioms } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const gatherer = new Gatherer(bytes, start, piles, size);
  const first = 256 - idioms.length;
  const end = start + (piles[0] ?? 0);
  for (let i = start; i < end; i++) {
    const token = bytes[i] ?? 0;
    if (token < first) gatherer.module[gatherer.size++] = token;
    else gatherer.idiom(idioms[token - first] ?? []);
  }
  return gatherer.module;
}

class Gatherer {
  /**
   * @param {Uint8Array} bytes
   * @param {number} start where the first pile is
   * @param {number[]} piles their sizes
   * @param {number} size of the module
   */
  constructor(bytes, start, piles, size) {
    this.bytes = bytes;
    this.module = new Uint8Array(size);
    this.view = new DataView(this.module.buffer);
    /** How much of the module is written. */
    this.size = 0;
    /** Where each pile has got to. */
    this.tops = new Int32Array(piles.length);
    let top = start;
    for (const [pile, length] of piles.entries()) {
      this.tops[pile] = top;
      top += length;
    }
    // The latest value of each hole, by its first pile.
    this.numbers = new Uint8Array(piles.length * MAX_NUMBER);
    this.words = new Int32Array(piles.length);
  }

  /** @param {number[]} steps */
  idiom(steps) {
    let value = 0;
    for (let i = 0; i < steps.length; i++) {
      const step = steps[i] ?? 0;
      const kind = step >> 8;
      const pile = step & 0xff;
      if (kind === LITERAL) this.module[this.size++] = step;
      else if (kind === NUMBER) value = this.number(pile, pile + 1, false);
      else if (kind === ADDRESS) value = this.number(pile, pile, false);
      else if (kind === NEAR_NUMBER) value = this.number(pile, pile + 1, true);
      else if (kind === NEAR_LIST) for (let left = value; left >= 0; left--) this.number(pile, pile + 1, true);
      else if (kind === WORD || kind === NEAR_WORD) this.word(pile, kind === NEAR_WORD);
      else this.verbatim(pile);
    }
  }

  /**
   * Writes a number, and returns the low 32 bits of its value.
   * @param {number} pile
   * @param {number} later the pile of all but the first byte
   * @param {boolean} near
   */
  number(pile, later, near) {
    let value = 0;
    for (let i = 0; ; i++) {
      let byte = this.take(i ? later : pile);
      if (near) {
        const at = pile * MAX_NUMBER + i;
        byte = (byte & 0x80) | ((byte + (this.numbers[at] ?? 0)) & 0x7f);
        this.numbers[at] = byte;
      }
      this.module[this.size++] = byte;
      if (i < 5) value |= (byte & 0x7f) << (7 * i);
      if (byte < 0x80) return value;
    }
  }

  /**
   * @param {number} pile
   * @param {boolean} near
   */
  word(pile, near) {
    const folded = this.read(pile, pile + 1);
    const value = ((folded >>> 1) ^ -(folded & 1)) + (near ? (this.words[pile] ?? 0) : 0);
    this.words[pile] = value;
    this.view.setInt32(this.size, value, true);
    this.size += 4;
  }

  /** @param {number} pile */
  verbatim(pile) {
    const count = this.read(pile, pile);
    const top = this.tops[pile + 1] ?? 0;
    this.module.set(this.bytes.subarray(top, top + count), this.size);
    this.tops[pile + 1] = top + count;
    this.size += count;
  }

  /**
   * Returns a number of up to 32 bits, without writing it.
   * @param {number} pile
   * @param {number} later
   */
  read(pile, later) {
    let value = 0;
    for (let i = 0; ; i++) {
      const byte = this.take(i ? later : pile);
      value |= (byte & 0x7f) << (7 * i);
      if (byte < 0x80) return value;
    }
  }

  /** @param {number} pile */
  take(pile) {
    const top = this.tops[pile] ?? 0;
    this.tops[pile] = top + 1;
    return this.bytes[top] ?? 0;
  }
}
