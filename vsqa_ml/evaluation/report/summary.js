// The figures about the whole file: scores, confusion, calibration and feature importance.

const TYPE_NAMES = { YN: "yes or no", FR: "find relation", FB: "find blocks", CO: "choose object" };
const CONFUSION_UNITS = { YN: "questions", FR: "labels", FB: "blocks", CO: "questions" };

function showHeading() {
  const { name, system, sizes, trainedOn, version } = content;
  document.title = `${name} · vsqa-ml report`;
  byId("name").textContent = `Report on ${name}`;
  byId("about").textContent = [
    `${counted(sizes.questions, "question")} in ${counted(sizes.stories, "story", "stories")}`,
    ...(system ? [`answers of ${system}`] : []),
    `${system ? "second opinion from a " : ""}model trained on ${trainedOn.join(", ")}`,
    `vsqa-ml ${version}`,
  ].join(" · ");
  byId("seen").hidden = !content.isTrainingData || Boolean(system);
}

function scoreCard(id, title, score, metric, interval, detail) {
  return make("div", { id, class: "card" },
    make("h3", {}, title),
    make("strong", {}, score === null ? "–" : percent(score)), quiet(metric),
    quiet(interval ? `95% interval ${interval.map(percent).join(" to ")}` : "", "p"),
    quiet(detail, "p"));
}

function showScores() {
  const { scores, metrics } = content;
  const cards = Object.entries(metrics).map(([type, [primary, secondary]]) => {
    const own = scores[type];
    const jaccard = secondary && own.questions ? ` · Jaccard ${percent(own[secondary])}` : "";
    return scoreCard(`score-${type}`, [type, quiet(TYPE_NAMES[type])], own[primary], primary.replace("_", " "),
      scores.intervals[type][primary], counted(own.questions, "question") + jaccard);
  });
  const mean = scoreCard("mean", "Mean", scores.mean, "of the types", scores.intervals.mean, counted(content.sizes.questions, "question"));
  byId("scores").append(mean, ...cards);
}

function confusionCard(type, { labels, counts }) {
  const mostWrong = Math.max(...counts.flatMap((row, gold) => row.filter((_, given) => given !== gold)));
  const cell = (count, gold, given) => {
    if (!count) return make("td", { class: "zero" }, "·");
    if (gold === given) return make("td", { style: "background: #d9f0e2" }, thousands(count));
    const name = `${type}: gold ${labels[gold]}, predicted ${labels[given]}`;
    const button = make("button", { title: name, onclick: () => showCell({ type, gold, given, name }) }, thousands(count));
    return make("td", { style: `background: rgb(235 80 65 / ${0.12 + (0.45 * count) / mostWrong})` }, button);
  };
  const rows = counts.map((row, gold) =>
    make("tr", {}, make("th", { scope: "row" }, labels[gold]), row.map((count, given) => cell(count, gold, given))));
  const head = make("tr", {}, make("th"), labels.map((label) => make("th", { scope: "col" }, label)));
  return make("div", { id: `confusion-${type}`, class: "card" },
    make("h3", {}, type, quiet(`counts ${CONFUSION_UNITS[type]}`)), make("table", {}, head, rows));
}

const bar = (share, ...marks) =>
  make("div", { class: "track" }, make("div", { class: "fill", style: `width: ${percent(share)}%` }), marks);
const number = (text) => make("span", { class: "number" }, text);

function showCalibration() {
  const { bins, error } = content.calibration;
  byId("calibration-error").textContent = `Expected calibration error: ${percent(error)} points.`;
  const legend = "Bar: answers that were right. Tick: their mean confidence.";
  const head = make("div", { class: "bar-row quiet" }, quiet("Confidence"), number("Questions"), quiet(legend), number("Right"));
  byId("calibration").append(head, ...bins.map((bin) => {
    const tick = make("div", { class: "tick", style: `left: ${percent(bin.confidence)}%`, title: `${percent(bin.confidence)}%` });
    return make("div", { class: "bar-row" },
      make("span", {}, `${Math.round(100 * bin.low)}–${Math.round(100 * bin.high)}%`),
      number(thousands(bin.questions)), bar(bin.accuracy, tick), number(`${percent(bin.accuracy)}%`));
  }));
}

function importanceCard(type, features) {
  const rows = features.map(([name, share]) =>
    make("div", { class: "bar-row" }, make("span", {}, name), bar(share), number(`${percent(share)}%`)));
  return make("div", { class: "card" }, make("h3", {}, type, quiet(TYPE_NAMES[type])),
    rows.length ? rows : quiet("No trees: the starting score decides alone.", "p"));
}

function showReasoningTypes() {
  byId("reasoning").append(...Object.entries(content.reasoningTypes).map(([name, { questions, exact_match }]) =>
    make("div", { class: "bar-row" },
      make("span", {}, name, quiet(` ${counted(questions, "question")}`)), bar(exact_match), number(`${percent(exact_match)}%`))));
}

function hidePart(name) {
  byId(`${name}-part`).hidden = document.querySelector(`nav [href="#${name}-part"]`).hidden = true;
}

showHeading();
showScores();
byId("confusion").append(...Object.entries(content.confusion).map((entry) => confusionCard(...entry)));
if (Object.keys(content.reasoningTypes).length) showReasoningTypes();
else hidePart("reasoning");
if (content.system) {
  ["calibration", "importance"].forEach(hidePart);
} else {
  showCalibration();
  byId("importance").append(...Object.entries(content.importance).map((entry) => importanceCard(...entry)));
}
