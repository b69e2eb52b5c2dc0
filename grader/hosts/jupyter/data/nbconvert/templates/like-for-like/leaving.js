// Ask before leaving a page on which anything is marked data-unsaved. Voila ends the kernel on
// beforeunload, even for someone who then stays, so it hears of it only once the page has gone.
{
  let withheld = false;
  addEventListener("beforeunload", (event) => {
    withheld = event.isTrusted && document.querySelector("[data-unsaved]") !== null;
    if (!withheld) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  addEventListener("pagehide", () => withheld && dispatchEvent(new Event("beforeunload")));
}
