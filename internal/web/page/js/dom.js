// Builds elements. Strings always become text, so nothing from a link or a file can become markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes] false and undefined leave one out
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * Returns an element of index.html.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {Record<string, string | boolean>} attributes
 * @param {string} text
 * @param {() => void} press
 */
export function button(attributes, text, press) {
  const element = h("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", press);
  return element;
}

/**
 * Returns a section that opens.
 * @param {string} title
 * @param {boolean} open
 * @param {...(Child | Child[])} children
 */
export function fold(title, open, ...children) {
  return h("details", { class: "fold", open }, h("summary", {}, title), ...children);
}

/**
 * Returns a cross that takes something away.
 * @param {string} id
 * @param {string} what
 * @param {() => void} press
 */
export function remover(id, what, press) {
  return button({ id, class: "remove", "aria-label": `Remove ${what}` }, "×", press);
}

/**
 * Opens a box over the page.
 * @param {...Child} children
 */
export function dialog(...children) {
  const box = h("dialog", { class: "card" }, ...children);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

let toastTimer = 0;

/**
 * Says something for a moment.
 * @param {string} text
 */
export function toast(text) {
  const element = byId("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 2000 + 50 * text.length);
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
