// Every element is built here, and `append` adds strings as text, so no message is ever read as markup.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Hides six digits in a row, without moving the offsets of entities.
export const withoutPin = (text) => text.replace(/(?<!\d)\d{3} ?\d{3}(?!\d)/g, (pin) => "•".repeat(pin.length));
