/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks its element ${id}.`);
  return found;
}

/**
 * Leaves an unchanged text alone, so that it can be selected.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A copy of the first element of a template.
 * @param {string} id
 */
export function copyOf(id) {
  return /** @type {HTMLElement} */ (byId(id, HTMLTemplateElement).content.children[0].cloneNode(true));
}

/**
 * Gives a list an element for each item, and has `show` bring each up to date.
 * @template Item
 * @param {string} id The list's. That of its elements' template ends in "-item".
 * @param {Item[]} items
 * @param {(element: HTMLElement, item: Item) => void} show
 * @param {(element: HTMLElement, place: number) => void} [prepare] For a new element.
 */
export function showList(id, items, show, prepare) {
  const { children } = byId(id, HTMLElement);
  while (children.length > items.length) children[items.length].remove();
  items.forEach((item, place) => {
    if (place === children.length) {
      const element = byId(id, HTMLElement).appendChild(copyOf(`${id}-item`));
      prepare?.(element, place);
    }
    show(/** @type {HTMLElement} */ (children[place]), item);
  });
}

/**
 * Fills the parts of an element that are marked as text, in order.
 * @param {Element} element
 * @param {string[]} texts
 */
export function setTexts(element, texts) {
  element.querySelectorAll("[data-text]").forEach((part, at) => setText(part, texts[at]));
}
