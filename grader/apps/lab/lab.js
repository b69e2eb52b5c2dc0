// Sends a lab's settings to Python and shows the picture that comes back. It computes no figure.

import { Pictures, neighborsOf, stopsOf } from "./ahead.js";
import { OWN, OwnData } from "./own.js";

/** @import { Mount, Send } from "../page/app" */
/** @import { Reply } from "./own.js" */

const BEHIND_MS = 300; // before showing that the picture has yet to catch up
const PATIENCE_MS = 3000;
const GLIDE = { duration: 260, easing: "ease-out" };

/** @type {(value: number, box: HTMLInputElement) => string} */
const clamp = (value, box) => String(Math.min(Math.max(value, Number(box.min)), Number(box.max)));

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => /** @type {HTMLInputElement[]} */ ([...form.elements]);

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {Element} svg */
const shapesOf = (svg) => /** @type {SVGElement[]} */ ([...svg.children]);

/** @param {HTMLFormElement} form */
function readSettings(form) {
  /** @type {Record<string, string | number>} */
  const settings = {};
  for (const field of fieldsOf(form)) {
    if (field.type === "range") {
      const reading = JSON.parse(field.dataset.readings ?? "[]")[field.value];
      field.ariaValueText = reading;
      field.nextElementSibling?.replaceChildren(reading);
      settings[field.name] = stopsOf(field)[field.valueAsNumber];
    } else if (field.type === "number") {
      if (field.validity.rangeOverflow || field.validity.rangeUnderflow) {
        field.value = clamp(field.valueAsNumber, field);
      }
      // While a box is empty or half typed, its last number stands.
      if (field.value !== "") field.dataset.last = field.value;
      settings[field.name] = Number(field.dataset.last);
    } else if (field.type === "button") {
      settings[field.name] = Number(field.value);
    } else if (field.type !== "radio" || field.checked) {
      settings[field.name] = field.value;
    }
  }
  return settings;
}

/** @type {(field: HTMLInputElement, value: number) => void} */
function setNearest(field, value) {
  if (field.type === "range") {
    const distances = stopsOf(field).map((stop) => Math.abs(stop - value));
    field.valueAsNumber = distances.indexOf(Math.min(...distances));
  } else {
    field.value = clamp(Math.round(value / Number(field.step)) * Number(field.step), field);
  }
}

/** @type {(holder: Element, markup: string) => void} */
function updatePicture(holder, markup) {
  const next = document.createElement("template");
  next.innerHTML = markup;
  [...next.content.children].forEach((panel, i) => updatePanel(holder.children[i], panel));
}

/**
 * Only the shapes that differ are replaced: laying out every label again is the slowest step.
 * @type {(svg: Element, next: Element) => void}
 */
function updatePanel(svg, next) {
  const old = shapesOf(svg);
  const shapes = shapesOf(next);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const same = shapes.map((shape, i) => shape.isEqualNode(old[i] ?? null));
  // Asking where a shape is lays out the page, so only those that are replaced are asked.
  const places = new Map(
    old.filter((s, i) => s.dataset.key && !same[i]).map((s) => [s.dataset.key, getComputedStyle(s).transform]),
  );
  shapes.forEach((shape, i) => {
    if (same[i]) return;
    if (old[i]) old[i].replaceWith(shape);
    else svg.append(shape);
    const from = places.get(shape.dataset.key);
    if (from && !still) shape.animate({ transform: [from, shape.style.transform] }, GLIDE);
  });
  for (const spare of old.slice(shapes.length)) spare.remove();
}

/**
 * The holder captures the pointer, because the zone itself may be replaced during the drag.
 * @type {(holder: HTMLElement, form: HTMLFormElement, changed: () => void) => void}
 */
function listenForDrags(holder, form, changed) {
  holder.onpointerdown = (down) => {
    /** @type {SVGElement | null} */
    const zone = targetOf(down).closest("[data-drag]");
    const field = fieldsOf(form).find((each) => each.name === zone?.dataset.drag);
    if (!zone || !field || down.button !== 0) return;
    const { axis, scale } = zone.dataset;
    const [start, end] = [zone.dataset.start, zone.dataset.end].map(Number);
    /** @param {number} share */
    const valueAt = (share) =>
      scale === "geometric" ? start * (end / start) ** share : start + share * (end - start);
    const box = zone.getBoundingClientRect();
    holder.onpointermove = ({ clientX, clientY }) => {
      const share = axis === "x" ? (clientX - box.x) / box.width : (clientY - box.y) / box.height;
      setNearest(field, valueAt(share));
      changed();
    };
    // A finger that turns out to be scrolling the page has set nothing.
    const before = field.value;
    holder.onpointercancel = () => {
      field.value = before;
      changed();
    };
    down.preventDefault();
    holder.setPointerCapture(down.pointerId);
    holder.onpointermove(down);
    // The arrow keys carry on from the drag. A finger would only summon the screen's keyboard.
    if (down.pointerType === "mouse") field.focus({ preventScroll: true });
  };
  holder.onlostpointercapture = () => (holder.onpointermove = holder.onpointercancel = null);
}

/**
 * JupyterLab takes plain keys for its own commands: an arrow would leave the cell, and "1" would
 * make it a heading. Saving and running the cell must still reach it.
 * @param {KeyboardEvent} event
 */
function keepPlainKeys(event) {
  const runs = event.shiftKey && event.key === "Enter";
  if (!(runs || event.ctrlKey || event.metaKey || event.key === "Escape")) event.stopPropagation();
}

/**
 * The form keeps the height of the tallest preset's controls, so that a switch moves nothing.
 * @type {(form: HTMLFormElement, presets: Iterable<Element>) => void}
 */
function reserveHeight(form, presets) {
  const probe = /** @type {HTMLElement} */ (form.cloneNode());
  probe.style.minHeight = "";
  form.after(probe);
  const heights = [...presets].map((preset) => {
    probe.innerHTML = preset.innerHTML;
    return probe.getBoundingClientRect().height;
  });
  probe.remove();
  form.style.minHeight = `${Math.max(...heights)}px`;
}

/** @type {(root: HTMLElement, button: HTMLElement) => void} */
function offerFullScreen(root, button) {
  const holder = /** @type {HTMLElement} */ (root.parentElement);
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () => {
    if (root.matches(":fullscreen")) return document.exitFullscreen();
    holder.style.minHeight = `${holder.offsetHeight}px`; // the page keeps its place meanwhile
    return root.requestFullscreen();
  };
  root.onfullscreenchange = () => {
    const full = root.matches(":fullscreen");
    button.textContent = full ? "Exit full screen" : "Full screen";
    if (!full) holder.style.minHeight = "";
  };
}

/** @type {(el: HTMLElement, send: Send<Reply>) => void} */
function bringToLife(el, send) {
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (el.querySelector(selector));
  const [root, waiting] = [find(".lfl-lab"), find(".lfl-lab-waiting")];
  const [head, form] = /** @type {HTMLFormElement[]} */ ([find(".lfl-lab-head"), find(".lfl-lab-controls")]);
  const preset = () => new FormData(head).get("preset");
  const own = find(".lfl-lab-own") ? new OwnData(find(".lfl-lab-own"), send, start) : undefined;
  const data = () => (preset() === OWN ? own?.identity() : { preset: preset() });
  const wanted = (settings = readSettings(form)) => ({ action: "draw", ...data(), settings });
  const pictures = new Pictures((request) => (own ? own.send(request) : send(request)));
  /** The user's data has no controls until it can be shown. */
  const controls = () => el.querySelector(`template[data-preset="${preset()}"]`);
  let asked = "";

  // One picture is awaited at most. Settings passed through meanwhile are never drawn.
  async function ask() {
    const request = wanted();
    if (!controls() || root.ariaBusy === "true" || JSON.stringify(request) === asked) return;
    asked = JSON.stringify(request);
    root.ariaBusy = "true";
    const timers = [setTimeout(() => root.classList.add("lfl-lab-behind"), BEHIND_MS), setTimeout(() => (waiting.hidden = false), PATIENCE_MS)];
    const reply = await pictures.get(request);
    timers.forEach(clearTimeout);
    waiting.hidden = true;
    root.ariaBusy = "false";
    ask();
    if (root.ariaBusy === "false") root.classList.remove("lfl-lab-behind");
    if (!reply.svg) return; // the data has been replaced meanwhile
    updatePicture(find(".lfl-lab-picture"), reply.svg);
    find(".lfl-lab-sentence").textContent = reply.sentence;
    root.dataset.frame = String(Number(root.dataset.frame) + 1);
    prepare();
  }

  /** A drag could go anywhere, so it is not kept waiting by guesses. */
  function prepare() {
    pictures.prepare(() => {
      const control = fieldsOf(form).find((field) => field === document.activeElement);
      if (!control || control.value === "" || root.ariaBusy === "true" || root.matches(":active")) return [];
      return neighborsOf(JSON.parse(asked).settings, control).map((settings) => wanted(settings));
    });
  }

  function fillForm() {
    form.innerHTML = controls()?.innerHTML ?? "";
    root.classList.toggle("lfl-lab-empty", !controls());
    if (own) own.el.hidden = preset() !== OWN;
  }

  function start() {
    fillForm();
    ask();
  }

  head.onchange = find("[data-act=reset]").onclick = start;
  offerFullScreen(root, find("[data-act=fill]"));
  root.onkeydown = keepPlainKeys;
  form.oninput = ask;
  form.addEventListener("focusin", prepare);
  root.onpointerup = () => setTimeout(prepare);
  form.onsubmit = head.onsubmit = (event) => event.preventDefault();
  form.onchange = (event) => {
    const box = targetOf(event);
    if (box.type === "number") box.value = box.dataset.last ?? "";
  };
  form.onclick = (event) => {
    const button = targetOf(event);
    if (button.type !== "button") return;
    button.value = String(Number(button.value) + 1);
    ask();
  };
  listenForDrags(find(".lfl-lab-picture"), form, ask);

  const reserve = () => reserveHeight(form, root.querySelectorAll(":scope > template"));
  new ResizeObserver(() => requestAnimationFrame(reserve)).observe(head);

  fillForm();
  reserve();
  asked = JSON.stringify(wanted());
  root.ariaBusy = "false";
  root.dataset.frame = "0";
}

/** @type {Mount<Reply>} */
export function mount(el, send) {
  send({ action: "show" }).then(({ html }) => {
    el.innerHTML = html;
    bringToLife(el, send);
  });
  return () => {};
}
