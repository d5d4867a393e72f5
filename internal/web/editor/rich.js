// The rich editor. "npm run bundle" writes it, with its libraries, as one module that replaces page/js/rich.js.

export const richBox = undefined;
