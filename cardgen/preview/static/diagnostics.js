// Errors above the render; warnings and notes folded away below them.
import { byId, counted, isNew, make, setText, withCode } from "./dom.js";

const [errors, remarks] = ["errors", "remarks"].map(byId);

export const countOf = (diagnostics, severity) =>
  diagnostics.reduce((sum, diagnostic) => sum + (diagnostic.severity === severity ? diagnostic.count : 0), 0);

export function showDiagnostics({ diagnostics, render }) {
  const grave = diagnostics.filter((diagnostic) => diagnostic.severity === "error");
  const others = diagnostics.filter((diagnostic) => diagnostic.severity !== "error");
  fill(errors, grave);
  fill(remarks, others);
  const heading = counted(countOf(grave, "error"), "error");
  setText(errors.querySelector("h2"), render ? `${heading}. The last good render is below.` : heading);
  const kinds = ["warning", "note"].filter((severity) => countOf(others, severity));
  setText(remarks.querySelector("summary"), kinds.map((kind) => counted(countOf(others, kind), kind)).join(", "));
  remarks.classList.toggle("warning", kinds.includes("warning"));
}

function fill(section, diagnostics) {
  section.hidden = !diagnostics.length;
  if (isNew(section, diagnostics)) section.querySelector("ul").replaceChildren(...diagnostics.map((each) => itemOf(each, true)));
}

// With `linked`, a diagnostic about a card has a button that goes to it.
export function itemOf(diagnostic, linked) {
  const go = () => document.dispatchEvent(new CustomEvent("show-card", { detail: diagnostic.card }));
  const link = linked && diagnostic.card && make("button", { className: "small", onclick: go }, "Show the card");
  const code = make("span", { className: "code" }, `${diagnostic.severity}[${diagnostic.code}]`);
  return make(
    "li",
    { className: diagnostic.severity },
    ...said(diagnostic, "message", code, link),
    ...diagnostic.hints.flatMap((hint) => said(hint, "hint")),
    diagnostic.count > 1 && make("p", { className: "hint" }, `And ${diagnostic.count - 1} more of this kind.`),
  );
}

const placeName = ({ file, line, column }) => `${file}:${line}:${column}`;

function said({ message, place }, className, ...suffixes) {
  const where = place && make("span", { className: "place" }, placeName(place));
  return [make("p", { className }, where, ...withCode(message), ...suffixes), place?.source && sourceLine(place)];
}

function sourceLine({ line, source: [before, marked, after] }) {
  const element = make("pre", {}, before, make("mark", {}, marked), after);
  element.dataset.line = line;
  return element;
}
