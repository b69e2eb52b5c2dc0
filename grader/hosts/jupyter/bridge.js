// The anywidget front end of every app. It pairs each message with its reply.

/** @import { Mount, Send } from "../../apps/page/app" */
/** @typedef {(delivered: {id: number, reply: object}) => void} Receiver */
/**
 * @typedef {object} Model
 * @property {((name: "script" | "sheet") => string) & ((name: "opening") => object | null)} get
 * @property {(content: object) => void} send
 * @property {(event: "msg:custom", receiver: Receiver) => void} on
 * @property {(event: "msg:custom", receiver: Receiver) => void} off
 * @property {{rendermime: Links}} widget_manager
 */
/**
 * @typedef {object} Links
 * @property {{resolveUrl(url: string): Promise<string>}} resolver
 * @property {{handleLink(link: HTMLElement, path: string): void}} linkHandler
 */

/** @type {(links: Links, name: string) => Promise<void>} */
async function openNotebook({ resolver, linkHandler }, name) {
  const link = Object.assign(document.createElement("a"), { hidden: true });
  linkHandler.handleLink(link, decodeURI(await resolver.resolveUrl(name)));
  document.body.append(link);
  link.click();
  link.remove();
}

/** @param {{model: Model, el: HTMLElement}} view */
async function render({ model, el }) {
  const url = URL.createObjectURL(new Blob([model.get("script")], { type: "text/javascript" }));
  /** @type {{mount: Mount<object>}} */
  const { mount } = await import(url);
  URL.revokeObjectURL(url);

  /** @type {Map<number, (reply: object) => void>} */
  const awaited = new Map();
  /** @type {((reply: object) => void) | undefined} */
  let overhearer;

  /** @type {Send<object>} */
  async function send(message) {
    const opening = "action" in message && message.action === "show" && model.get("opening");
    if (opening) return opening;
    const id = Math.random(); // a widget may be shown twice, and each copy hears every reply
    model.send({ id, message });
    return new Promise((resolve) => awaited.set(id, resolve));
  }

  /** @type {Receiver} */
  function receive({ id, reply }) {
    (awaited.get(id) ?? overhearer)?.(reply);
    awaited.delete(id);
  }

  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = model.get("sheet");
  model.on("msg:custom", receive);
  const unmount = mount(el, send, {
    overhear: (listener) => (overhearer = listener),
    openNotebook: async (name) => openNotebook(model.widget_manager.rendermime, name),
  });
  return () => {
    model.off("msg:custom", receive);
    unmount();
    style.remove();
  };
}

export default { render };
