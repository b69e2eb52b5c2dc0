// The kernel draws every view and checks every mark. This only carries keys and clicks to it.
export default {
  render({ model, el }) {
    let busy = false;
    const find = (selector) => el.querySelector(selector);
    const setUnsaved = (unsaved) => el.toggleAttribute("data-unsaved", unsaved);
    const ticks = () => [...el.querySelectorAll("input[name=tick]")];

    function show(html) {
      el.innerHTML = html;
      busy = false;
      setUnsaved(false);
      find("[data-focus]")?.focus({ preventScroll: true });
      find(".lfl-review-work")?.scrollIntoView({ block: "nearest" });
    }

    function ask(action, value = "") {
      if (busy) return;
      busy = true;
      find(".lfl-review").setAttribute("aria-busy", "true");
      const form = find("form.lfl-review-mark");
      // Whatever was changed is saved on the way out, however the answer is left.
      const mark = form?.elements.score && ("unsaved" in el.dataset || action === "save") && {
        score: form.elements.score.value,
        comment: form.elements.comment.value,
        ticks: ticks().filter((tick) => tick.checked).map((tick) => Number(tick.value)),
      };
      model.send({ action, value, mark: mark || null, view: find(".lfl-review").dataset.view });
    }

    function award(points) {
      const score = find("input[name=score]");
      if (!score) return;
      score.value = points;
      setUnsaved(true);
    }

    function awardTicks() {
      const shares = JSON.parse(find("[data-shares]").dataset.shares);
      award(shares[ticks().filter((tick) => tick.checked).length]);
    }

    function awardAll(button) {
      for (const tick of ticks()) tick.checked = button.value !== "0";
      award(button.value);
    }

    model.on("msg:custom", (reply) => {
      if (reply.html) return show(reply.html);
      busy = false;
      find(".lfl-review").setAttribute("aria-busy", "false");
      find(".lfl-review-problem").textContent = reply.problem;
    });

    el.addEventListener("input", (event) => {
      if (event.target.closest("form.lfl-review-mark")) setUnsaved(true);
      if (event.target.name === "tick") awardTicks();
    });

    el.addEventListener("click", (event) => {
      const button = event.target.closest("button[type=button]");
      if (button?.name === "award") {
        awardAll(button);
        find("[data-focus]").focus({ preventScroll: true });
      } else if (button) ask(button.name, button.value);
    });

    el.addEventListener("submit", (event) => {
      event.preventDefault();
      ask(event.target.dataset.action, event.target.elements.student?.value);
    });

    function onKey(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      const inForm = event.target.closest("form.lfl-review-mark");
      if (event.key === "Enter" && !event.shiftKey && !event.target.matches("button, summary")) {
        if (event.target.matches("input") && !inForm) return;
        event.preventDefault();
        if (!event.repeat) find("form.lfl-review-mark")?.requestSubmit();
      } else if (event.key === "Escape") {
        find("[data-focus]")?.focus();
      } else if (!event.target.matches("textarea, input:not([type=checkbox])")) {
        const control = find(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
        if (!control) return;
        event.preventDefault();
        if (busy) return;
        if (control.matches("textarea, input[type=text]")) {
          control.focus();
          if (control.matches("input")) control.select();
        } else control.click();
      }
    }

    document.addEventListener("keydown", onKey);
    show(model.get("page"));
    // Voila draws the widget before it is on the page, where nothing can take the focus.
    const appearing = new ResizeObserver(() => {
      if (!el.offsetHeight) return;
      appearing.disconnect();
      find("[data-focus]")?.focus({ preventScroll: true });
    });
    appearing.observe(el);
    return () => {
      appearing.disconnect();
      document.removeEventListener("keydown", onKey);
    };
  },
};
