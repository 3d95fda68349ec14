// Most sites' indexes are so small that an ArrayBuffer of their own would cost more time and memory than they do.

/** An index that outlives its neighbours keeps this much alive. */
const SLAB_SIZE = 8192;
const SMALL = 2048;

let slab = new Uint8Array(0);

/** A lasting copy of the first `size` bytes. */
export function keepBytes(source: ArrayBufferLike, size: number): DataView {
  if (size > SMALL) return new DataView(source.slice(0, size));
  const room = slab.length < size ? new Uint8Array(SLAB_SIZE) : slab;
  slab = room.subarray(size);
  room.set(new Uint8Array(source, 0, size));
  return new DataView(room.buffer, room.byteOffset, size);
}
