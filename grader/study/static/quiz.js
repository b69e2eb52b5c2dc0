// Sends each action to Python, and shows the screen that comes back. Nothing is marked here.

const PATIENCE = 4000; // milliseconds before saying that Python is silent

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function valuesOf(form) {
  const data = new FormData(form);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
}

function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download: "like-for-like-progress.csv" }).click();
}

// "None of these" and the other tick boxes exclude each other.
function keepAlone(box) {
  for (const other of box.closest("fieldset").querySelectorAll("input")) {
    if (other !== box && ("alone" in box.dataset || "alone" in other.dataset)) other.checked = false;
  }
}

// In JupyterLab or Notebook, open the student's own copy of a chapter that lies beside this one.
async function openNotebook(model, name) {
  const { resolver, linkHandler } = model.widget_manager.rendermime;
  const link = element("a", { hidden: true });
  linkHandler.handleLink(link, decodeURI(await resolver.resolveUrl(name)));
  document.body.append(link);
  link.click();
  link.remove();
}

function render({ model, el }) {
  const view = Math.random();
  const root = element("section", { className: "lfl-quiz tex2jax_ignore mathjax_ignore" });
  const screen = element("div");
  const spoken = element("div", { className: "spoken", role: "status" });
  const silent = element("p", {
    className: "note silent",
    hidden: true,
    textContent:
      "Python is not answering. In a notebook, wait for other cells to finish, or run this one " +
      "again. Otherwise start the quiz again, and reload the page.",
  });
  root.ariaLabel = "Quiz";
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Enter and the arrows
  root.append(screen, silent, spoken);
  el.append(root);

  let waiting; // the timer that runs while a reply is awaited
  let deadline;

  function send(action, value = "") {
    const form = screen.querySelector("form");
    model.send({ view, action, value, form: form && valuesOf(form) });
  }

  // One action at a time: a second would carry the form of a screen that Python has left.
  function act(action, value) {
    // A reply may have been lost while the computer slept, so ask again for the present screen.
    if (!silent.hidden) model.send({ view, action: "show" });
    if (waiting) return;
    root.ariaBusy = "true";
    waiting = setTimeout(() => (silent.hidden = false), PATIENCE);
    send(action, value);
  }

  function tick() {
    const timer = screen.querySelector("[role=timer]");
    if (!timer) return;
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    if (!left && !waiting) act("time-up");
  }

  function moveFocus(action, value) {
    const find = (selector) => screen.querySelector(selector);
    const news = find(`[data-after~="${action}"]`);
    const pressed = ["tick", "export"].includes(action) && `[data-action="${action}"]`;
    const same = pressed && [...screen.querySelectorAll(pressed)].find((e) => e.value === value);
    const field = find("[data-focus]");
    const chosen = field?.type === "radio" && field.closest("fieldset").querySelector(":checked");
    const target = same || (action !== "submit" && news) || chosen || field || find("h2");
    target?.focus({ preventScroll: true });
    if (same) return;
    if (news || field?.form) (news ?? field).scrollIntoView({ block: "nearest" });
    else if (root.getBoundingClientRect().top < 100) root.scrollIntoView({ block: "start" });
  }

  function show(reply) {
    const own = reply.view === view;
    const value = document.activeElement?.value;
    const open = [...screen.querySelectorAll("details[open][data-key]")].map((e) => e.dataset.key);
    if (!own && reply.action === "show") return;
    screen.innerHTML = reply.html;
    for (const key of open) screen.querySelector(`[data-key="${key}"]`)?.setAttribute("open", "");
    deadline = Date.now() + 1000 * screen.querySelector("[role=timer]")?.dataset.seconds;
    if (own) {
      waiting = clearTimeout(waiting);
      silent.hidden = true;
      root.ariaBusy = "false";
      if (reply.file) download(reply.file);
      if (reply.action !== "show") moveFocus(reply.action, value);
      const said = [...screen.querySelectorAll("[data-say]")];
      spoken.textContent = said.map((each) => each.textContent).join(" ");
    }
    tick();
  }

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    act("submit");
  });
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // A held key would check an answer and then leave its card unread.
    if (event.repeat && !event.target.matches("textarea")) return event.preventDefault();
    // Not every browser submits from a tick box.
    if (event.target.matches("form input") || (event.ctrlKey && event.target.form)) {
      event.preventDefault();
      act("submit");
    }
  });
  root.addEventListener("input", ({ target }) => {
    if (target.type === "checkbox" && target.checked) keepAlone(target);
    if (target.closest("[data-drafts]") && !waiting) send("draft");
  });
  root.addEventListener("click", (event) => {
    const control = event.target.closest("[data-action]");
    if (control) return act(control.dataset.action, control.value);
    const link = event.target.closest('a[href$=".ipynb"]');
    if (!link) return;
    event.preventDefault();
    const name = link.getAttribute("href");
    if ("here" in link.dataset) openNotebook(model, name).catch(() => act("read", name));
    else act("read", name);
  });

  model.on("msg:custom", show);
  const clock = setInterval(tick, 250);
  act("show");
  return () => {
    model.off("msg:custom", show);
    clearInterval(clock);
  };
}

export default { render };
