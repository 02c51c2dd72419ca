// Remakes the pictures of the README and the docs. On a GPU it takes about a minute; a software driver is far too slow.
//
//   deno task pictures [name...]
import { loadProject, starterUrl } from "@coppice/assets";
import { decode } from "fast-png";
import jpeg from "jpeg-js";
import { copyFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";

const JPEG_QUALITY = 86;
const SAMPLES = "128";
const folder = await mkdtemp(join(tmpdir(), "coppice-pictures-")), starter = await loadProject(starterUrl());
const png = (name: string): string => join(folder, `${name}.png`);

function scene(name: string, example: string, size: string, ...more: string[]): string[] {
  return [
    "tools/main.ts",
    "render",
    `examples/${example}`,
    "--size",
    size,
    "--samples",
    SAMPLES,
    ...more,
    "-o",
    png(name),
  ];
}

function sheet(name: string, ...choice: string[]): string[] {
  return ["tools/main.ts", "gallery", "assets/content", ...choice, "--samples", "24", "-o", png(name)];
}

/** The program that draws each group of files in docs/images. */
const PICTURES: [files: string[], program: string[]][] = [
  [["wood.png"], scene("wood", "wood", "1280x720")],
  [["moor.jpg"], scene("moor", "moor", "1280x720")],
  [["cottage.jpg"], scene("cottage", "cottage", "1280x720")],
  [["room.jpg"], scene("room", "cottage", "1280x720", "--camera", "room")],
  [["patterns.jpg"], sheet("patterns", "--patterns", "--tile", "200")],
  [["models.jpg"], sheet("models", "--only", [...starter.library.modelNames()].join(), "--tile", "240")],
  [["props.jpg"], sheet("props", "--only", [...starter.props.keys()].join())],
  [["prop_patterns.jpg"], ["examples/props/main.ts", png("prop_patterns"), SAMPLES]],
  [["hero_walk.jpg", "hero_face.jpg"], ["examples/hero/main.ts", folder, SAMPLES]],
  [["timber.jpg"], ["examples/timber/main.ts", png("timber"), "360", "48"]],
];

async function draw([files, program]: (typeof PICTURES)[number]): Promise<void> {
  const { success } = await new Deno.Command(Deno.execPath(), { args: ["run", "--allow-all", ...program] }).spawn()
    .status;
  if (!success) throw new Error(`Cannot draw ${files.join(" and ")}`);
  for (const { name, ext, base } of files.map(parse)) {
    const to = join("docs/images", base);
    if (ext === ".png") await copyFile(png(name), to);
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

const wanted = PICTURES.filter(([files]) =>
  Deno.args.length === 0 || files.some((file) => Deno.args.includes(parse(file).name))
);
try {
  await Promise.all(wanted.map(draw));
} finally {
  await rm(folder, { recursive: true });
}
