// The page's elements. Whatever the show says goes into them as text.

/** @type {<Kind extends HTMLElement = HTMLInputElement>(id: string) => Kind} */
export const byId = (id) => /** @type {any} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {unknown} [error] None, to clear it. */
export function showError(error) {
  byId('error').textContent = error instanceof Error ? error.message : String(error ?? '');
}

addEventListener('error', (event) => showError(event.error ?? event.message));
addEventListener('unhandledrejection', (event) => showError(event.reason));
