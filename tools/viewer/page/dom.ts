// The elements that `index.html` has. Whatever comes from a file reaches them only as text.

/** An element of `index.html`. */
export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

/** Shows some text in an element, or hides the element. Text that has not changed is left alone, and stays selected. */
export function showText(id: string, text: string | undefined): void {
  const target = byId(id);
  target.hidden = text === undefined;
  if (text !== undefined && target.textContent !== text) target.textContent = text;
}

/** Covers the page with a message. */
export function showCurtain(title: string, text: string, { code = false } = {}): void {
  showText("curtain-title", title);
  showText("curtain-text", text);
  byId("curtain-text").classList.toggle("code", code);
  byId("curtain").hidden = false;
}
