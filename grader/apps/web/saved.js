// The chapters' answers, in local storage. It is written at once, so a reload loses no keystroke,
// and each form has an entry of its own, so two tabs do not undo each other.

import { mergedCells } from "../form/stored.js";
import { warn } from "../page/dom.js";

/** @import { StoredCell } from "../form/stored.js" */

const PREFIX = "like-for-like/1/";
const RETRY_MS = 2000;
export const NOT_KEPT =
  "This browser is not saving your work, because its storage is blocked or full. Before you " +
  "close or reload this tab, go to Your work and download a copy.";

/** What storage would not take. It is offered again until it does. @type {Map<string, string>} */
const unsaved = new Map();
/** Sends "change" after a write from this tab or another, and "load" once a file has been loaded. */
export const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));
const erasures = new BroadcastChannel(`${PREFIX}erased`);

/** @template T @param {() => T} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    warn(NOT_KEPT);
  }
}

/** @param {string | null | undefined} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key */
const stored = (key) => parsed(withStorage(() => localStorage.getItem(PREFIX + key)));

/** @param {string} key */
export const read = (key) => (unsaved.has(key) ? parsed(unsaved.get(key)) : stored(key));

/** Whether the browser took it. @type {(key: string, value: unknown) => boolean} */
export function write(key, value) {
  const text = JSON.stringify(value);
  unsaved.set(key, text);
  withStorage(() => {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  });
  changed();
  return !unsaved.has(key);
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  withStorage(() => localStorage.removeItem(PREFIX + key));
  return true;
}

/** Those that start so. @param {string} start */
export function keys(start) {
  const ours = (withStorage(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

/** @type {(name: string, value: Partial<StoredCell> | null) => StoredCell} */
const asCell = (name, value) => ({ source: `%%answer ${name}\n`, metadata: {}, ...value });

/** @param {string} name */
export const cell = (name) => asCell(name, read(`cell/${name}`));

/** Whether a block is stored, or "" if it was never begun. @type {(name: string) => "saved" | "failed" | ""} */
export const keptState = (name) => (unsaved.has(`cell/${name}`) ? "failed" : stored(`cell/${name}`) ? "saved" : "");

/** What another tab has stored meanwhile is merged in. @type {(name: string, cell: StoredCell) => void} */
export function setCell(name, cell) {
  const there = stored(`cell/${name}`);
  write(`cell/${name}`, there ? mergedCells(cell, asCell(name, there)) : cell);
}

export function cells() {
  const names = keys("cell/").map((key) => key.slice("cell/".length));
  return Object.fromEntries(names.map((name) => [name, cell(name)]));
}

/** Practice questions from before the progress file held them, each with a way to forget it. @returns {[{item?: object}, () => void][]} */
export function questionsOfThisTab() {
  const ours = (withStorage(() => Object.keys(sessionStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  return ours.map((key) => [parsed(sessionStorage.getItem(key)) ?? {}, () => sessionStorage.removeItem(key)]);
}

export function erase() {
  keys("").forEach(remove);
  changed();
}

/** Every other tab starts afresh, so that none still shows the work. */
export const tellOfErasing = () => erasures.postMessage("");

erasures.onmessage = () => {
  unsaved.clear();
  location.reload();
};
setInterval(() => {
  for (const key of [...unsaved.keys()]) {
    if (key.startsWith("cell/")) setCell(key.slice("cell/".length), read(key));
    else write(key, read(key));
  }
}, RETRY_MS);
addEventListener("storage", changed);
addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some((key) => /^(cell|typing)\//.test(key))) event.preventDefault();
});
