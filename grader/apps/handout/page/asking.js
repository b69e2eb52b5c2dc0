// A question to the student, in the bar at the bottom. It takes no click or keystroke from the page.

import { element } from "../../form/earlier.js";
import { paragraph, the } from "../../page/dom.js";

/** @type {((answer?: boolean) => void) | undefined} */
let settle;

export const isAsking = () => Boolean(settle);

/** Withdraw the question that is open, if there is one. */
export const stopAsking = () => settle?.();

/** The answer, or undefined if the question is withdrawn. @type {(words: string, yes: string, no: string) => Promise<boolean | undefined>} */
export function ask(words, yes, no) {
  stopAsking();
  const place = the("#asking");
  return new Promise((resolve) => {
    settle = (answer) => {
      settle = undefined;
      place.replaceChildren();
      resolve(answer);
    };
    const buttons = element("div", { className: "buttons" });
    // The second click of a double click must not answer the next question.
    buttons.append(...[yes, no].map((textContent) => element("button", { textContent, onclick: ({ detail }) => detail > 1 || settle?.(textContent === yes) })));
    place.replaceChildren(paragraph(words), buttons);
    if (!document.activeElement?.closest("#questions")) place.focus();
  });
}
