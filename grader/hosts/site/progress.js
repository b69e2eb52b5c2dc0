// Keeps Python's progress folder in IndexedDB. Loading it, working on it and saving it are one
// transaction, so that two tabs take turns, and neither loses what the other added.

import { PROGRESS } from "./runtime.js";

/** @import { FileSystem } from "./runtime.js" */
/** @typedef {[name: string, modified: number, content: Uint8Array<ArrayBuffer>][]} Folder */

const STORE = "progress";

/** @type {() => Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("like-for-like", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(files: FileSystem) => Folder} */
function listed(files) {
  const names = files.readdir(PROGRESS).filter((name) => !name.startsWith("."));
  return names.sort().map((name) => {
    const path = `${PROGRESS}/${name}`;
    return [name, files.stat(path).mtime.getTime(), files.readFile(path)];
  });
}

/** @type {(files: FileSystem, folder: Folder) => void} */
export function replaceFolder(files, folder) {
  for (const [name] of listed(files)) files.unlink(`${PROGRESS}/${name}`);
  for (const [name, modified, content] of folder) {
    files.writeFile(`${PROGRESS}/${name}`, content);
    files.utime(`${PROGRESS}/${name}`, modified, modified);
  }
}

/** What was last loaded or saved. Until another tab changes it, this one's folder stands, saved or not. @type {Folder} */
let known = [];

/** Run `work` exactly once, and say whether the browser kept its result. @type {(files: FileSystem, work: () => void) => Promise<boolean>} */
export async function withProgress(files, work) {
  let worked = false;
  let database;
  try {
    const transaction = (database = await open()).transaction(STORE, "readwrite");
    const request = transaction.objectStore(STORE).get("folder");
    let after = known;
    request.onsuccess = () => {
      const stored = request.result ?? [];
      if (indexedDB.cmp(stored, known)) replaceFolder(files, (known = stored));
      worked = true;
      work();
      after = listed(files);
      if (indexedDB.cmp(after, stored)) transaction.objectStore(STORE).put(after, "folder");
    };
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    known = after;
    return true;
  } catch {
    if (!worked) work();
    return false;
  } finally {
    database?.close();
  }
}
