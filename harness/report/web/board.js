/* global svg */
/* exported makeBoard */

const SIDE = 4;
const CELL_SIZE = 100;
const DIRECTION_NAMES =
    ['nowhere', 'up', 'up-left', 'left', 'down-left', 'down', 'down-right', 'right', 'up-right'];
// All point up.
const FISH_SHAPE = 'M0-43C13-31 24-16 24 0C24 13 14 22 5 26L14 40L0 36L-14 40L-5 26' +
    'C-14 22-24 13-24 0C-24-16-13-31 0-43Z';
const NOSE_SHAPE = 'M0-43Q10-34 16-24Q0-29-16-24Q-10-34 0-43Z';
const SHARK_SHAPE = 'M0-46C9-36 15-22 17-6L31 18L14 12C11 20 7 26 3 31L13 45L0 39L-13 45L-3 31' +
    'C-7 26-11 20-14 12L-31 18L-17-6C-15-22-9-36 0-46Z';

// The pieces of a state as encode() in pages.cpp writes it. A broken state may hold a fish twice.
function decodeScene(state) {
  const letter = (pair) => state.charCodeAt(2 * pair) - 'a'.charCodeAt(0);
  const direction = (pair) => Number(state[2 * pair + 1]);
  const cells = SIDE * SIDE;
  const pieces = [];
  for (let cell = 0; cell < cells; cell++) {
    const name = state[2 * cell] === 'S' ? 'S' : String(letter(cell));
    const isExtra = name === 'S' || pieces.some((piece) => piece.name === name);
    const key = isExtra ? `${name}@${cell}` : name;
    if (name !== '0') pieces.push({key, name, cell, direction: direction(cell)});
  }
  if (letter(cells) < cells) {
    pieces.push({key: 'S', name: 'S', cell: letter(cells), direction: direction(cells)});
  }
  return pieces;
}

const rowOf = (cell) => Math.floor(cell / SIDE);
const columnOf = (cell) => cell % SIDE;

function makePiece(name) {
  const shape = svg('g', {}, svg('path', {d: name === 'S' ? SHARK_SHAPE : FISH_SHAPE}),
      svg('path', {class: 'nose', d: NOSE_SHAPE}));
  const element = svg('g', {'class': name === 'S' ? 'piece shark' : 'piece', 'data-name': name},
      shape, svg('text', {}, name));
  let angle = 0;
  function place({cell, direction}, sharesCell) {
    // Two pieces on one cell shrink into its corners, so that neither hides the other.
    const shift = !sharesCell ? 0.5 : name === 'S' ? 0.3 : 0.7;
    const [x, y] = [columnOf(cell), rowOf(cell)].map((index) => (index + shift) * CELL_SIZE);
    element.style.transform = `translate(${x}px, ${y}px) scale(${sharesCell ? 0.62 : 1})`;
    const change = -45 * (direction - 1) - angle;
    angle += change - 360 * Math.round(change / 360); // The short way round.
    shape.style.transform = `rotate(${angle}deg)`;
    shape.style.visibility = direction === 0 ? 'hidden' : '';
  }
  return {element, place};
}

// show() takes a frame: [state, marked cells as bits, text, labels]. Pieces glide from frame to
// frame. Labels, if there are any, are a program's own values, one for each cell.
function makeBoard() {
  const cells = Array.from({length: SIDE * SIDE}, (_, cell) => svg('rect', {
    class: 'cell', x: columnOf(cell) * CELL_SIZE + 2, y: rowOf(cell) * CELL_SIZE + 2,
    width: CELL_SIZE - 4, height: CELL_SIZE - 4, rx: 10,
  }));
  const indices = Array.from({length: SIDE}, (_, index) => [
    svg('text', {class: 'index', x: (index + 0.5) * CELL_SIZE, y: -12}, index),
    svg('text', {class: 'index', x: -12, y: (index + 0.5) * CELL_SIZE}, index),
  ]);
  const values = cells.map((_, cell) => svg('text', {
    class: 'value', x: (columnOf(cell) + 0.5) * CELL_SIZE, y: (rowOf(cell) + 0.5) * CELL_SIZE,
  }));
  const element = svg('svg', {class: 'board', viewBox: '-24 -24 424 424', role: 'img'},
      cells, indices, values);
  const drawn = new Map();

  function show([state, marks, , labels = []]) {
    const pieces = decodeScene(state);
    const isMarked = (cell) => (marks >> cell & 1) === 1;
    cells.forEach((rect, cell) => rect.classList.toggle('marked', isMarked(cell)));
    values.forEach((text, cell) => text.replaceChildren(labels[cell] || ''));
    for (const [key, piece] of drawn) {
      if (pieces.some((wanted) => wanted.key === key)) continue;
      piece.element.remove();
      drawn.delete(key);
    }
    for (const piece of pieces) {
      const isNew = !drawn.has(piece.key);
      if (isNew) drawn.set(piece.key, makePiece(piece.name));
      drawn.get(piece.key).place(piece, pieces.filter(({cell}) => cell === piece.cell).length > 1);
      if (isNew) element.append(drawn.get(piece.key).element);
    }
    const mark = (cell) => isMarked(cell) ? ', marked' : '';
    element.setAttribute('aria-label', [
      ...pieces.map(({name, cell, direction}) =>
        `${name === 'S' ? 'shark' : `fish ${name}`} at (${rowOf(cell)},${columnOf(cell)}) ` +
          `facing ${DIRECTION_NAMES[direction]}${mark(cell)}`),
      ...labels.map((label, cell) => label + mark(cell)),
    ].join('; '));
  }
  return {element, show};
}
