// The browsers. Each is started once, when a test first needs it, and can look up no host's name.

import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import puppeteer from "puppeteer-core";
import { atEnd, shared } from "./lifetime.js";

const chromium = shared(() =>
  launch("LUCK_BROWSER", ["chromium", "chromium-browser", "google-chrome"], {
    browser: "chrome",
    args: [
      "--disable-gpu",
      // Each new window would load the pages of its own address bar, at more cost than most tests.
      "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
      "--disable-quic",
      "--disable-component-update",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // Chromium has no sandbox for root
    ],
  }),
);

const firefox = (theme) =>
  launch("LUCK_FIREFOX", ["firefox", "firefox-esr"], {
    browser: "firefox",
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.ipc.processPrelaunch.enabled": false,
      "dom.push.connection.enabled": false,
      "dom.events.testing.asyncClipboard": true,
      "browser.download.alwaysOpenPanel": false,
      "layout.css.prefers-color-scheme.content-override": theme === "dark" ? 0 : 1,
    },
  });

// Firefox takes its theme when it starts, so the dark one is a process of its own.
const firefoxes = { light: shared(() => firefox("light")), dark: shared(() => firefox("dark")) };

/** start gives the browser for a theme, and prepare readies a new page for a site and a theme. */
export const BROWSERS = {
  chromium: {
    start: chromium,
    async prepare(page, url, theme) {
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
      await page
        .browserContext()
        .overridePermissions(new URL(url).origin, ["clipboard-read", "clipboard-sanitized-write"]);
    },
  },
  firefox: {
    start: (theme) => firefoxes[theme](),
    // Firefox tells its driver nothing of a breach of the content security policy.
    prepare: (page) =>
      page.evaluateOnNewDocument(() =>
        addEventListener("securitypolicyviolation", (event) =>
          console.error(`a breach of ${event.effectiveDirective}`),
        ),
      ),
  },
};

async function launch(setting, names, options) {
  const folders = process.env.PATH.split(delimiter);
  const wanted = process.env[setting] ? [process.env[setting]] : names;
  const executablePath = wanted.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
  if (!executablePath) throw new Error(`cannot find ${wanted[0]}; install it, or give its path in ${setting}`);
  const browser = await puppeteer.launch({ executablePath, timeout: 120_000, ...options });
  atEnd(() => browser.close());
  return browser;
}
