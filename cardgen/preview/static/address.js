// Keeps the choices and the place in the page's address, so that they outlast a reload or a restart.

export const remembered = () => new URLSearchParams(location.search);

// Each value is a text or a list of them. An empty one is taken out.
export function remember(values, hash = location.hash) {
  const query = remembered();
  for (const [key, value] of Object.entries(values)) {
    query.delete(key);
    for (const each of [value].flat()) if (each) query.append(key, each);
  }
  query.sort();
  const address = `${location.pathname}${`?${query}`.replace(/^\?$/, "")}${hash}`;
  if (address !== location.pathname + location.search + location.hash) history.replaceState(null, "", address);
}

// Only what the page has chosen: the rest follows the game's files and the command's flags.
export function rememberChoices(state) {
  const variants = state.variants.filter((each) => each.chosen).map((each) => each.id);
  remember({
    game: state.games.length > 1 && state.games[state.game],
    variant: !state.own_variants && (variants.length ? variants : "none"),
    language: !state.own_language && (state.language || "original"),
    layout: state.layout,
    paper: state.chosen.includes("paper") && state.paper,
    backs: state.chosen.includes("backs") && state.backs,
  });
}

export function rememberedChoices() {
  const query = remembered();
  const choices = ["paper", "backs", "layout"].filter((key) => query.has(key)).map((key) => ({ [key]: query.get(key) }));
  if (query.has("variant")) choices.push({ variants: query.getAll("variant").filter((id) => id !== "none") });
  if (query.has("language")) choices.push({ language: query.get("language").replace("original", "") });
  return choices;
}
