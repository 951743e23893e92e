// The list of errors. Only one page of it is in the document at a time, which keeps thousands of them quick.

const PAGE_SIZE = 10;
const OPEN_REASONS = 5;
const WIDE_PICTURE = 900; // pixels; half a card would shrink it too much
const OWN_CAUSES = {
  "not read": "The question was not understood, so the answer is a guess",
  "partly read": "A word or sentence was skipped, or a description fitted nothing",
  "read and wrong": "The reader noticed no trouble",
};
const SECOND_OPINIONS = {
  "model is right": "vsqa-ml's model gives the gold answer, and its reasons show the steps",
  "same error": "vsqa-ml's model gives the same answer, so check the label",
  "other error": "vsqa-ml's model is wrong in another way",
  "no answer": "The system left the question unanswered",
};
const CAUSES = content.system ? SECOND_OPINIONS : OWN_CAUSES;
const ORDERS = { file: () => 0, sure: (a, b) => b.confidence - a.confidence, unsure: (a, b) => a.confidence - b.confidence };

const errors = content.stories.flatMap((story) => story.errors.map((error) => Object.assign(error, { story })));
const view = { type: "", cause: "", cell: null, page: 0 };

const folded = (text) => text.normalize("NFC").toLowerCase();
const mentions = (error, words) =>
  (error.searched ??= folded(error.question)).includes(words) ||
  (error.story.searched ??= folded(error.story.sentences.join(" "))).includes(words);
const isInCell = (error, cell) =>
  error.type === cell.type && error.cells.some(([gold, given]) => gold === cell.gold && given === cell.given);
const fits = (error, facet) => !view[facet] || error[facet] === view[facet];

const list = (lines) => make("ul", {}, lines.map((line) => make("li", {}, line)));
const part = (title, ...body) => [make("h4", {}, title), ...body];

function storyText({ sentences, unread }) {
  return make("p", { class: "story", lang: "vi" }, sentences.flatMap((sentence, at) =>
    [make("sup", {}, at + 1), unread.includes(at) ? make("mark", {}, sentence) : sentence, " "]));
}

function reasonList(reasons) {
  const rest = reasons.slice(OPEN_REASONS);
  if (rest.length < 2) return [list(reasons)];
  return [list(reasons.slice(0, OPEN_REASONS)), make("details", {}, make("summary", {}, `${rest.length} more`), list(rest))];
}

// The SVG is our own, and the text in it is already escaped.
const picture = (error) =>
  new DOMParser().parseFromString(error.story.pictures[error.picture] + error.marks, "image/svg+xml").documentElement;

function errorCard(error) {
  const answer = (kind, title, text) => make("span", { class: `answer ${kind}` }, quiet(`${title} `), make("b", {}, text));
  const weights = error.features.map(([name, weight]) => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)} ${name}`);
  const text = make("div", {},
    make("span", { class: "tag type" }, error.type),
    make("span", { class: `tag cause ${error.cause.replaceAll(" ", "-")}`, title: CAUSES[error.cause] }, error.cause),
    make("span", { class: "quiet place" }, `story ${error.story.number}, question ${error.number}`),
    make("h3", { lang: "vi" }, error.question),
    make("div", { class: "answers" }, answer("gold", "Gold", error.gold), answer("given", "Predicted", error.given),
      content.system
        ? answer("ours", "Second opinion", error.ours)
        : answer("confidence", "Confidence", `${Math.min(99, Math.round(100 * error.confidence))}%`)),
    part("Story", storyText(error.story)),
    error.unread.length ? part("Not read", list(error.unread)) : [],
    part(content.system ? "Reasons for the second opinion" : "Why", ...reasonList(error.reasons)),
    weights.length ? part("Features that weighed most", make("p", { class: "weights" }, weights.map((weight) => quiet(weight)))) : []);
  const svg = picture(error);
  const width = svg.getAttribute("width") > WIDE_PICTURE ? "wide" : "";
  return make("article", { class: `card error ${width}` }, text, make("figure", {}, svg));
}

// Each button says how many errors it would leave. They are updated in place, so that the focus stays.
function showChoices(id, facet, among) {
  for (const button of byId(id).children) {
    button.setAttribute("aria-pressed", button.value === view[facet]);
    button.lastChild.textContent = thousands(among.filter((error) => !button.value || error[facet] === button.value).length);
  }
}

function showErrors(change = {}) {
  Object.assign(view, { page: 0 }, change);
  const words = folded(byId("search").value.trim());
  const found = errors.filter((error) => (!view.cell || isInCell(error, view.cell)) && (!words || mentions(error, words)));
  showChoices("types", "type", found.filter((error) => fits(error, "cause")));
  showChoices("causes", "cause", found.filter((error) => fits(error, "type")));
  const shown = found.filter((error) => fits(error, "type") && fits(error, "cause")).sort(ORDERS[byId("order").value]);
  const cards = shown.slice(view.page * PAGE_SIZE, (view.page + 1) * PAGE_SIZE).map(errorCard);
  const nothing = errors.length ? "No error fits these filters." : "Every answer is right.";
  byId("errors").replaceChildren(...(cards.length ? cards : [make("p", { class: "card quiet" }, nothing)]));
  byId("count").textContent = `${thousands(shown.length)} of ${thousands(errors.length)}`;
  byId("cell").hidden = !view.cell;
  byId("cell").textContent = view.cell ? `${view.cell.name} ×` : "";
  showPager(Math.ceil(shown.length / PAGE_SIZE));
}

function showPager(pages) {
  byId("pager").hidden = pages < 2;
  byId("page").textContent = `Page ${thousands(view.page + 1)} of ${thousands(pages)}`;
  byId("previous").disabled = view.page === 0;
  byId("next").disabled = view.page >= pages - 1;
}

function jumpToErrors(change) {
  showErrors(change);
  byId("errors-part").scrollIntoView();
}

function showCell(cell) {
  byId("search").value = "";
  jumpToErrors({ cell, type: "", cause: "" });
}

// A list that starts anew should be seen from its start, also when the filters were stuck to the top.
const refilter = (change) => (byId("errors-part").getBoundingClientRect().top < 0 ? jumpToErrors : showErrors)(change);

function addChoices(id, facet, all, meanings) {
  byId(id).append(...["", ...Object.keys(meanings)].map((value) =>
    make("button", { value, title: meanings[value] ?? "", onclick: () => refilter({ [facet]: value }) }, value || all, make("small"))));
}

addChoices("types", "type", "All types", TYPE_NAMES);
addChoices("causes", "cause", "All causes", CAUSES);
byId("order").hidden = Boolean(content.system);
byId("search").oninput = byId("order").onchange = () => refilter();
byId("cell").onclick = () => refilter({ cell: null });
byId("previous").onclick = () => jumpToErrors({ page: view.page - 1 });
byId("next").onclick = () => jumpToErrors({ page: view.page + 1 });
showErrors();
