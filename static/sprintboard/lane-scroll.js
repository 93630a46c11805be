// A real tracker's card is a link, and some of a board's forms load the page again. Lanes keep their scroll
// across those loads, as they do across a redraw.

const KEY = "sprintboard-lane-scroll";

const lanes = () => [...document.querySelectorAll("#lanes, #lanes [data-keep-scroll]")];

// Another search, view or page of the backlog has other cards, and starts at the top.
function view() {
  const query = new URLSearchParams(location.search);
  query.delete("item");
  return `${location.pathname}?${query}`;
}

const kept = JSON.parse(sessionStorage.getItem(KEY));
if (kept?.view === view()) {
  for (const [id, left, top] of kept.positions) document.getElementById(id)?.scrollTo(left, top);
}

addEventListener("pagehide", () => {
  const positions = lanes().map((lane) => [lane.id, lane.scrollLeft, lane.scrollTop]);
  if (positions.length) sessionStorage.setItem(KEY, JSON.stringify({ view: view(), positions }));
});
