// Turns pages without reloading, so that Python keeps running. Every page is also a plain file.

import { the } from "../page/dom.js";

const FIRST_NOTEBOOK = /^00-.*/;
let shown = location.pathname;
let turns = 0;
let resting = 0; // the timer that remembers the place once scrolling stops

function rememberPlace() {
  if (shown === location.pathname) history.replaceState({ ...history.state, top: scrollY }, "");
}

function goToPlace() {
  const top = history.state?.top;
  const section = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (top === undefined && section) section.scrollIntoView();
  else scrollTo(0, top ?? 0);
}

/** The page at the present address. If that fails, or the site has been rebuilt, the browser loads it. @param {() => void} mount */
async function turn(mount) {
  const mine = ++turns;
  const path = location.pathname;
  const html = await fetch(path).then((response) => response.text()).catch(() => "");
  if (mine !== turns) return;
  const next = new DOMParser().parseFromString(html, "text/html");
  if (next.documentElement.dataset.app !== document.documentElement.dataset.app) return location.reload();
  const { scrollTop } = the("#contents");
  the("#page").replaceWith(the("#page", next));
  the("#contents").scrollTop = scrollTop;
  document.title = next.title;
  clearTimeout(resting); // or the last page's place would become this one's
  shown = path;
  mount();
  the("main").focus({ preventScroll: true });
  requestAnimationFrame(goToPlace);
}

/** The page of this site that a link leads to, if it does. @param {HTMLAnchorElement} link */
function pageOf(link) {
  const href = link.getAttribute("href") ?? "";
  // The quiz links to a chapter by its notebook.
  const [, notebook] = /^([\w-]+)\.ipynb$/.exec(href) ?? [];
  if (notebook) return `${notebook.replace(FIRST_NOTEBOOK, "index")}.html`;
  return /^[\w-]+\.html(#|$)/.test(href) ? href : undefined;
}

/** Call `mount` now, and after each turn of the page. @param {() => void} mount */
export function turnPages(mount) {
  /** @param {MouseEvent} event */
  function follow(event) {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link?.hash) rememberPlace();
    const page = link && pageOf(link);
    if (!page) return;
    link.setAttribute("href", page); // for opening in a new tab
    event.stopPropagation();
    if (event.type !== "click" || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    rememberPlace();
    history[link.href === location.href ? "replaceState" : "pushState"](null, "", page);
    turn(mount);
  }

  for (const type of /** @type {const} */ (["click", "auxclick", "contextmenu"])) addEventListener(type, follow, true);
  addEventListener("popstate", () => {
    turns++;
    if (location.pathname !== shown) turn(mount);
    else if (history.state?.top !== undefined) goToPlace();
  });
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(rememberPlace, 200);
  });
  // The browser would restore the place before the forms have taken up their room.
  history.scrollRestoration = "manual";
  mount();
  if (location.hash || history.state?.top) requestAnimationFrame(goToPlace);
}
