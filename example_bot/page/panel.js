import { element } from "./elements.js";

function highlighted(text, entities) {
  const characters = [...text]; // Rasa counts code points, and JavaScript strings do not.
  const between = (start, end) => characters.slice(start, end).join("");
  const parts = [];
  let done = 0;
  for (const { start, end, entity, role, value } of [...entities].sort((a, b) => a.start - b.start)) {
    if (start < done) continue;
    const span = between(start, end);
    const name = role ? `${entity} (${role})` : entity;
    const label = span === value || span.includes("•") ? name : `${name}: ${value}`;
    parts.push(between(done, start), element("mark", {}, span, element("small", {}, label)));
    done = end;
  }
  return [...parts, between(done)];
}

function intentRow({ name, confidence }) {
  const meter = element("meter", { value: confidence, ariaLabel: name });
  return element("li", {}, element("code", {}, name), meter, `${Math.round(confidence * 100)} %`);
}

export function showParse(parse, shown, unsureLabel) {
  const card = element(
    "li",
    {},
    element("p", {}, ...highlighted(shown, parse.entities)),
    element("span", { className: "language" }, parse.language ?? unsureLabel),
    element("ul", {}, ...parse.intents.map(intentRow)),
  );
  document.querySelector("#parses").prepend(card);
  document.querySelector("#panel-hint").hidden = true;
}
