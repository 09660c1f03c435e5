// A document's pages. The old ones stay until the new ones have come.
import { byId, make, pixelsFor, setImage, setSize, watchScrolling } from "./dom.js";

const LEAST_FOR_SPREADS = 2.6; // pixels to a millimetre; any smaller, and a booklet is hard to read
const list = byId("pages");
const scrolling = watchScrolling(drawNear);
let shown = null;
let pixelsPerMm = 1;

// `made` is null, or has the document's name, address, page sizes and words.
export function showPages(made) {
  const pages = made?.pages ?? [];
  for (const item of [...list.children].slice(made?.name === shown?.name ? pages.length : 0)) {
    scrolling.forget(item);
    item.remove();
  }
  shown = made;
  pages.forEach((size, index) => setSize(list.children[index] ?? addPage(index + 1), size));
  const about = made ? made.about[0].toUpperCase() + made.about.slice(1) + ". " : "";
  byId("about").replaceChildren(make("strong", {}, about), made?.instructions ?? "");
  drawNear();
}

// The largest scale up to `scale` at which the pages fit the width. Facing pages may shrink a little.
export function fittedScale(scale) {
  const fitting = room() / widest();
  return Math.min(scale, shown?.spreads && fitting / 2 >= LEAST_FOR_SPREADS ? fitting / 2 : fitting);
}

const widest = () => Math.max(1, ...(shown?.pages ?? []).map(([width]) => width));

function room() {
  const stage = byId("stage");
  return stage.clientWidth - 2 * parseFloat(getComputedStyle(stage).paddingLeft) - 2;
}

// Scrolls to the page on which a rule begins.
export function turnTo(anchor) {
  list.children[shown?.anchors[anchor]]?.scrollIntoView({ block: "start" });
}

export function zoomPages(scale) {
  list.classList.toggle("spreads", Boolean(shown?.spreads) && 2 * widest() * scale <= room() + 1);
  pixelsPerMm = scale;
  list.style.setProperty("--mm", `${scale}px`);
  drawNear();
}

function addPage(number) {
  const image = make("img", { alt: `Page ${number}` });
  const item = make("li", { value: number }, make("div", { className: "paper" }, image), `${number}`);
  scrolling.watch(item);
  return list.appendChild(item);
}

function drawNear() {
  for (const item of scrolling.near) {
    const size = shown?.pages[item.value - 1];
    if (!size) continue;
    setImage(item.querySelector("img"), `${shown.address}/${item.value}/${pixelsFor(size[0] * pixelsPerMm)}.png`);
  }
}
