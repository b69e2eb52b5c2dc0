// Mounts the app, and pairs each of its messages with the server's reply.

/** @import { Mount, Send } from "../../apps/page/app" */

const MAX_MESSAGE = 1_000_000; // bytes, as in server.py
const GONE =
  "The connection has closed, so nothing more can be saved. Copy anything that you were typing. " +
  "Then run the command again if it has stopped, and open the link that it prints.";
const TOO_LONG = "That text is too long, so it was not saved. Shorten it, and try again.";

const failure = /** @type {HTMLElement} */ (document.getElementById("failure"));
const socket = new WebSocket(`ws://${location.host}/messages`);
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
/** @type {Map<number, (reply: object) => void>} */
const awaited = new Map();
let sent = 0;

/** @type {Send<object>} */
async function send(message) {
  const id = ++sent;
  const text = JSON.stringify({ id, message });
  return new Promise((resolve) => {
    if (new Blob([text]).size > MAX_MESSAGE) return refuse(TOO_LONG, resolve);
    awaited.set(id, resolve);
    opened.then(() => socket.send(text));
  });
}

/** @type {(why: string, resolve?: (reply: object) => void) => void} */
function refuse(why, resolve) {
  failure.textContent = why;
  resolve?.({ problem: why });
}

socket.addEventListener("message", ({ data }) => {
  const answer = JSON.parse(data);
  failure.textContent = "";
  if (answer.failure) refuse(answer.failure, awaited.get(answer.id));
  else awaited.get(answer.id)?.(answer.reply);
  awaited.delete(answer.id);
});
socket.addEventListener("close", () => refuse(GONE));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

// The apps learn the theme as JupyterLab tells it.
const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
dark.dispatchEvent(new Event("change"));

// A cookie now stands for the token, which should not show on a shared screen.
history.replaceState(history.state, "", location.pathname);
/** @type {{mount: Mount<object>}} */
const { mount } = await import(new URL("app.js", location.href).href);
mount(/** @type {HTMLElement} */ (document.querySelector("main")), send, { history });
export {};
