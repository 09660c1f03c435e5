// Offers slots after `$`, icons after `[`, and the game's phrases at the start of a sentence.
import { byId, make } from "./dom.js";
import { get } from "./server.js";

const MOST = 8;
const list = byId("completions");
let known = null;
let offer = null; // { input, start, options, active }

export function offerCompletions(input) {
  Object.assign(input, { ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("focus", () => (known = get("/api/completions").catch(() => null)));
  input.addEventListener("input", () => offer !== false && update(input));
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => onKey(event, input));
}

async function update(input, all = false) {
  const before = input.value.slice(0, input.selectionStart);
  const found = input.readOnly ? null : await optionsFor(before, all);
  if (before !== input.value.slice(0, input.selectionStart) || document.activeElement !== input) return;
  if (!found?.options.length) return close();
  offer = { ...found, input, options: found.options.slice(0, all ? 60 : MOST) };
  input.after(list);
  draw();
}

async function optionsFor(before, all) {
  const { slots, icons, phrases } = (await known) ?? { slots: [], icons: [], phrases: [] };
  const [token] = /(?<!\$)\$[\w.]*$|\[[\w:-]*$/.exec(before) ?? [];
  const typed = token ?? /(?:^|[.!?]\s+|\n)([^.!?\n]*)$/.exec(before)?.[1] ?? "";
  const [start, word] = [before.length - typed.length, typed.toLowerCase()];
  const beginning = ([text]) => text.toLowerCase().startsWith(word);
  // Enter takes a slot or an icon. It takes a phrase only once one is picked, as it may mean a new line.
  if (!token) return { start, active: all ? 0 : -1, options: all || word.length > 1 ? phrases.filter(beginning) : [] };
  const own = (token[0] === "$" ? slots : icons).filter(([text]) => text.toLowerCase().includes(word.slice(1)));
  own.sort((a, b) => beginning(b) - beginning(a));
  const named = token[0] === "[" && word.length > 2 ? await get(`/api/icons/${word.slice(1)}`).catch(() => null) : null;
  return { start, active: 0, options: [...own, ...(named?.icons ?? [])].filter(([text]) => text !== typed) };
}

function draw() {
  const items = offer.options.map(([text, about], place) => {
    const item = make("li", { id: `completion-${place}`, role: "option", ariaSelected: place === offer.active });
    item.append(make("code", {}, text), make("span", {}, about));
    item.onpointerdown = (event) => {
      event.preventDefault();
      accept(place);
    };
    return item;
  });
  list.replaceChildren(...items);
  list.hidden = false;
  items[offer.active]?.scrollIntoView({ block: "nearest" });
  offer.input.setAttribute("aria-activedescendant", items[offer.active]?.id ?? "");
}

function close() {
  offer?.input?.removeAttribute("aria-activedescendant");
  [offer, list.hidden] = [null, true];
  byId("editor").append(list); // a field's row may be replaced
}

function accept(place) {
  const { input, start, options } = offer;
  const [text] = options[place];
  close();
  offer = false; // what is inserted asks for no more
  input.setSelectionRange(start, input.selectionStart);
  // Unlike setting the value, this leaves the browser's own undo working.
  document.execCommand("insertText", false, text);
  offer = null;
  const argument = text[0] !== "$" && /\$\w+/.exec(text);
  if (argument) input.setSelectionRange(start + argument.index, start + argument.index + argument[0].length);
}

function onKey(event, input) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.ctrlKey && event.key === " ") update(input, true);
  else if (!offer || event.isComposing) return;
  else if (step) {
    offer.active = (Math.max(offer.active, step < 0 ? 0 : -1) + step + offer.options.length) % offer.options.length;
    draw();
  } else if (event.key === "Enter" && offer.active >= 0 && !event.ctrlKey && !event.metaKey) accept(offer.active);
  else if (event.key === "Escape") close();
  else return void (/^(Arrow|Home|End)/.test(event.key) && close());
  event.preventDefault();
  event.stopPropagation();
}
