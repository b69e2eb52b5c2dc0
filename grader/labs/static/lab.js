// Sends a lab's settings to Python and shows the picture that comes back. It computes no figure.

const PATIENCE_MS = 3000;
const GLIDE = { duration: 260, easing: "ease-out" };

const stopsOf = (slider) => JSON.parse(slider.dataset.stops);
const clamp = (value, box) => Math.min(Math.max(value, Number(box.min)), Number(box.max));

function readSettings(form) {
  const settings = {};
  for (const field of form.elements) {
    if (field.type === "range") {
      const reading = JSON.parse(field.dataset.readings)[field.value];
      field.nextElementSibling.textContent = field.ariaValueText = reading;
      settings[field.name] = stopsOf(field)[field.value];
    } else if (field.type === "number") {
      // While a box is empty or half typed, its last number stands.
      if (field.value !== "") field.dataset.last = clamp(field.valueAsNumber, field);
      settings[field.name] = Number(field.dataset.last);
    } else if (field.type === "button") {
      settings[field.name] = Number(field.value);
    } else if (field.type !== "radio" || field.checked) {
      settings[field.name] = field.value;
    }
  }
  return settings;
}

function setNearest(field, value) {
  if (field.type === "range") {
    const distances = stopsOf(field).map((stop) => Math.abs(stop - value));
    field.value = distances.indexOf(Math.min(...distances));
  } else {
    field.value = clamp(Math.round(value / field.step) * field.step, field);
  }
}

// Only the shapes that differ are replaced: laying out every label again is the slowest step.
function updatePicture(svg, markup) {
  const next = document.createElement("template");
  next.innerHTML = markup;
  const old = [...svg.children];
  const shapes = [...next.content.firstElementChild.children];
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const places = new Map(
    old.filter((s) => s.dataset.key).map((s) => [s.dataset.key, getComputedStyle(s).transform]),
  );
  shapes.forEach((shape, i) => {
    if (shape.isEqualNode(old[i] ?? null)) return;
    if (old[i]) old[i].replaceWith(shape);
    else svg.append(shape);
    const from = places.get(shape.dataset.key);
    if (from && !still) shape.animate({ transform: [from, shape.style.transform] }, GLIDE);
  });
  for (const spare of old.slice(shapes.length)) spare.remove();
}

// The holder captures the pointer, because the zone itself may be replaced during the drag.
function listenForDrags(holder, form, changed) {
  holder.onpointerdown = (down) => {
    const zone = down.target.closest("[data-drag]");
    if (!zone || down.button !== 0) return;
    const { drag, axis, scale } = zone.dataset;
    const [start, end] = [zone.dataset.start, zone.dataset.end].map(Number);
    const valueAt = (share) =>
      scale === "geometric" ? start * (end / start) ** share : start + share * (end - start);
    const box = zone.getBoundingClientRect();
    const field = form.elements[drag];
    holder.onpointermove = ({ clientX, clientY }) => {
      const share = axis === "x" ? (clientX - box.x) / box.width : (clientY - box.y) / box.height;
      setNearest(field, valueAt(share));
      changed();
    };
    down.preventDefault();
    holder.setPointerCapture(down.pointerId);
    holder.onpointermove(down);
    // The arrow keys carry on from the drag. A finger would only summon the screen's keyboard.
    if (down.pointerType === "mouse") field.focus({ preventScroll: true });
  };
  holder.onlostpointercapture = () => (holder.onpointermove = null);
}

// JupyterLab takes plain keys for its own commands: an arrow would leave the cell, and "1" would
// make it a heading. Saving and running the cell must still reach it.
function keepPlainKeys(event) {
  const runs = event.shiftKey && event.key === "Enter";
  if (!(runs || event.ctrlKey || event.metaKey || event.key === "Escape")) event.stopPropagation();
}

function render({ model, el }) {
  el.innerHTML = model.get("page");
  const root = el.querySelector(".lfl-lab");
  const [head, form, holder, waiting, sentence] = [
    "head", "controls", "picture", "waiting", "sentence",
  ].map((part) => root.querySelector(`.lfl-lab-${part}`));
  const view = Math.random(); // one widget may be shown twice, and each copy hears every reply
  const preset = () => head.elements.preset.value;
  const wanted = () => JSON.stringify({ preset: preset(), settings: readSettings(form) });
  let asked, timer;

  // One request is in flight at most. Settings passed through meanwhile are never drawn.
  function ask() {
    const request = wanted();
    if (root.ariaBusy === "true" || request === asked) return;
    asked = request;
    root.ariaBusy = "true";
    timer = setTimeout(() => (waiting.hidden = false), PATIENCE_MS);
    model.send({ view, ...JSON.parse(request) });
  }

  function receive(reply) {
    if (reply.view !== view) return;
    clearTimeout(timer);
    waiting.hidden = true;
    root.ariaBusy = "false";
    ask();
    updatePicture(holder.firstElementChild, reply.svg);
    sentence.textContent = reply.sentence;
    root.dataset.frame = Number(root.dataset.frame) + 1;
  }

  function fillForm() {
    form.innerHTML = root.querySelector(`template[data-preset="${preset()}"]`).innerHTML;
  }

  head.onchange = head.querySelector("button").onclick = () => {
    fillForm();
    ask();
  };
  root.onkeydown = keepPlainKeys;
  form.oninput = ask;
  form.onsubmit = head.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    if (target.type === "number") target.value = target.dataset.last;
  };
  form.onclick = ({ target }) => {
    if (target.type !== "button") return;
    target.value = Number(target.value) + 1;
    ask();
  };
  listenForDrags(holder, form, ask);
  model.on("msg:custom", receive);

  fillForm();
  asked = wanted();
  root.ariaBusy = "false";
  root.dataset.frame = 0;
  return () => model.off("msg:custom", receive);
}

export default { render };
