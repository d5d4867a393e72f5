// The static site and the releases replace this file with the bundle of internal/web/editor. Without that, as after
// "go install", programs are typed in plain text boxes.

/** @type {import("./editor.js").RichBox | undefined} */
export const richBox = undefined;
