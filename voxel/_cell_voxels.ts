/** Throws a `RangeError` unless cells can be this many voxels wide. */
export function checkCellVoxels(cellVoxels: number): void {
  if (!Number.isInteger(cellVoxels) || cellVoxels < 1 || cellVoxels & (cellVoxels - 1)) {
    throw new RangeError(`Cannot use cells ${cellVoxels} voxels wide: it must be 1, 2, 4, 8...`);
  }
}
