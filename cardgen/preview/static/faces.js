// One side of a card with its overlays, for the grid and the viewer alike.
import { make, pixelsFor, setImage, setSize } from "./dom.js";

export const nameOf = (card) =>
  (card.title || card.id) + (card.parts > 1 ? ` (${card.part} of ${card.parts})` : "");

export const sideOf = (card, flipped) => (flipped ? card.back : card.front);

export const sizeOf = (card, flipped) => (sideOf(card, flipped) ?? card.front ?? card).size;

export const bleedOf = (card) => card.front?.bleed ?? 0;

export const isTight = (card, points) => points < card.least + 0.5;

export const rounded = (number) => Number(number.toFixed(2));

export const makeFace = () =>
  make(
    "span",
    { className: "face" },
    make("img", { alt: "" }),
    make("span", { className: "trim-line" }),
    make("span", { className: "safe-line" }),
  );

const SVG = "http://www.w3.org/2000/svg";

// A shaped piece is drawn with its own paths, in place of the two rectangles.
function drawOutline(element, side) {
  element.querySelector("svg")?.remove();
  element.classList.toggle("shaped", Boolean(side?.paths));
  if (!side?.paths) return;
  const drawing = element.appendChild(document.createElementNS(SVG, "svg"));
  drawing.setAttribute("viewBox", `0 0 ${side.size.join(" ")}`);
  drawing.setAttribute("aria-hidden", "true");
  const outside = `M-99 -99H9999V9999H-99Z ${side.paths.cut}`;
  for (const [name, path] of [["waste", outside], ["cut-path", side.paths.cut], ["safe-path", side.paths.safe]]) {
    const line = drawing.appendChild(document.createElementNS(SVG, "path"));
    line.setAttribute("class", name);
    line.setAttribute("d", path);
  }
}

export function drawFace(element, card, flipped, pixelsPerMm) {
  const side = sideOf(card, flipped);
  setSize(element, sizeOf(card, flipped), bleedOf(card));
  if (side) delete element.dataset.blank;
  else element.dataset.blank = card.front ? "No back" : card.failed ? "Cannot be made" : "Laying out…";
  const width = side && pixelsFor((side.size[0] + 2 * side.bleed) * pixelsPerMm);
  drawOutline(element, side);
  const image = element.firstChild;
  image.alt = `${flipped ? "Back" : "Front"} of ${nameOf(card)}`;
  setImage(image, side && `/faces/${side.key}/${width}.png`);
}
