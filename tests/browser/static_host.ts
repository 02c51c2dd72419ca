import { join } from "node:path";
import { mediaType } from "../../tools/server/server.ts";

/** Serves a folder's files under a subpath and does nothing else, as a plain web host would. */
export function hostFolder(folder: string): AsyncDisposable & { readonly url: string } {
  const base = "/some/site/";
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url), path = decodeURIComponent(pathname.slice(base.length)) || "index.html";
    const found = request.method === "GET" && pathname.startsWith(base);
    const bytes = found && await Deno.readFile(join(folder, path)).catch(() => undefined);
    return bytes
      ? new Response(bytes, { headers: { "content-type": mediaType(path) } })
      : new Response(null, { status: 404 });
  });
  return { url: `http://127.0.0.1:${server.addr.port}${base}`, [Symbol.asyncDispose]: () => server.shutdown() };
}
