// Works the page as a user would.

import assert from "node:assert/strict";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSERS } from "./browsers.js";
import { scratch } from "./lifetime.js";
import { SITES } from "./sites.js";

const PATIENCE = 1000 * (process.env.LUCK_PATIENCE ?? 60);

const SCREENS = {
  desktop: { width: 1280, height: 800 },
  phone: { width: 360, height: 740, isMobile: true, hasTouch: true },
};

/**
 * Calls body with a tab that has storage of its own. It fails if the console shows anything, if the page turns to
 * another host, or if the static site sends anything.
 */
export async function withTab({ browser, site, screen = "desktop", theme = "light" }, body) {
  const [url, program] = await Promise.all([SITES[site](), BROWSERS[browser].start(theme)]);
  const folder = scratch();
  const context = await program.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: folder } });
  const faults = [];
  try {
    const tab = await Tab.in({ context, folder, faults, url, browser, site, screen, theme });
    await body(tab);
    await tab.eval(() => {}); // the browser reports in order, so this brings in what is on its way
  } catch (error) {
    throw faults.length > 0 ? new Error([error.message, ...faults].join("\n"), { cause: error }) : error;
  } finally {
    await context.close();
  }
  assert.ok(faults.length === 0, faults.join("\n"));
}

class Tab {
  #setting;

  static async in(setting) {
    const { context, faults, url, browser, site, screen, theme } = setting;
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => faults.push(`the console shows: ${message.text()}`));
    page.on("pageerror", (error) => faults.push(`the console shows: ${error}`));
    page.on("request", (request) => {
      const [method, to] = [request.method(), request.url()];
      if (/^(blob|data):/.test(to)) return;
      if (!to.startsWith(url) || (site === "static" && method !== "GET"))
        faults.push(`the page asks for ${method} ${to}`);
    });
    await page.setViewport(SCREENS[screen]);
    await BROWSERS[browser].prepare(page, url, theme);
    return new Tab(page, setting);
  }

  constructor(page, setting) {
    this.#setting = setting;
    this.page = page; // Puppeteer's
    this.url = setting.url;
    this.browser = setting.browser;
    this.site = setting.site;
  }

  /** Calls body with a tab that shares no storage with this one, as someone else would have. */
  elsewhere(body) {
    return withTab(this.#setting, body);
  }

  /** Calls a function in the page, and awaits its result. */
  eval(action, ...args) {
    return this.page.evaluate(action, ...args);
  }

  /** Loads the page afresh, at a fragment or a whole link. */
  async open(link) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(new URL(link, this.url).href);
  }

  /** Goes to another link without loading the page again. */
  follow(fragment) {
    return this.eval((link) => {
      location.hash = link;
    }, fragment);
  }

  async reload() {
    await this.page.reload();
  }

  /** Goes back among the page's own addresses, or forward if steps is negative. */
  back(steps = 1) {
    return this.eval(
      (steps) =>
        new Promise((resolve) => {
          addEventListener("popstate", () => resolve(), { once: true });
          history.go(-steps);
        }),
      steps,
    );
  }

  /** Waits for a function to give a true value in the page, and returns that. */
  until(test, ...args) {
    return this.#poll(() => this.eval(test, ...args), `${test} of ${JSON.stringify(args)}`);
  }

  async #poll(attempt, wanted) {
    for (const began = Date.now(); Date.now() - began < PATIENCE; await sleep(20)) {
      const result = await attempt();
      if (result) return result;
    }
    assert.fail(`waited in vain for ${wanted}; the page says:\n${await this.text("body")}`);
  }

  /** Returns what an element shows, or holds if it is a field or an editor. */
  text(selector) {
    return this.eval((selector) => {
      const e = document.querySelector(selector);
      return typeof e?.value === "string" ? e.value : (e?.innerText ?? "");
    }, selector);
  }

  /** Waits until an element is on show and holds each text. Any run of white space counts as one space. */
  async sees(selector, ...texts) {
    const holds = (selector, texts) => {
      const e = document.querySelector(selector);
      const shown = (typeof e?.value === "string" ? e.value : (e?.innerText ?? e?.textContent ?? "")).replace(
        /\s+/g,
        " ",
      );
      return e?.checkVisibility() && texts.every((text) => shown.includes(text));
    };
    await this.#poll(() => this.eval(holds, selector, texts), `${selector} to show ${JSON.stringify(texts)}`);
  }

  /** Waits for an answer that holds each text. */
  answers(...texts) {
    return this.sees("[data-state=answered] #parts", ...texts);
  }

  /** Brings an element into sight, and returns its middle. */
  #centre(selector) {
    const middle = (selector) => {
      const e = document.querySelector(selector);
      if (!e?.checkVisibility() || e.closest("[inert]")) return undefined;
      // A link's answer may come before its form, which then moves it.
      if (e.closest("#parts") && document.querySelector("#form[inert]")) return undefined;
      e.scrollIntoView({ block: "center", behavior: "instant" });
      const box = e.getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    };
    return this.#poll(() => this.eval(middle, selector), `${selector} to show`);
  }

  async click(selector) {
    await this.page.mouse.click(...(await this.#centre(selector)));
  }

  async hover(selector) {
    await this.page.mouse.move(...(await this.#centre(selector)));
  }

  /** Presses keys in turn, such as "Enter" and "Control+z". Control stands for the Command key of a Mac. */
  async press(...keys) {
    const { keyboard } = this.page;
    for (const chord of keys) {
      const held = (process.platform === "darwin" ? chord.replace("Control", "Meta") : chord).split(/\+(?=.)/);
      const key = held.pop();
      for (const modifier of held) await keyboard.down(modifier);
      await keyboard.press(key);
      for (const modifier of held) await keyboard.up(modifier);
    }
  }

  /** Types wherever the keyboard is. A line ends with Shift+Enter, after which no editor indents. */
  async type(text) {
    for (const [i, line] of text.split("\n").entries()) {
      if (i > 0) await this.press("Shift+Enter");
      if (line) await this.page.keyboard.type(line);
    }
  }

  /** Types over all that a field or an editor holds. */
  async fill(selector, text) {
    await this.click(selector);
    await this.press("Control+a");
    await (text ? this.type(text) : this.press("Backspace"));
    // To move the caret closes an editor's list of completions, which could cover what is clicked next.
    if (await this.eval(() => document.activeElement.isContentEditable)) await this.press("ArrowLeft", "ArrowRight");
  }

  /** Pastes over all that a field or an editor holds. */
  async paste(selector, text) {
    await this.click(selector);
    await this.eval((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+a", "Control+v");
  }

  /** Picks an option of a menu. */
  async choose(selector, value) {
    await this.sees(selector);
    assert.deepEqual(await this.page.select(selector, value), [value], `${selector} has no option ${value}`);
  }

  /** Chooses files, given as {name: contents}, in an input. It returns their paths, where a test may change them. */
  async pick(selector, files) {
    const folder = scratch();
    const paths = Object.keys(files).map((name) => join(folder, name));
    await Promise.all(Object.values(files).map((contents, i) => writeFile(paths[i], contents)));
    await (await this.page.waitForSelector(selector)).uploadFile(...paths);
    return paths;
  }

  /** Drags files, given as {name: contents}, onto the page. It returns their paths. */
  async drop(files, selector = "header") {
    const [clientX, clientY] = await this.#centre(selector);
    // No driver can drag a file into Firefox, so an input fetches real files for the events to carry.
    await this.eval(() =>
      document.body.append(
        Object.assign(document.createElement("input"), { id: "dragged", type: "file", multiple: true, hidden: true }),
      ),
    );
    const paths = await this.pick("#dragged", files);
    const taken = await this.eval(
      (selector, at) => {
        const input = document.getElementById("dragged");
        input.remove();
        const dataTransfer = new DataTransfer();
        for (const file of input.files) dataTransfer.items.add(file);
        const target = document.querySelector(selector);
        const takes = (type) =>
          !target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true, ...at }));
        takes("dragenter");
        return takes("dragover") && takes("drop");
      },
      selector,
      { clientX, clientY },
    );
    assert.ok(taken, "the page leaves the files to the browser");
    return paths;
  }

  /** Presses a button, and returns what that puts on the clipboard. */
  async copied(selector, what) {
    await this.click(selector);
    await this.sees("#toast", `${what} copied`);
    return this.eval(() => navigator.clipboard.readText());
  }

  /** Presses a button, and returns the bytes of the file that the browser then saves. */
  async saved(selector, name) {
    const path = join(this.#setting.folder, name);
    await this.click(selector);
    const whole = async () => {
      const data = await readFile(path).catch(() => "");
      return data.length > 0 && data; // it is missing or empty until it is whole
    };
    const data = await this.#poll(whole, `${name} to be saved`);
    await rm(path); // or the next of this name would be given another
    return data;
  }

  /** Saves a picture of the whole page, if LUCK_SCREENSHOTS names a folder. */
  async screenshot(name) {
    const folder = process.env.LUCK_SCREENSHOTS;
    if (!folder) return;
    const { browser, site, screen, theme } = this.#setting;
    await mkdir(folder, { recursive: true });
    const path = join(folder, `${[name, screen, theme, browser, site].join("-")}.png`);
    await this.page.screenshot({ path, fullPage: true });
  }
}
