// A browser may erase a site's storage. This asks it not to, and leads the student to safer places.

import { all } from "../page/dom.js";
import * as saved from "./saved.js";

/** How many forms may be worked on before the student is reminded to download a copy. */
const BEFORE_REMINDING = { phone: 5, mac: 5, other: 20, safe: Infinity };

const installed = matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;
/** Every browser on an iPhone is Safari underneath, and erases a site's storage after a week. */
const isSafari = navigator.vendor.startsWith("Apple");
let asked = false;

/** @returns {Promise<keyof BEFORE_REMINDING>} */
async function risk() {
  if (installed) return "safe";
  if (isSafari) return navigator.maxTouchPoints ? "phone" : "mac";
  return (await navigator.storage?.persisted().catch(() => false)) ? "safe" : "other";
}

/** Something was typed into this form, and no file has it. @param {string} form */
export function noteWork(form) {
  // Not before there is work, since Firefox puts the question to the user.
  if (!asked) navigator.storage?.persist().catch(() => {});
  asked = true;
  const forms = saved.read("uncopied") ?? [];
  if (!forms.includes(form)) saved.write("uncopied", [...forms, form].slice(-BEFORE_REMINDING.other));
}

/** The student has downloaded a copy, or put it off. */
export function stopReminding() {
  saved.write("uncopied", []);
  saved.write("advised", true);
}

/** As a page opens, so that nothing moves while the student types. @param {HTMLElement} main */
export async function adviseOnKeeping(main) {
  const kind = await risk();
  // The Home Screen starts with no work, so it is best offered before there is any.
  const first = isSafari && kind !== "safe" && !saved.read("advised");
  const due = first || (saved.read("uncopied") ?? []).length >= BEFORE_REMINDING[kind];
  const hasWork = saved.keys("cell/").length > 0 || saved.read("uncopied")?.length > 0 || saved.keys("typing/").length > 0;
  for (const each of all("[data-risk]", main)) each.hidden = each.dataset.risk !== kind;
  for (const advice of all(".keeping", main)) {
    advice.hidden = !due;
    for (const each of all("[data-with-work]", advice)) each.hidden = !hasWork;
  }
}
