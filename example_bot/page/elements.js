// Every element is built here, and `append` adds strings as text, so no message is ever read as markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Hides what may be a PIN, even a mistyped one, without moving the offsets of entities. Dates and card numbers stay.
export function withoutPin(text, isAsked = false) {
  const hidden = (digits) => digits.replace(/[^\s]/gu, "•");
  if (isAsked) return text.replace(/\S*\p{Nd}\S*/gu, hidden);
  const isShown = (number) => /^(\d{4}[ -]?\d{4}|\d{4}-\d\d-\d\d|\d\d?-\d\d?-\d{4})$/.test(number);
  return text.replace(/(?<![\d:/])\p{Nd}(?:[ -]?\p{Nd}){4,}(?![\d:/])/gu, (n) => (isShown(n) ? n : hidden(n)));
}
