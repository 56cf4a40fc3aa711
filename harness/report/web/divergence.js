/* global html, makeBoard */
/* exported divergenceView */

function sceneFigure(frame, className) {
  const board = makeBoard();
  board.show(frame);
  return html('figure', {class: className}, html('figcaption', {}, frame[2]), board.element);
}

function divergenceView(divergence, showWrongStep) {
  const {found, headline, before, beforeNote, scenes, notes, mistake} = divergence;
  return html('div', {class: 'divergence'},
      mistake && html('p', {class: 'notice mistake'}, html('b', {}, 'Its mistake: '), mistake),
      html('p', {class: 'lines'}, headline),
      beforeNote && before && html('p', {class: 'soft'}, beforeNote),
      (before || scenes.length > 0) && html('div', {class: 'scenes'},
          before && sceneFigure(before, 'before'), scenes.map((scene) => sceneFigure(scene, 'side'))),
      notes.length > 0 && html('ul', {}, notes.map((note) => html('li', {}, note))),
      found && html('button', {click: showWrongStep}, 'Show this step in the replay'));
}
