// Undoes split of tools/site, which describes the parts and the gaps.

const HEADER_SIZE = 8;
const CODE_SECTION = 10;
/** A gap, after its size. The number of its part stands in place of the -1. */
const GAP = [0x00, 0x41, 0x00, 0x41, -1, 0x3a, 0x00, 0x00, 0x00, 0x0b];
/** A section's size may be padded to this many bytes. */
const SIZE_BYTES = 5;

/**
 * Returns the module that is the first part, with the bodies that the others hold in its gaps.
 * @param {Uint8Array<ArrayBuffer>[]} parts the first few, or all
 */
export function assemble(parts) {
  const [first = new Uint8Array()] = parts;
  if (parts.length === 1) return first;
  const readers = parts.map((part) => new Reader(part));
  const own = new Reader(first, HEADER_SIZE);
  while (own.number() !== CODE_SECTION) own.sized();

  const module = new Uint8Array(parts.reduce((sum, part) => sum + part.length, SIZE_BYTES));
  let size = 0;
  /** @param {Uint8Array} bytes */
  const write = (bytes) => {
    module.set(bytes, size);
    size += bytes.length;
  };
  write(first.subarray(0, own.at));
  size += SIZE_BYTES;
  const start = size;
  own.number();
  const countAt = own.at;
  const count = own.number();
  write(first.subarray(countAt, own.at));
  for (let i = 0; i < count; i++) {
    const body = own.sized();
    const isGap = body[0] === GAP.length && GAP.every((byte, j) => byte < 0 || byte === body[j + 1]);
    const later = isGap ? readers[body[GAP.indexOf(-1) + 1] ?? 0] : undefined;
    write(later?.sized() ?? body);
  }
  for (let i = 0; i < SIZE_BYTES; i++) {
    module[start - SIZE_BYTES + i] = (((size - start) >> (7 * i)) & 0x7f) | (i < SIZE_BYTES - 1 ? 0x80 : 0);
  }
  write(first.subarray(own.at));
  return module.subarray(0, size);
}

class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  number() {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) throw new Error("the engine's parts do not fit together");
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  /** Returns a size, together with that many bytes. */
  sized() {
    const start = this.at;
    const size = this.number();
    this.at += size;
    return this.bytes.subarray(start, this.at);
  }
}
