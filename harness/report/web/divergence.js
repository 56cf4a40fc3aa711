/* global html, makeBoard */
/* exported divergenceView */

function sceneFigure(frame, className) {
  const board = makeBoard();
  board.show(frame);
  return html('figure', {class: className}, html('figcaption', {}, frame[2]), board.element);
}

// `showNode` takes the replay to the place in the search tree.
function divergenceView(divergence, showNode) {
  const {found, headline, before, beforeNote, scenes, notes, node} = divergence;
  return html('div', {class: 'divergence'},
      html('p', {class: 'lines'}, headline),
      beforeNote && before && html('p', {class: 'soft'}, beforeNote),
      (before || scenes.length > 0) && html('div', {class: 'scenes'},
          before && sceneFigure(before, 'before'), scenes.map((scene) => sceneFigure(scene, 'side'))),
      notes.length > 0 && html('ul', {}, notes.map((note) => html('li', {}, note))),
      found && html('button', {click: () => showNode(node)}, 'Show this place in the replay'));
}
