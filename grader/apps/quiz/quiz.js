// Sends each action to Python, and shows the screen that comes back. Nothing is graded here.

import { copyRubric } from "../form/copy-rubric.js";

/** @import { Mount } from "../page/app" */
/** @typedef {{action: string, problem?: string, html?: string, route?: string, file?: string, name?: string}} Reply */

const PATIENCE_MS = 4000; // before saying that Python is silent

/** @type {(tag: string, properties?: object) => HTMLElement} */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @type {(within: Element | null, selector: string) => HTMLInputElement[]} */
const findAll = (within, selector) =>
  /** @type {HTMLInputElement[]} */ ([...(within?.querySelectorAll(selector) ?? [])]);

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {HTMLFormElement} form */
export function valuesOf(form) {
  const data = new FormData(form);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
}

/** @type {(text: string, name?: string) => void} */
function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download: name }).click();
}

/**
 * The first control of the next part, if there is one.
 * @param {HTMLInputElement} control
 */
function boxAfter(control) {
  const boxes = findAll(control.form, "input, textarea");
  return boxes.slice(boxes.indexOf(control)).find((each) => each.name !== control.name);
}

/**
 * "None of these" and the other checkboxes exclude each other.
 * @param {HTMLInputElement} box
 */
function keepAlone(box) {
  for (const other of findAll(box.closest("fieldset"), "input")) {
    if (other !== box && ("alone" in box.dataset || "alone" in other.dataset)) other.checked = false;
  }
}

/** @type {Mount<Reply>} */
export function mount(el, send, { overhear, openNotebook, history } = {}) {
  const root = element("section", { className: "lfl-quiz tex2jax_ignore mathjax_ignore" });
  const screen = element("div");
  const spoken = element("div", { className: "spoken", role: "status" });
  const silent = element("p", {
    className: "note silent",
    hidden: true,
    textContent:
      "The quiz is not responding. In a notebook, wait for the other cells to finish, or restart " +
      "the kernel. Otherwise, start the quiz again and reload this page.",
  });
  root.ariaLabel = "Quiz";
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Enter and the arrows
  root.append(screen, silent, spoken);
  el.append(root);

  /** @param {string} selector */
  const find = (selector) => findAll(screen, selector).at(0);
  let waiting = 0; // the timer that runs while a reply is awaited
  let deadline = 0;
  let drawn = "";
  let route = "";
  let drafting = false;
  let typedMore = false;

  /** @param {string} action */
  function tell(action, value = "") {
    const form = screen.querySelector("form");
    return send({ action, value, form: form && valuesOf(form) }).then(receive);
  }

  /** Each draft is written to disk, so fast typing must not queue them up. */
  async function draft() {
    typedMore = drafting;
    if (drafting || waiting) return;
    drafting = true;
    await tell("draft");
    drafting = false;
    if (typedMore) draft();
  }

  /** Keep the browser's history in step, so that Back and Reload lead to the right screen. */
  function remember(action = "", next = route) {
    const entry = { quiz: next };
    if (action === "show" || !route) history?.replaceState(entry, "");
    else if (next !== route) history?.pushState(entry, "");
    route = next;
  }

  function popped() {
    const wanted = history?.state?.quiz;
    if (wanted === undefined) return;
    if (waiting) return void setTimeout(popped, 50);
    route = "";
    act("visit", wanted);
  }

  /** Another tab may have changed the progress. A form is left alone, with its caret. */
  async function returned() {
    if (document.hidden || waiting || find("form")) return;
    const before = drawn;
    const { html } = await send({ action: "show" });
    if (html && html !== drawn && before === drawn && !waiting) draw(html);
  }

  /**
   * One action at a time: a second would carry the form of a screen that Python has left.
   * @param {string} action
   */
  function act(action, value = "") {
    // A reply may have been lost while the computer slept, so ask again for the present screen.
    if (!silent.hidden) send({ action: "show" }).then(receive);
    if (waiting) return;
    root.ariaBusy = "true";
    drafting = false;
    waiting = setTimeout(() => (silent.hidden = false), PATIENCE_MS);
    tell(action, value);
  }

  function tick() {
    const timer = find("[role=timer]");
    if (!timer) return;
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    if (!left && !waiting) act("time-up");
  }

  /** @type {(action: string, value?: string) => void} */
  function moveFocus(action, value) {
    const news = find(`[data-after~="${action}"]`);
    const pressed = ["score", "export"].includes(action) && `[data-action="${action}"]`;
    const same = pressed && findAll(screen, pressed).find((each) => each.value === value);
    const field = find("[data-focus]");
    const chosen = field?.type === "radio" && findAll(field.closest("fieldset"), ":checked")[0];
    const next = action === "submit" && find("[data-next]");
    const target = same || next || (action !== "submit" && news) || chosen || field || find("h2");
    target?.focus({ preventScroll: true });
    if (same) return;
    if (next) next.scrollIntoView({ block: "nearest" });
    else if (news || field?.form) (news ?? field)?.scrollIntoView({ block: "nearest" });
    else if (root.getBoundingClientRect().top < 100) root.scrollIntoView({ block: "start" });
  }

  /** @param {string} html */
  function draw(html) {
    const open = findAll(screen, "details[open][data-key]").map((each) => each.dataset.key);
    screen.innerHTML = drawn = html;
    for (const key of open) find(`[data-key="${key}"]`)?.setAttribute("open", "");
    deadline = Date.now() + 1000 * Number(find("[role=timer]")?.dataset.seconds);
  }

  /** @param {Reply} reply */
  function receive({ action, problem, html, route, file, name }) {
    if (!html && !problem) return;
    clearTimeout(waiting);
    waiting = 0;
    silent.hidden = true;
    root.ariaBusy = "false";
    if (!html) return;
    const value = find(":focus")?.value;
    draw(html);
    remember(action, route);
    if (file) download(file, name);
    if (action !== "show") moveFocus(action, value);
    const said = action === "score" ? findAll(find(":focus")?.closest(".lfl-rubric") ?? null, "[data-scored]") : findAll(screen, "[data-say]");
    spoken.textContent = said.map((each) => each.textContent).join(" ");
    tick();
  }

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    act("submit");
  });
  root.addEventListener("keydown", (event) => {
    // In JupyterLab, a plain key on a button or an option would also be a notebook command.
    if (!event.ctrlKey && !event.metaKey && event.key !== "Escape") event.stopPropagation();
    if (event.key !== "Enter") return;
    const target = targetOf(event);
    // A held key would check an answer and then leave its card unread.
    if (event.repeat && !target.matches("textarea")) return event.preventDefault();
    // Not every browser submits from a checkbox.
    if (target.matches("form input") || (event.ctrlKey && target.form)) {
      event.preventDefault();
      const next = target.closest("[data-drafts]") && boxAfter(target);
      if (next) next.focus();
      else act("submit");
    }
  });
  root.addEventListener("input", (event) => {
    const target = targetOf(event);
    if (target.type === "checkbox" && target.checked) keepAlone(target);
    target.closest(".entry, fieldset")?.querySelector(".mark")?.remove();
    if (target.closest("[data-drafts]")) draft();
  });
  root.addEventListener("click", (event) => {
    /** @type {HTMLButtonElement | null} */
    const control = targetOf(event).closest("[data-action]");
    if (control?.dataset.action) return act(control.dataset.action, control.value);
    if (targetOf(event).closest("[data-copy]")) return copyRubric(targetOf(event));
    const link = targetOf(event).closest('a[href$=".ipynb"]');
    const name = link?.getAttribute("href");
    if (!link || !name) return;
    event.preventDefault();
    const read = () => act("read", name);
    if (openNotebook && link.hasAttribute("data-here")) openNotebook(name).catch(read);
    else read();
  });

  overhear?.(({ action, html }) => html && action !== "show" && draw(html));
  const clock = setInterval(tick, 250);
  const mounted = new AbortController();
  addEventListener("popstate", popped, { signal: mounted.signal });
  document.addEventListener("visibilitychange", returned, { signal: mounted.signal });
  act("show", history?.state?.quiz);
  return () => {
    clearInterval(clock);
    mounted.abort();
  };
}
