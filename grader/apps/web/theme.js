// Light or dark, before the first paint. The forms, labs and quiz follow JupyterLab's attribute.
{
  const KEY = "like-for-like/theme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = "";
  try {
    chosen = localStorage.getItem(KEY) ?? "";
  } catch {
    // Storage is blocked, which saved.js reports.
  }

  const apply = () => {
    const dark = chosen ? chosen === "dark" : system.matches;
    root.dataset.jpThemeLight = String(!dark);
    document.getElementById("theme")?.setAttribute("aria-pressed", String(dark));
  };

  addEventListener("click", ({ target }) => {
    if (!(/** @type {Element} */ (target).closest("#theme"))) return;
    chosen = root.dataset.jpThemeLight === "true" ? "dark" : "light";
    apply();
    try {
      localStorage.setItem(KEY, chosen);
    } catch {
      // The choice lasts until the page is reloaded.
    }
  });
  addEventListener("DOMContentLoaded", apply);
  system.onchange = apply;
  apply();
  // Browsers load no modules into a page that is opened from disk.
  root.classList.toggle("scripted", location.protocol !== "file:");
}
