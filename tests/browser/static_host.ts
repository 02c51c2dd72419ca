import { join } from "node:path";
import { mediaType } from "../../tools/server/server.ts";

/** A running host. Disposing of it stops it. */
export interface Host extends AsyncDisposable {
  readonly url: string;
  /** The files that it has been asked for. */
  readonly served: ReadonlyMap<string, Uint8Array>;
}

/** Serves a folder's files under a subpath and does nothing else, as a plain web host would. */
export function hostFolder(folder: string): Host {
  const base = "/some/site/", served = new Map<string, Uint8Array>();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url), path = decodeURIComponent(pathname.slice(base.length)) || "index.html";
    const found = request.method === "GET" && pathname.startsWith(base);
    const bytes = found && await Deno.readFile(join(folder, path)).catch(() => undefined);
    if (!bytes) return new Response(null, { status: 404 });
    served.set(path, bytes);
    return new Response(bytes, { headers: { "content-type": mediaType(path) } });
  });
  return { url: `http://127.0.0.1:${server.addr.port}${base}`, served, [Symbol.asyncDispose]: () => server.shutdown() };
}
