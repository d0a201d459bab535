// What the call's WebSocket carries. `shelter/media/records.py` describes each kind.
export const KIND = { hello: 1, opus: 2, pcm: 3, picture: 4, keyframe: 5, receipt: 6 };
export const OPUS_RATE = 48_000;
export const PCM_RATE = 16_000;

const HEADER_BYTES = 11;

export function pack(records) {
  const bytes = new Uint8Array(records.reduce((sum, { body = [] }) => sum + HEADER_BYTES + body.length, 0));
  const view = new DataView(bytes.buffer);
  let at = 0;
  for (const { kind, slot = 0, detail = 0, number = 0, body = [] } of records) {
    bytes.set([kind, slot, detail], at);
    view.setUint32(at + 3, number);
    view.setUint32(at + 7, body.length);
    bytes.set(body, at + HEADER_BYTES);
    at += HEADER_BYTES + body.length;
  }
  return bytes;
}

export class RecordReader {
  #unread = new Uint8Array();

  *feed(data) {
    let bytes = new Uint8Array(this.#unread.length + data.byteLength);
    bytes.set(this.#unread);
    bytes.set(new Uint8Array(data), this.#unread.length);
    while (bytes.length >= HEADER_BYTES) {
      const header = new DataView(bytes.buffer, bytes.byteOffset);
      const end = HEADER_BYTES + header.getUint32(7);
      if (bytes.length < end) break;
      const [kind, slot, detail] = bytes;
      yield { kind, slot, detail, number: header.getUint32(3), body: bytes.slice(HEADER_BYTES, end) };
      bytes = bytes.subarray(end);
    }
    this.#unread = bytes;
  }
}

export function bytesOf(chunk) {
  const bytes = new Uint8Array(chunk.byteLength);
  chunk.copyTo(bytes);
  return bytes;
}
