/** How a text file's characters are stored. */
export interface TextEncoding {
  /** The character encoding. Bytes that are neither UTF-16 nor valid UTF-8 are taken as Windows-1252. */
  readonly charset: "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";
  /** Whether the file starts with a byte order mark. */
  readonly bom: boolean;
}

/** A file's text, without any byte order mark, and how it was stored. */
export interface DecodedText extends TextEncoding {
  /** The characters. */
  readonly text: string;
}

const BOM = "\uFEFF";
const SNIFF_BYTES = 512;

/** Decodes a file as people save it. Throws a `TypeError` for UTF-32 and for damaged UTF-16. */
export function decodeText(input: Uint8Array | string): DecodedText {
  const { text, charset } = typeof input === "string" ? { text: input, charset: "utf-8" as const } : decode(input);
  const bom = text.startsWith(BOM);
  return { text: bom ? text.slice(1) : text, charset, bom };
}

function decode(bytes: Uint8Array): Omit<DecodedText, "bom"> {
  const charset = sniff(bytes);
  try {
    return { text: new TextDecoder(charset, { fatal: true, ignoreBOM: true }).decode(bytes), charset };
  } catch {
    const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    if (charset !== "utf-8" || marked) {
      throw new TypeError(`the file is damaged ${charset.toUpperCase()}; save it again as UTF-8`);
    }
    return { text: new TextDecoder("windows-1252").decode(bytes), charset: "windows-1252" };
  }
}

function sniff(bytes: Uint8Array): TextEncoding["charset"] {
  const startsWith = (...mark: number[]) => mark.every((byte, i) => bytes[i] === byte);
  if (startsWith(0xff, 0xfe, 0, 0) || startsWith(0, 0, 0xfe, 0xff)) {
    throw new TypeError("the file is UTF-32; save it as UTF-8");
  }
  if (startsWith(0xff, 0xfe)) return "utf-16le";
  if (startsWith(0xfe, 0xff)) return "utf-16be";
  // With no mark, UTF-16 shows in the zero half of each ASCII character. TOML never holds a zero byte otherwise.
  const head = bytes.subarray(0, SNIFF_BYTES);
  const zeros = (parity: number) => head.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  const even = zeros(0), odd = zeros(1);
  if (Math.abs(even - odd) <= head.length / 8) return "utf-8";
  return odd > even ? "utf-16le" : "utf-16be";
}

/** The bytes that {@linkcode decodeText} reads as this text. Throws a `RangeError` for a character it cannot store. */
export function encodeText(text: string, { charset, bom }: TextEncoding): Uint8Array<ArrayBuffer> {
  const whole = bom ? BOM + text : text;
  if (charset === "utf-8") return new TextEncoder().encode(whole);
  if (charset === "windows-1252") {
    const characters = new TextDecoder(charset).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
    return Uint8Array.from(whole, (character) => {
      const byte = characters.indexOf(character);
      if (byte < 0) throw new RangeError(`Cannot write "${character}" in Windows-1252: save the file as UTF-8 first`);
      return byte;
    });
  }
  const view = new DataView(new ArrayBuffer(whole.length * 2));
  for (let i = 0; i < whole.length; i++) view.setUint16(i * 2, whole.charCodeAt(i), charset === "utf-16le");
  return new Uint8Array(view.buffer);
}
