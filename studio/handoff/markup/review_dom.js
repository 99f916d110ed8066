// Small helpers for the page's elements.

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ ($(id));
/** @param {string} id */
export const buttonsIn = (id) => [...$(id).querySelectorAll("button")];
/** @param {Element} button @param {boolean} pressed */
export const press = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

/**
 * Words only ever enter the page as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} words */
export const aside = (words) => element("p", { className: "aside" }, words);
/** @param {string} tone @param {string} words */
export const badge = (tone, words) => element("span", { className: `badge ${tone}` }, words);
/** A second click would land on whatever took its place. @param {string} words @param {() => void} action */
export const link = (words, action) => element("button", { className: "link", onclick: ({ detail }) => detail < 2 && action() }, words);

/** Setting it needlessly would move the caret. @param {string} id @param {string} text */
export function fill(id, text) {
  if (field(id).value !== text) field(id).value = text;
}
