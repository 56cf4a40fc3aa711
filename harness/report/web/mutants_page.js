/* global DATA, html, say, prose, showPage, card, folded, table, badge, duration, copyButton */
/* exported mutantsPage */

function mutantCell({name, solver, family, description, killed, samples, witness, uniform_rate: rate}) {
  const oneIn = Number((rate.boards / rate.failures).toPrecision(2));
  const rarity = rate.failures === 0 ? say("Wrong on none of {boards} uniform boards", rate) :
      oneIn === 1 ? say("Wrong on nearly all uniform boards") :
      say("Wrong on 1 in {boards} uniform boards", {boards: oneIn});
  return folded([name, " ", !killed && badge("bad", say("survived")), prose(rarity, "rarity soft")],
      prose(description), prose(say("Its family is {family}.", {family})),
      prose(samples ? say("The judge's samples catch it.") : say("The judge's samples miss it.")),
      witness && copyButton(say("Copy input"), witness),
      copyButton(say("Copy command"), `${DATA.invocation} explain --solver ${solver}`));
}

// The bar is full at `most` cases.
function costCell(detection, most) {
  if (!detection) return prose(say("not run"), "soft");
  const {runs, found, cases, seconds} = detection;
  const part = found > 0 && found < runs && prose(say("{found} of {runs} runs", detection), "soft");
  if (cases === null) return [html("b", {class: "bad"}, say("missed")), part];
  return [cases.toLocaleString("en"), html("meter", {value: Math.log1p(cases), max: Math.log1p(most)}),
    prose(duration(seconds), "soft"), part];
}

function mutantsPage() {
  const {mutants, seed, seconds} = DATA;
  const runsOf = (method) => mutants.map(({detection}) => detection[method]).filter(Boolean);
  const methods = Object.keys(DATA.methods).filter((method) => runsOf(method).length > 0);
  const most = Math.max(...methods.flatMap(runsOf).map(({cases}) => cases));
  const tally = (all, counts) => ({count: all.filter(counts).length, all: all.length});
  const killed = tally(mutants, (mutant) => mutant.killed);
  showPage("mutants", badge(killed.count === killed.all && killed.all > 0 ? "good" : "bad",
      say("Mutants caught by the corpus: {count} of {all}", killed)),
  [say("The judge's samples alone catch {count}", tally(mutants, ({samples}) => samples)),
    `--seed ${seed}`, duration(seconds)],
  card(say("The methods"), html("div", {class: "methods"},
      table([say("Name"), say("Found"), say("What it tries")], methods.map((method) => [
        method, say("{count} of {all}", tally(runsOf(method), ({cases}) => cases !== null)),
        DATA.methods[method],
      ])))),
  card(say("The mutants, rarest first"),
      prose(say("A mutant is a solver with one mistake made on purpose. Open one to read its mistake.")),
      prose(say("A cell has the median cases and time to find it. The bars are on a log scale."), "soft"),
      html("div", {class: "detection"}, table(["", ...methods], mutants.map((mutant) =>
        [mutantCell(mutant), ...methods.map((method) => costCell(mutant.detection[method], most))])))));
}
