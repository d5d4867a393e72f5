// A host of the static site that can be slow, stall, go away and be given another build.

import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { scratch } from "./lifetime.js";
import { SITES } from "./sites.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};
/** The bytes that one response sends before the next has its turn. */
const TURN = 8192;

export class Host {
  /** The names of the files that have been asked for, and the bytes that have been sent. */
  asked = [];
  sent = 0;
  /** Given a file's name, it may return how many bytes to send before a stall: -1 for not even the headers. */
  stall = () => undefined;
  isDown = false;
  /** All responses share the link. A new connection takes one round trip more. */
  bytesPerSecond = Infinity;
  roundTrip = 0;

  #server = createServer((request, response) => this.#serve(request, response));
  #known = new WeakSet();
  #free = 0;
  #gzipped = new Map();

  /** Serves each folder under its path, as in {"/luck/": folder}. It gzips text, and lets all be cached. */
  static async of(folders) {
    const host = Object.assign(new Host(), { folders });
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    host.origin = `http://127.0.0.1:${host.#server.address().port}`;
    return host;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  async #serve(request, response) {
    if (this.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url, this.origin);
    const [path, folder] = Object.entries(this.folders).find(([path]) => pathname.startsWith(path)) ?? [];
    const name = pathname.slice(path?.length) || "index.html";
    this.asked.push(name);
    const limit = this.stall(name) ?? Infinity;
    await sleep(this.roundTrip * (this.#known.has(request.socket) ? 1 : 2));
    this.#known.add(request.socket);
    if (limit < 0) return;
    if (!folder || !existsSync(join(folder, name)))
      return response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found");

    const type = TYPES[extname(name)];
    const data = type ? this.#gzip(join(folder, name)) : readFileSync(join(folder, name));
    response.writeHead(200, {
      "Content-Type": type ?? "application/octet-stream",
      "Content-Length": data.length,
      "Cache-Control": name === "index.html" ? "no-cache" : "max-age=600",
      ...(type && { "Content-Encoding": "gzip" }),
    });
    response.flushHeaders();
    let due = performance.now();
    for (let at = 0; at < data.length && !response.destroyed; at += TURN) {
      if (at >= limit) return;
      const piece = data.subarray(at, at + TURN);
      // A late timer costs no bandwidth, since the next turn is reckoned from when this one was due.
      due = this.#free = Math.max(this.#free, due) + (1000 * piece.length) / this.bytesPerSecond;
      if (due > performance.now()) await sleep(due - performance.now());
      response.write(piece);
      this.sent += piece.length;
    }
    response.end();
  }

  #gzip(path) {
    if (!this.#gzipped.has(path)) this.#gzipped.set(path, gzipSync(readFileSync(path)));
    return this.#gzipped.get(path);
  }
}

/** Returns a folder with a copy of the static site, and the name of its build. Given a name, the copy is of that build. */
export async function copyOfSite(name) {
  const [url, folder] = [await SITES.static(), scratch()];
  const read = async (file) => Buffer.from(await (await fetch(url + file)).arrayBuffer());
  const build = JSON.parse(/^const BUILD = (.*);/.exec(await read("service-worker.js"))[1]);
  const renamed = (text) => text.replaceAll(build.folder, name ?? build.folder);
  const pages = ["index.html", "service-worker.js"];
  for (const file of [...pages, ...build.files]) {
    const [path, data] = [join(folder, renamed(file)), await read(file)];
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, pages.includes(file) ? renamed(String(data)) : data);
  }
  return { folder, build: name ?? build.folder };
}
