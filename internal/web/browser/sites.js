// The ways of serving the page. Each is built and started once, when a test first needs it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { editorAlone } from "./editor-alone.js";
import { atEnd, scratch, shared } from "./lifetime.js";

const { LUCK_PROGRAM, LUCK_SITE, LUCK_RELEASE } = process.env;

/** Each gives the page's address. Only a plain build, the server, lacks the rich editor. */
export const SITES = {
  server: shared(async () => serve(LUCK_PROGRAM ?? (await build("luck.exe", ["build"], ["./cmd/luck"])))),
  static: shared(async () => host(LUCK_SITE ?? (await build("site", ["run", "./tools/site"], [])))),
  ...(LUCK_RELEASE && { release: shared(() => serve(LUCK_RELEASE)) }),
  editor: shared(async () => host(await editorAlone())),
};

/** The sites that have the whole page. */
export const WHOLE = Object.keys(SITES).filter((site) => site !== "editor");

/** Runs the go command with "-o PATH" between two lists of arguments, and returns the path. */
async function build(name, before, after) {
  const path = join(scratch(), name);
  const cwd = resolve(import.meta.dirname, "../../..");
  const [status] = await once(spawn("go", [...before, "-o", path, ...after], { cwd, stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`go ${before.join(" ")} failed`);
  return path;
}

async function serve(program) {
  const server = spawn(program, ["serve", "--addr", "127.0.0.1:0", "--timeout", "10m"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(server, "spawn");
  atEnd(() => server.kill());
  for await (const line of createInterface(server.stdout)) return /http:\S+/.exec(line)[0];
  throw new Error(`${program} serve gave no address`);
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves a folder under a path, as hosts often do. */
async function host(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const [, name] = /^\/luck\/(.*)/.exec(pathname.replace(/\/$/, "/index.html")) ?? [];
    const data = name && (await readFile(join(folder, name)).catch(() => undefined));
    if (request.method !== "GET") response.writeHead(405).end();
    else if (!data) response.writeHead(404).end();
    else response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(data);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/luck/`;
}
