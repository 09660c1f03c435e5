// A form for a position, made from the shape of the game's state. It changes the data that it is given.
import { make } from "./dom.js";

const labelOf = (name) => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
const isSimple = (shape) => !["record", "group", "list", "map"].includes(shape.kind);

// `changed(redraw)` is told of each change, and whether the form must be made again.
export function positionForm(shape, position, cards, changed) {
  function control(shape, holder, key, label) {
    const set = (value, redraw = false) => {
      holder[key] = value;
      changed(redraw);
    };
    const element = controls[shape.kind](shape, holder[key], set, label);
    if (isSimple(shape)) element.ariaLabel = label;
    return element;
  }

  function choice(options, value, set) {
    const all = [["", "—"], ...options, ...(value && !options.some(([id]) => id === value) ? [[value, value]] : [])];
    const select = make("select", {}, ...all.map(([id, name]) => make("option", { value: id }, name)));
    return Object.assign(select, { value: value ?? "", onchange: () => set(select.value || null) });
  }

  const button = (text, ariaLabel, onclick) => make("button", { type: "button", className: "small", ariaLabel, onclick }, text);
  const input = (properties, onchange) => make("input", { ...properties, onchange: (event) => onchange(event.target) });

  function grid(shape, rows, label) {
    const head = ["", ...shape.fields.map(([name]) => labelOf(name))].map((name) => make("th", { scope: "col" }, name));
    const body = rows.map(([first, name, entry]) =>
      make(
        "tr",
        {},
        make("th", { scope: "row" }, first),
        ...shape.fields.map(([key, part]) => make("td", {}, control(part, entry, key, `${name}: ${labelOf(key)}`))),
      ),
    );
    const table = make("table", { ariaLabel: label }, make("tr", {}, ...head), ...body);
    return make("div", { className: "scrolls" }, table);
  }

  const controls = {
    number: ({ low, high }, value, set) =>
      input({ type: "number", value: value ?? "", min: low ?? "", max: high ?? "" }, (box) => set(box.value === "" ? null : box.valueAsNumber)),
    flag: (_, value, set) => input({ type: "checkbox", checked: Boolean(value) }, (box) => set(box.checked)),
    choice: (shape, value, set) => choice(shape.options, value, set),
    card: (_, value, set) => choice(cards, value, set),
    text(_, value, set) {
      const element = input({ type: "text", value: value ?? "" }, (box) => set(box.value.trim() || null));
      element.setAttribute("list", "position-names");
      return element;
    },
    record(shape, value, set, label) {
      if (!value) return button("Add", `Add ${label}`, () => set({}, true));
      const parts = shape.fields.map(([key, part]) => {
        const name = labelOf(key);
        const element = control(part, value, key, label ? `${label}: ${name}` : name);
        return make(isSimple(part) ? "label" : "div", { className: isSimple(part) ? "part" : "part wide" }, make("span", { className: "heading" }, name), element);
      });
      return make("div", { className: "parts" }, ...parts, label && button("×", `Remove ${label}`, () => set(null, true)));
    },
    group: (shape, value, _, label) =>
      grid(shape.item, shape.members.filter(([id]) => value?.[id]).map(([id, name]) => [name, name, value[id]]), label),
    list(shape, value, set, label) {
      const items = value ?? [];
      const nameOf = (place) => items[place]?.name ?? `${label} ${place + 1}`;
      const remove = (place) => button("×", `Remove ${nameOf(place)}`, () => set(items.toSpliced(place, 1), true));
      const first = { record: {}, card: cards[0]?.[0], choice: shape.item.options?.[0]?.[0], number: 0 }[shape.item.kind];
      const add = button("+", `Add to ${label}`, () => set([...items, first ?? null], true));
      if (shape.item.kind === "record") {
        return make("div", {}, items.length > 0 && grid(shape.item, items.map((entry, place) => [remove(place), nameOf(place), entry]), label), add);
      }
      const entries = items.map((_, place) => make("span", {}, control(shape.item, items, place, nameOf(place)), remove(place)));
      return make("div", { className: "entries" }, ...entries, add);
    },
    map(shape, value, set, label) {
      const map = value ?? {};
      const without = (gone) => Object.fromEntries(Object.entries(map).filter(([key]) => key !== gone));
      const remove = (key) => button("×", `Remove ${key} from ${label}`, () => set(without(key), true));
      const start = { record: {}, list: [], map: {}, number: 1, flag: true }[shape.item.kind] ?? null;
      const add = input({ type: "text", placeholder: "Add…", ariaLabel: `Add to ${label}`, className: "new-key" }, (box) => {
        if (box.value.trim()) set({ [box.value.trim()]: start, ...map }, true);
      });
      const keys = Object.keys(map);
      if (shape.item.kind === "record" && keys.length) {
        const rows = keys.map((key) => [make("span", {}, remove(key), ` ${labelOf(key)}`), labelOf(key), map[key]]);
        return make("div", {}, grid(shape.item, rows, label), add);
      }
      const entries = keys.map((key) => make("span", {}, `${key} `, control(shape.item, map, key, `${label}: ${key}`), remove(key)));
      return make("div", { className: "entries" }, ...entries, add);
    },
  };

  const names = Object.values(position).flatMap((part) => (Array.isArray(part) ? part.map((each) => each?.name) : []));
  const offered = make("datalist", { id: "position-names" }, ...names.filter(Boolean).map((value) => make("option", { value })));
  return [controls.record(shape, position, () => {}, ""), offered];
}
