// Small helpers. Users' text only ever enters the page as text nodes and attribute values.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

// Messages mark names with backticks.
export const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part)).filter(Boolean);

export function tableOf(head, rows) {
  const line = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, `${cell}`)));
  return make("table", {}, line("th", head), ...rows.map((row) => line("td", row)));
}

// Whether a key belongs to the field that it was pressed in, and so is no shortcut.
export const isTyping = (event) =>
  event.target.matches?.('textarea, select, input:is([type="search"], [type="text"], [type="number"])');

// Live regions speak again whenever their text is set.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setSize(element, [width, height], bleed = 0) {
  for (const [name, value] of Object.entries({ width, height, bleed })) {
    element.style.setProperty(`--${name}`, value);
  }
}

// Leaves alone the children that are in place, and so their focus.
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

const drawnFrom = new WeakMap();

// Whether `data` differs from what `owner` was last asked about.
export function isNew(owner, data) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(owner) === text) return false;
  drawnFrom.set(owner, text);
  return true;
}

export const counted = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

// Widths come in steps, so that zooming asks for few new images.
export function pixelsFor(cssWidth) {
  const wanted = Math.max(cssWidth * Math.max(devicePixelRatio, 1.5), 128);
  return Math.min(Math.round(2 ** (Math.ceil(Math.log2(wanted) * 2) / 2)), 4096);
}

export function setImage(image, address) {
  if (!address) image.removeAttribute("src");
  else if (image.getAttribute("src") !== address || (image.complete && !image.naturalWidth)) image.src = address;
}

// Keeps `near`, the set of watched elements that are on the screen or close to it.
export function watchScrolling(changed) {
  const near = new Set();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](target);
      changed();
    },
    { root: byId("stage"), rootMargin: "200px" },
  );
  const forget = (element) => {
    observer.unobserve(element);
    near.delete(element);
  };
  return { near, watch: (element) => observer.observe(element), forget };
}

export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
