// A site with the editor alone, under the page's own styles and policy. It needs no engine, so it is quick.

import { execFile } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { scratch } from "./lifetime.js";

/** Returns the site's folder. Its rich editor waits for window.held, if a test has set that. */
export async function editorAlone() {
  const [web, folder] = [resolve(import.meta.dirname, ".."), scratch()];
  await cp(join(web, "page"), folder, { recursive: true });
  const bundle = await promisify(execFile)("npm run --silent bundle", { cwd: web, shell: true });
  await writeFile(join(folder, "js/rich.js"), `await window.held;\n${bundle.stdout}`);
  const head = (await readFile(join(folder, "index.html"), "utf8")).match(
    /<meta .*>|<link rel="(stylesheet|icon)".*>/g,
  );
  const body = '<p></p><div class="card" id="place"></div><button id="after">After</button>';
  await writeFile(join(folder, "index.html"), `<!doctype html>${head.join("")}${body}`);
  return folder;
}
