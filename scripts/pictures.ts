// Remakes the pictures of the README and the docs. On a GPU it takes about a minute; a software driver is far too slow.
//
//   deno task pictures [name...]
import { loadProject, starterUrl } from "@coppice/assets";
import { isLegacy } from "@coppice/assets/editing";
import { decode } from "fast-png";
import jpeg from "jpeg-js";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";

const JPEG_QUALITY = 86;
const SAMPLES = "128";
const folder = await mkdtemp(join(tmpdir(), "coppice-pictures-")), starter = await loadProject(starterUrl());
const props = [...starter.props].filter(([, { location }]) => !isLegacy(location.file)).map(([name]) => name);
const models = [...starter.library.modelNames()].filter((name) =>
  !isLegacy(starter.library.model(name)!.location.file)
);
const png = (name: string): string => join(folder, `${name}.png`);

function scene(name: string, example: string, ...more: string[]): string[] {
  const picture = ["--size", "1280x720", "--samples", SAMPLES, "-o", png(name)];
  return ["tools/main.ts", "render", `examples/${example}`, ...more, ...picture];
}

function sheet(name: string, ...choice: string[]): string[] {
  return ["tools/main.ts", "gallery", "assets/content", ...choice, "--samples", "24", "-o", png(name)];
}

/** A GIF must stay under 3 MB, which is what limits its size and its frames. */
function turntable(name: string): string[] {
  const subject = ["examples/cottage", "--model", "cottage", "--at", "8,5.5,14", "--target", "0,2.8,0"];
  const film = ["--turntable", "54", "--fps", "12", "--size", "440x276", "--samples", "20"];
  return ["tools/main.ts", "render", ...subject, ...film, "-o", join(folder, `${name}.gif`)];
}

/** Some files in docs/images, and the program that draws them. */
type Picture = [files: string[], program: string[]];

const PICTURES: Picture[] = [
  [["wood.png"], scene("wood", "wood")],
  [["moor.jpg"], scene("moor", "moor")],
  [["cottage.jpg"], scene("cottage", "cottage")],
  [["coast.jpg"], scene("coast", "coast")],
  [["coast_dusk.jpg"], scene("coast_dusk", "coast", "--scene", "dusk")],
  [["coast_snow.jpg"], scene("coast_snow", "coast", "--scene", "snow")],
  [["room.jpg"], scene("room", "cottage", "--camera", "room")],
  [["turntable.gif"], turntable("turntable")],
  [["patterns.jpg"], sheet("patterns", "--patterns", "--tile", "200")],
  [["models.jpg"], sheet("models", "--only", models.join(), "--tile", "240")],
  [["props.jpg"], sheet("props", "--only", props.join())],
  [["prop_patterns.jpg"], ["examples/props/main.ts", png("prop_patterns"), SAMPLES]],
  [["hero_walk.jpg", "hero_face.jpg"], ["examples/hero/main.ts", folder, SAMPLES]],
  [["emitters.jpg"], ["examples/emitters/main.ts", png("emitters"), "8"]],
  [["woodcutter.jpg"], ["examples/woodcutter/picture.ts", png("woodcutter")]],
  [["timber.jpg"], ["examples/timber/main.ts", png("timber"), "360", "48"]],
];

async function draw([files, program]: Picture): Promise<void> {
  const args = ["run", "--allow-read", `--allow-write=${folder}`, ...program];
  const { success } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (!success) throw new Error(`Cannot draw ${files.join(" and ")}`);
  for (const { name, ext, base } of files.map(parse)) {
    const to = join("docs/images", base);
    if (ext !== ".jpg") await copyFile(join(folder, base), to);
    else await writeFile(to, toJpeg(await readFile(png(name))));
  }
}

function toJpeg(file: Uint8Array): Uint8Array {
  const { width, height, channels, data } = decode(file);
  const rgba = Uint8Array.from(
    { length: width * height * 4 },
    (_, i) => data[(i >> 2) * channels + Math.min(i & 3, 2)]!,
  );
  return jpeg.encode({ width, height, data: rgba }, JPEG_QUALITY).data;
}

function pictureNamed(name: string): Picture {
  const picture = PICTURES.find(([files]) => files.some((file) => parse(file).name === name));
  if (picture) return picture;
  throw new RangeError(`Cannot draw "${name}": the pictures are ${PICTURES.flatMap(([files]) => files).join(", ")}`);
}

try {
  await Promise.all([...new Set(Deno.args.length > 0 ? Deno.args.map(pictureNamed) : PICTURES)].map(draw));
} finally {
  await rm(folder, { recursive: true });
}
