/* global svg, say */
/* exported makeBoard */

const SIDE = 4;
const CELL_SIZE = 100;
const ARROWS = "?↑↖←↙↓↘→↗";
// All point up.
const FISH_SHAPE = "M0-43C13-31 24-16 24 0C24 13 14 22 5 26L14 40L0 36L-14 40L-5 26" +
    "C-14 22-24 13-24 0C-24-16-13-31 0-43Z";
const NOSE_SHAPE = "M0-43Q10-34 16-24Q0-29-16-24Q-10-34 0-43Z";
const SHARK_SHAPE = "M0-46C9-36 15-22 17-6L31 18L14 12C11 20 7 26 3 31L13 45L0 39L-13 45L-3 31" +
    "C-7 26-11 20-14 12L-31 18L-17-6C-15-22-9-36 0-46Z";

const cellName = (cell) => `(${Math.floor(cell / SIDE)},${cell % SIDE})`;
const pointIn = (cell, share) =>
  ({x: (cell % SIDE + share) * CELL_SIZE, y: (Math.floor(cell / SIDE) + share) * CELL_SIZE});

function makePiece(name) {
  const shape = svg("g", {}, svg("path", {d: name === "S" ? SHARK_SHAPE : FISH_SHAPE}),
      svg("path", {class: "nose", d: NOSE_SHAPE}));
  const element = svg("g", {class: name === "S" ? "piece shark" : "piece"}, shape, svg("text", {}, name));
  let angle = 0;
  function place(cell, direction, sharesCell) {
    // Two pieces on one cell shrink into its corners, so that neither hides the other.
    const {x, y} = pointIn(cell, !sharesCell ? 0.5 : name === "S" ? 0.3 : 0.7);
    element.style.transform = `translate(${x}px, ${y}px) scale(${sharesCell ? 0.62 : 1})`;
    const change = -45 * (direction - 1) - angle;
    angle += change - 360 * Math.round(change / 360); // The short way round.
    shape.style.transform = `rotate(${angle}deg)`;
    shape.style.visibility = direction === "0" ? "hidden" : "";
  }
  return {name, element, place};
}

// show() takes a frame, as drawing_data.cpp writes it. Pieces glide from frame to frame.
function makeBoard() {
  const cells = Array.from({length: SIDE * SIDE}, (_, cell) =>
    svg("rect", {class: "cell", ...pointIn(cell, 0.02), width: 96, height: 96, rx: 10}));
  const indices = Array.from({length: SIDE}, (_, index) => [
    svg("text", {class: "index", x: (index + 0.5) * CELL_SIZE, y: -12}, index),
    svg("text", {class: "index", x: -12, y: (index + 0.5) * CELL_SIZE}, index),
  ]);
  const values = cells.map((_, cell) => svg("text", {class: "value", ...pointIn(cell, 0.5)}));
  const element = svg("svg", {class: "board", viewBox: "-24 -24 424 424", role: "img"},
      cells, indices, values);
  let drawn = [];

  function show([state, marks, , labels]) {
    const pieces = state.split(" ").filter(Boolean).map((piece) => piece.split(","));
    const marked = [...cells.keys()].filter((cell) => marks >> cell & 1);
    cells.forEach((rect, cell) => rect.classList.toggle("marked", marked.includes(cell)));
    values.forEach((text, cell) => text.replaceChildren(labels[cell] || ""));
    const unused = new Set(drawn); // A broken state may hold one name twice.
    drawn = pieces.map(([name, cell, direction]) => {
      const piece = [...unused].find((old) => old.name === name) || makePiece(name);
      piece.place(cell, direction, pieces.filter((other) => other[1] === cell).length > 1);
      if (!unused.delete(piece)) element.append(piece.element);
      return piece;
    });
    unused.forEach((piece) => piece.element.remove());
    element.setAttribute("aria-label", [
      ...pieces.map(([name, cell, direction]) => `${cellName(cell)} ${name} ${ARROWS[direction]}`), ...labels,
      marked.length > 0 ? say("Marked cells: {cells}", {cells: marked.map(cellName).join(" ")}) : "",
    ].join("; "));
  }
  return {element, show};
}
