// Brings each page to life: its forms and apps, and the contents.

import { mountAnswers } from "./answers.js";
import { mountApps } from "./apps.js";
import { all, the } from "../page/dom.js";
import { mountFiles } from "./files.js";
import { adviseOnKeeping } from "./keeping.js";
import * as saved from "./saved.js";
import { turnPages } from "./turning.js";

const OFFLINE = {
  saving: "The site is being saved for use without a connection. Keep it open for a moment.",
  ready: "The whole site is saved in this browser, so it works without a connection.",
  never: "This browser did not save the site, so it needs a connection. Saving needs an https address, and may not work in a private window.",
};
const root = document.documentElement;
const menu = the("#menu");

/** @param {boolean} open */
function showMenu(open) {
  menu.ariaExpanded = String(open);
  root.classList.toggle("menu-open", open);
  the("main").inert = open;
}

function showPoints() {
  /** @param {string} [chapter] */
  const pointsIn = (chapter) => Number(Number(saved.read(`points/${chapter}`)).toFixed(2));
  for (const figure of all("[data-points]")) figure.textContent = String(pointsIn(figure.dataset.points));
  for (const ring of all("[data-ring]")) {
    const [points, outOf] = [pointsIn(ring.dataset.ring), Number(ring.dataset.outOf)];
    ring.style.setProperty("--share", String(points / outOf));
    ring.classList.toggle("full", points >= outOf);
    ring.title = ring.ariaLabel = `${points} of ${outOf} points`;
  }
}

/** @param {keyof OFFLINE} state */
export function showOffline(state = /** @type {keyof OFFLINE} */ (root.dataset.saved ?? "saving")) {
  root.dataset.saved = state;
  for (const note of all("main [data-offline]")) note.textContent = OFFLINE[state];
}

/** The first page offers the chapter that was open last. @param {string} chapter */
function offerToResume(chapter) {
  const [offer] = all("[data-resume]");
  if (!offer) return saved.write("last", chapter);
  const last = all("[data-ring]").find((ring) => ring.dataset.ring === saved.read("last"))?.closest("a");
  if (!last) return;
  the("a", offer).setAttribute("href", last.getAttribute("href") ?? "");
  the("a", offer).textContent = last.children[1].textContent;
  offer.hidden = false;
}

/** Not with scrollIntoView, after which the Tab key would start from there. */
function revealChapter() {
  const [contents, [item]] = [the("#contents"), all("#contents > ol > li:has([aria-current])")];
  if (!item) return;
  const top = item.offsetTop - contents.scrollTop;
  if (top < the("ul", contents).offsetHeight || top + item.offsetHeight > contents.clientHeight) {
    contents.scrollTop = item.offsetTop - (contents.clientHeight - item.offsetHeight) / 2;
  }
}

function markWide() {
  // The last few pixels of a table are only padding.
  for (const each of all(".text :is(.scrolls, pre)")) each.classList.toggle("wide", each.scrollWidth > each.clientWidth + 4);
}

let mounted = new AbortController();

function mount() {
  mounted.abort();
  mounted = new AbortController();
  const main = the("main");
  const { chapter } = main.dataset;
  if (chapter) {
    mountAnswers(main, chapter, mounted.signal);
    offerToResume(chapter);
  }
  mountApps(main, mounted.signal);
  mountFiles(main);
  adviseOnKeeping(main);
  showMenu(false);
  showPoints();
  showOffline();
  markWide();
  revealChapter();
}

export function start() {
  menu.onclick = () => {
    showMenu(menu.ariaExpanded !== "true");
    revealChapter();
  };
  addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest(".sections a, .skip") && showMenu(false));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || menu.ariaExpanded !== "true") return;
    showMenu(false);
    menu.focus();
  });
  addEventListener("resize", () => menu.offsetParent || showMenu(false));
  addEventListener("resize", markWide);
  saved.changes.addEventListener("change", showPoints);
  turnPages(mount);
}
