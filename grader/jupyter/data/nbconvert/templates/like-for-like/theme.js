// Tell widgets the system's theme as JupyterLab tells them its own.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.onchange();
}
// Voila calls this during a slow start.
window.voila_heartbeat = () => {};
