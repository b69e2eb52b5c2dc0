// Tell widgets the system's theme as JupyterLab tells them its own.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const tell = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.onchange = tell;
  tell();
}
// Voila calls this during a slow start.
Object.assign(window, { voila_heartbeat() {} });
