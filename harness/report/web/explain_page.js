/* global DATA, say, prose, showPage, card, badge, copyButton, replayPlace, faultView */
/* exported explainPage */

function explainPage() {
  const {game, input, drawing = {}} = DATA;
  const replay = replayPlace(game, drawing, true);
  const best = say("The best route scores {total}", game.nodes[0]);
  showPage("explain", drawing.found ? badge("bad", say("{name} goes wrong", drawing)) : best,
      [drawing.found && best, game.given ? say("A full board") : say("A mid-game position")],
      DATA.drawing && card("", faultView(DATA, replay.showWrongStep), prose(drawing.mistake, "mistake")),
      card(say("Replay by the rules"), replay.element),
      card(say("Input"), copyButton(say("Copy input"), input)));
}
