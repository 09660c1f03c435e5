// Charts of the cards' fields, and the odds of a draw.
import { byId, counted, debounced, isNew, make, withCode } from "./dom.js";
import { oneAtATime, send } from "./server.js";

const LONGEST_CURVE = 24;
const [where, draw, charts] = ["stats-where", "stats-draw", "charts"].map(byId);

export function showStats(state) {
  if (!state.busy && isNew(charts, [state.run, state.game, state.render, state.deck])) load();
}

const load = oneAtATime(async () => {
  const answer = await send("/api/stats", { where: where.value.trim(), draw: draw.valueAsNumber || 0 });
  byId("stats-note").replaceChildren(...withCode(answer.reason ?? answer.notes?.join(" ") ?? ""));
  if (answer.decks) charts.replaceChildren(...answer.decks.map(deckOf));
});

function deckOf(deck) {
  const exact = /^\d{1,12}\/\d{1,12}$/.test(deck.chance) ? `${deck.chance} = ` : "";
  const odds = deck.chance && `${deck.matching} of them meet the condition. Chance of at least one in ${deck.draw}: ${exact}${deck.percent}.`;
  const outliers = deck.outliers.map(({ card, field, value, low, high }) =>
    make("li", {}, `${card}: ${field} is ${value}, and the rest are ${low === high ? low : `${low} to ${high}`}.`),
  );
  return make(
    "section",
    { className: "panel" },
    make("h2", {}, deck.title),
    make("p", {}, `${counted(deck.cards, "card")}, ${counted(deck.copies, "copy", "copies")}. `, odds && make("strong", {}, odds)),
    make("div", { className: "charts" }, ...deck.fields.map(chartOf)),
    outliers.length > 0 && make("h3", { className: "heading" }, "Outliers"),
    make("ul", {}, ...outliers),
  );
}

// A curve of whole numbers also shows the numbers that no card has.
function withGaps(counts) {
  if (!counts.every(([value]) => `${parseInt(value, 10)}` === value)) return counts;
  const [first, last, known] = [Number(counts[0][0]), Number(counts.at(-1)[0]), new Map(counts)];
  if (last - first >= Math.min(LONGEST_CURVE, 3 * counts.length)) return counts;
  return Array.from({ length: last - first + 1 }, (_, step) => [`${first + step}`, known.get(`${first + step}`) ?? 0]);
}

function chartOf([field, counts]) {
  const most = Math.max(...counts.map(([, count]) => count));
  const rows = withGaps(counts).map(([value, count]) => {
    const bar = make("span", { className: "chart-bar" });
    bar.style.width = `${(80 * count) / most}%`;
    return make("tr", {}, make("th", { scope: "row" }, value), make("td", {}, bar, `${count}`));
  });
  return make("table", { className: "chart" }, make("caption", { className: "heading" }, field), ...rows);
}

where.oninput = draw.oninput = debounced(load, 300);
