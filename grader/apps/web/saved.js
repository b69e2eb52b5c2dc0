// The chapters' answers, in local storage. It is written at once, so a reload loses no keystroke,
// and each form has an entry of its own, so two tabs do not undo each other.

import { warn } from "../page/dom.js";

/** @typedef {{source: string, metadata: Record<string, unknown>}} SavedCell See site/transfer.py. */

const PREFIX = "like-for-like/1/";
export const NOT_KEPT =
  "This browser is not saving your work, because its storage is blocked or full. Before you " +
  "close or reload this tab, go to Your work and download a copy.";

/** What storage would not take. @type {Map<string, string>} */
const unsaved = new Map();
/** Sends "change" after a write from this tab or another, and "load" once a file has been loaded. */
export const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));

/** @template T @param {() => T} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    warn(NOT_KEPT);
  }
}

/** @param {string} key */
export function read(key) {
  const text = unsaved.get(key) ?? withStorage(() => localStorage.getItem(PREFIX + key));
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function write(key, value) {
  const text = JSON.stringify(value);
  unsaved.set(key, text);
  withStorage(() => {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  });
  changed();
}

function keys() {
  const stored = withStorage(() => Object.keys(localStorage)) ?? [];
  const ours = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...ours, ...unsaved.keys()])];
}

/** @type {(name: string) => SavedCell} */
export const cell = (name) => ({ source: `%%answer ${name}\n`, metadata: {}, ...read(`cell/${name}`) });

/** @type {(name: string, change: Partial<SavedCell>) => void} */
export const setCell = (name, change) => write(`cell/${name}`, { ...cell(name), ...change });

export function cells() {
  const names = keys().flatMap((key) => /^cell\/(.*)/.exec(key)?.[1] ?? []);
  return Object.fromEntries(names.map((name) => [name, cell(name)]));
}

/** A quiz's open question belongs to this tab alone. @type {(topic: string) => object | null} */
export const draft = (topic) => withStorage(() => JSON.parse(sessionStorage.getItem(PREFIX + topic) ?? "null"));

/** @type {(topic: string, value: object) => void} */
export const setDraft = (topic, value) => withStorage(() => sessionStorage.setItem(PREFIX + topic, JSON.stringify(value)));

export function erase() {
  withStorage(() => {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  });
  for (const key of keys()) withStorage(() => localStorage.removeItem(PREFIX + key));
  unsaved.clear();
  changed();
}

addEventListener("storage", changed);
addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some((key) => key.startsWith("cell/"))) event.preventDefault();
});
