/**
 * Small parts of a game, each of which works alone. This entry point loads no renderer, so a server can use it.
 *
 * @module
 */
export { Animator, type AnimatorOptions, type Motion, type PlayOptions, type Rig } from "./animation/animator.ts";
export type { Ground } from "./ground.ts";
export { FixedStep, type FixedStepOptions } from "./fixed_step.ts";
export { Pathfinder, type PathfinderOptions } from "./navigation/pathfinder.ts";
export { type Bindings, type Key, MOVEMENT, type Movement } from "./input/bindings.ts";
export type { PadState } from "./input/gamepads.ts";
export { Input, type InputDevice, type InputOptions } from "./input/input.ts";
export { type Intent, intentOf, type Look, type Pair } from "./input/intent.ts";
export { turnTowards } from "./cameras/bearing.ts";
export { FirstPersonCamera } from "./cameras/first_person.ts";
export { FlyingCamera, OrbitCamera } from "./cameras/free.ts";
export { CameraRig } from "./cameras/rig.ts";
export { ThirdPersonCamera } from "./cameras/third_person.ts";
export { type Frame, Game, type GameOptions, type Rules, type Shot } from "./game.ts";
export type { OpenGameOptions } from "./open_options.ts";
export type { GameScreen, GameView, Loading } from "./screen.ts";
export { Level, type LevelOptions, type LevelSaveOptions } from "./level.ts";

// The types of other packages, which these signatures name.
export type * from "@coppice/assets";
export type * from "@coppice/physics";
export type * from "@coppice/render";
export type * from "@coppice/voxel/streaming";
export type * from "@coppice/voxel/tile-cache";
