// The copy button of rubric.html, in a chapter and in the quiz. It needs no Jupyter.

/** Where the browser will not copy, the text is shown and selected. @param {Element} button */
export async function copyRubric(button) {
  const found = button.closest(".lfl-rubric")?.querySelectorAll(".copied, pre") ?? [];
  const [note, text] = /** @type {HTMLElement[]} */ ([...found]);
  try {
    await navigator.clipboard.writeText(text.textContent ?? "");
    note.textContent = note.dataset.done ?? "";
  } catch {
    text.hidden = false;
    getSelection()?.selectAllChildren(text);
    note.textContent = note.dataset.refused ?? "";
  }
}
