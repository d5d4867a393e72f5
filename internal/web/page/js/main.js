// Starts the page, and hears what happens to the window as a whole.

import { App } from "./app.js";
import { byId } from "./dom.js";
import { askServer } from "./server.js";
import { workerEngine } from "./wasm.js";

const app = new App(document.documentElement.dataset.engine === "worker" ? workerEngine() : askServer);
app.open(location.hash);

byId("stop").addEventListener("click", () => app.halt());
addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && app.halt());

let resizing = 0;
new ResizeObserver(() => {
  clearTimeout(resizing);
  resizing = setTimeout(() => app.refit(), 150);
}).observe(byId("parts"));

// A file may be dropped anywhere.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  app.receive(files);
});
