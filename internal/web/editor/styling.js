// The editor's looks, which are in page/css/editor.css.

import { syntaxHighlighting } from "@codemirror/language";
import { tagHighlighter, tags } from "@lezer/highlight";
import { StyleModule } from "style-mod";

// CodeMirror would add its own rules in a style element, which the page's content security policy forbids. An adopted
// sheet is allowed, and as a layer it gives way to every rule of the page.
const sheet = new CSSStyleSheet();
let rules = "";
document.adoptedStyleSheets.push(sheet);
StyleModule.mount = (_, modules) => {
  const wanted = [modules]
    .flat()
    .map((module) => module.getRules())
    .join("\n");
  if (wanted !== rules) sheet.replaceSync(`@layer { ${wanted} }`);
  rules = wanted;
};

export const styling = syntaxHighlighting(
  tagHighlighter([
    { tag: tags.keyword, class: "keyword" },
    { tag: tags.atom, class: "dice" },
    { tag: tags.function(tags.variableName), class: "call" },
    { tag: tags.propertyName, class: "key" },
    { tag: tags.string, class: "label" },
    { tag: tags.comment, class: "comment" },
  ]),
);
