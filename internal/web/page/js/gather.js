// Undoes deal of tools/site, which describes the layout and the kinds of step.

const [LITERAL, NUMBER, ADDRESS, NEAR_NUMBER, NEAR_LIST, WORD, NEAR_WORD] = [0, 1, 2, 3, 4, 5, 6];
const MAX_NUMBER = 10;
const MAX_PILES = 256;

/**
 * Puts each stretch together as soon as it has come.
 * @param {ReadableStream<Uint8Array>} stream
 */
export async function gather(stream) {
  const input = new Input(stream);
  /** @type {{size: number, idioms: number[][]}} */
  const { size, idioms } = await input.line();
  const gatherer = new Gatherer(size, idioms);
  while (await input.hasMore()) {
    /** @type {{at: number, piles: number[]}} */
    const { at, piles } = await input.line();
    gatherer.stretch(at, piles, await input.bytes(piles.reduce((sum, pile) => sum + pile)));
  }
  return gatherer.module;
}

class Input {
  #reader;
  /** @type {Uint8Array} */
  #rest = new Uint8Array();

  /** @param {ReadableStream<Uint8Array>} stream */
  constructor(stream) {
    this.#reader = stream.getReader();
  }

  async hasMore() {
    while (this.#rest.length === 0) {
      const { value } = await this.#reader.read();
      if (!value) return false;
      this.#rest = value;
    }
    return true;
  }

  /** @param {number} count */
  async bytes(count) {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      if (!(await this.hasMore())) throw new Error("the file ends too soon");
      const piece = this.#rest.subarray(0, count - filled);
      bytes.set(piece, filled);
      filled += piece.length;
      this.#rest = this.#rest.subarray(piece.length);
    }
    return bytes;
  }

  /** Reads a line of JSON, which is all ASCII. */
  async line() {
    let text = "";
    while (!text.endsWith("\n")) {
      const count = this.#rest.indexOf(0x0a) + 1 || this.#rest.length || 1;
      text += new TextDecoder().decode(await this.bytes(count));
    }
    return JSON.parse(text);
  }
}

class Gatherer {
  /**
   * @param {number} size of the module
   * @param {number[][]} idioms
   */
  constructor(size, idioms) {
    this.idioms = idioms;
    /** @type {Uint8Array} */
    this.bytes = new Uint8Array();
    this.module = new Uint8Array(size);
    this.view = new DataView(this.module.buffer);
    /** How far the module is written. */
    this.size = 0;
    /** Where each pile has got to. */
    this.tops = new Int32Array(MAX_PILES);
    // The latest value of each hole, by its first pile.
    this.numbers = new Uint8Array(MAX_PILES * MAX_NUMBER);
    this.words = new Int32Array(MAX_PILES);
  }

  /**
   * @param {number} at its place in the module
   * @param {number[]} piles their sizes
   * @param {Uint8Array} bytes the piles
   */
  stretch(at, piles, bytes) {
    this.size = at;
    this.bytes = bytes;
    let top = 0;
    for (const [pile, length] of piles.entries()) {
      this.tops[pile] = top;
      top += length;
    }
    const first = 256 - this.idioms.length;
    for (let i = 0, end = piles[0] ?? 0; i < end; i++) {
      const token = bytes[i] ?? 0;
      if (token < first) this.module[this.size++] = token;
      else this.idiom(this.idioms[token - first] ?? []);
    }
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
