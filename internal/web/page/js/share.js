// Takes an answer off the page: as a link, as text on the clipboard, or as a file.

import { button, dialog, h, reasonOf, toast } from "./dom.js";
import { LONGEST } from "./link.js";

/**
 * @typedef {object} Source
 * @property {() => string} fragment the question's link
 * @property {(format: string) => Promise<string>} text the answer in one of the engine's formats
 */

/** @param {Source} source */
export function shareButtons({ fragment, text }) {
  const link = async () => {
    if (fragment().length > LONGEST) throw new Error("This question is too long for a link.");
    return new URL(fragment(), location.href).href;
  };
  /** @type {(format: string, type: string) => Promise<Blob>} */
  const file = async (format, type) => new Blob([await text(format)], { type });
  /** @type {[id: string, label: string, act: () => Promise<void>][]} */
  const actions = [
    ["copy-wiki", "Copy as wiki text", () => copy(text("wiki"), "Wiki text")],
    ["copy-markdown", "Copy as Markdown", () => copy(text("markdown"), "Markdown")],
    ["copy-csv", "Copy as CSV", () => copy(text("csv"), "CSV")],
    ["save-csv", "Save as CSV", async () => save(await file("csv", "text/csv"), "luck.csv")],
    ["save-svg", "Save as SVG", async () => save(await file("svg", "image/svg+xml"), "luck.svg")],
    ["save-png", "Save as PNG", async () => save(await rasterise(await file("svg", "image/svg+xml")), "luck.png")],
  ];
  /** @type {(act: () => Promise<void>) => void} */
  const attempt = (act) => act().catch((error) => toast(reasonOf(error)));
  const opener = h("summary", { id: "export" }, "Export");
  const items = actions.map(([id, label, act]) =>
    button({ id }, label, () => {
      close();
      attempt(act);
    }),
  );
  const list = h("details", { class: "export" }, opener, h("div", {}, items));
  function close() {
    list.open = false;
    opener.focus();
  }
  list.addEventListener("keydown", (event) => event.key === "Escape" && close());
  for (const type of ["pointerdown", "keyup"]) {
    addEventListener(type, (event) => {
      if (!event.composedPath().includes(list)) list.open = false;
    });
  }
  return [button({ id: "copy-link" }, "Copy link", () => attempt(() => copy(link(), "Link"))), list];
}

/**
 * @param {Promise<string>} text is passed on unresolved, since Safari lets only the click itself write
 * @param {string} what
 */
async function copy(text, what) {
  const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
  blob.catch(() => {}); // a failure is reported through text
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    toast(`${what} copied`);
  } catch {
    offer(await text, what); // there is no clipboard on a plain http address other than this machine's
  }
}

/**
 * @param {string} text
 * @param {string} what
 */
function offer(text, what) {
  const area = h("textarea", { readonly: true, rows: 10, "aria-label": what }, text);
  const done = button({}, "Done", () => box.close());
  const box = dialog(h("p", {}, "The clipboard is not available here. Copy this:"), area, done);
  area.select();
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Returns a PNG with two pixels for each of an SVG's.
 * @param {Blob} svg
 */
async function rasterise(svg) {
  const image = h("img", { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(2 * image.naturalWidth, 2 * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
