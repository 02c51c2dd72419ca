/** WebGPU pads each row of a texture copy to a multiple of this. */
const ROW_ALIGNMENT = 256;

/** Rows are read in bands of about this many bytes, so that no picture is too large for one buffer. */
const BAND_BYTES = 64 * 2 ** 20;

/** Has `copy` fill a buffer of `size` bytes, and reads it back. This waits for all earlier GPU work. */
export async function readBack(
  device: GPUDevice,
  size: number,
  copy: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void,
): Promise<Uint8Array> {
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  try {
    const encoder = device.createCommandEncoder();
    copy(encoder, buffer);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const bytes = new Uint8Array(buffer.getMappedRange()).slice();
    // Deno does not exit while a buffer is mapped.
    buffer.unmap();
    return bytes;
  } finally {
    buffer.destroy();
  }
}

/** The texels of a texture, with no padding between rows. */
export async function readTexture(device: GPUDevice, texture: GPUTexture, texelBytes: number): Promise<Uint8Array> {
  const { width, height } = texture;
  const rowBytes = width * texelBytes;
  const bytesPerRow = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const bandRows = Math.floor(BAND_BYTES / bytesPerRow);
  const texels = new Uint8Array(rowBytes * height);
  for (let top = 0; top < height; top += bandRows) {
    const rows = Math.min(bandRows, height - top);
    const band = await readBack(device, bytesPerRow * rows, (encoder, buffer) => {
      encoder.copyTextureToBuffer({ texture, origin: [0, top] }, { buffer, bytesPerRow }, [width, rows]);
    });
    for (let row = 0; row < rows; row++) {
      texels.set(band.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes), (top + row) * rowBytes);
    }
  }
  return texels;
}
