// Hands the pages their Python, and has the service worker keep a copy of the site.

import { connect } from "../../apps/web/python.js";
import { showOffline, start } from "../../apps/web/web.js";
import { host, idle } from "./carrier.js";

async function saveForOffline() {
  await host.carry({ to: "fetch" }); // the rest of Python
  const { installing, active } = await navigator.serviceWorker.register("offline.js");
  installing?.addEventListener("statechange", () => installing.state === "redundant" && !active && showOffline("never"));
  await navigator.serviceWorker.ready;
  showOffline("ready");
}

connect(host);
start();
// Any sooner, and it would compete with the first answer for the connection.
idle().then(saveForOffline).catch(() => showOffline("never"));
