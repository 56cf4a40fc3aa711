/* global pageData, showPage, card, counted, copyButton, makeReplay, divergenceView */

(function explainPage() {
  const {game, divergence} = pageData();
  const replay = makeReplay(game);
  document.addEventListener('keydown', replay.keydown);

  function showNode(index) {
    replay.showNode(index);
    replay.element.focus();
  }

  showPage('explain', `The best route scores ${game.nodes[0].total}`,
      [game.given ? 'A whole board' : 'A mid-game position',
        `${counted(game.nodes.length, 'position')} in the search tree`],
      divergence && card(`${divergence.solver} against the rules`,
          divergenceView(divergence, showNode)),
      card('', replay.element),
      card('Input', copyButton(game.given ? 'Copy board' : 'Copy position', game.text)));
})();
