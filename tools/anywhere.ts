import { type Box, MAX_COORDINATE } from "@coppice/voxel";

/** Bounds cost nothing, and these leave room for whatever a command puts round its subject. */
export const ANYWHERE: Box = {
  min: [-MAX_COORDINATE, -MAX_COORDINATE, -MAX_COORDINATE],
  max: [MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE],
};
