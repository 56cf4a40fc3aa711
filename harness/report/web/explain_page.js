/* global pageData, showPage, card, counted, badge, copyButton, makeReplay, divergenceView */
/* global inspectionView */

(function explainPage() {
  const {game, divergence, inspection} = pageData();
  const replay = makeReplay(game, 0, divergence);
  const best = `The best route scores ${game.nodes[0].total}`;
  const isWrong = divergence && divergence.found;
  showPage('explain', isWrong ? badge('bad', `${divergence.name} goes wrong`) : best,
      [isWrong && best, game.given ? 'A full board' : 'A mid-game position',
        `${counted(game.nodes.length, game.given ? 'bite' : 'state')} in the search tree`],
      inspection && card('In its source', inspectionView(inspection)),
      divergence && card(`${divergence.name} against the rules`,
          divergenceView(divergence, replay.showWrongStep)),
      card('Replay by the rules', replay.element),
      card('Input', copyButton(game.given ? 'Copy board' : 'Copy position', game.text)));
})();
