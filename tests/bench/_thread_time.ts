import process from "node:process";

/** The C library, and its number for the clock of a thread's processor time. */
const CLOCKS: Record<string, [library: string, clock: number]> = {
  linux: ["libc.so.6", 3],
  darwin: ["libSystem.dylib", 16],
};

const [library, clock] = CLOCKS[Deno.build.os] ?? [];
const libc = library && Deno.dlopen(library, { clock_gettime: { parameters: ["i32", "buffer"], result: "i32" } });
const timespec = new BigInt64Array(2);

/** The processor time that this thread has used. Node's own figure moves in steps of many milliseconds. */
export function threadMs(): number {
  if (!libc) {
    const { user, system } = process.threadCpuUsage();
    return (user + system) / 1000;
  }
  libc.symbols.clock_gettime(clock!, timespec);
  return Number(timespec[0]) * 1000 + Number(timespec[1]) / 1e6;
}
