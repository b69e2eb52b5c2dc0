// A link to another chapter turns the page, so that tabs and kernels do not pile up.

/** @import { App, Panel } from "./jupyter" */

/** The notebook that a clicked link leads to, by its path on the server. @type {(event: MouseEvent, app: App, panel: Panel) => string | undefined} */
export function linkedNotebook(event, app, panel) {
  const link = /** @type {Element} */ (event.target).closest(".jp-RenderedMarkdown a, .lfl-view a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const href = link.getAttribute("href") ?? "";
  if (/^[\w-]+\.ipynb$/.test(href)) return panel.context.path.replace(/[^/]*$/, href);
  // Jupyter rewrites the links in text cells to lead to the file itself.
  const files = `${app.serviceManager.serverSettings.baseUrl}files/`;
  const [, path] = (href.startsWith(files) && /^([^?#]+\.ipynb)(\?|$)/.exec(href.slice(files.length))) || [];
  return path && decodeURIComponent(path);
}

/** Save this notebook, open another, and close this one unless it `isInUse`. @type {(app: App, panel: Panel, path: string, isInUse: boolean) => Promise<void>} */
export async function turnTo(app, panel, path, isInUse) {
  const { context, sessionContext } = panel;
  const open = () => app.commands.execute("docmanager:open", { path });
  const exists = await app.serviceManager.contents.get(path, { content: false }).catch(() => null);
  if (exists && !isInUse && context.model.dirty) await context.save().catch(() => null);
  if (!exists || isInUse || context.model.dirty) return void open();
  // Jupyter Notebook has a page for each notebook, where JupyterLab has a tab.
  if (document.body.dataset.notebook) {
    await sessionContext.shutdown();
    const encoded = path.split("/").map(encodeURIComponent).join("/");
    return location.assign(`${app.serviceManager.serverSettings.baseUrl}notebooks/${encoded}`);
  }
  await open();
  await sessionContext.shutdown();
  panel.dispose();
}
