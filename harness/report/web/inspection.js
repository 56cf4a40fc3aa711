/* global html, prose, copyButton, makeBoard */
/* exported inspectionView */

// The program's files, in which mark() shows one line as the current one.
function makeListing(files, suspects) {
  const isSuspect = (name, at) => suspects.some(({file, line}) => file === name && line === at + 1);
  const rows = new Map(files.map(({name, lines}) => [name, lines.map((text, at) => html('div',
      {class: isSuspect(name, at) ? 'line suspect' : 'line'},
      html('span', {class: 'soft'}, at + 1), html('code', {}, text)))]));
  const element = html('div', {'class': 'listing', 'tabindex': 0, 'aria-label': 'The source'},
      [...rows].flatMap(([name, lines]) => rows.size > 1 ? [html('b', {}, name), ...lines] : lines));
  let current = null;
  const reveal = () => {
    if (current) element.scrollTop = current.offsetTop - element.clientHeight / 2;
  };
  new ResizeObserver(reveal).observe(element); // It has no height until it is in the page.
  function mark({file, line}) {
    if (current) current.removeAttribute('aria-current');
    current = rows.get(file)[line - 1];
    if (current) current.setAttribute('aria-current', 'true');
    reveal();
  }
  return {element, mark, hasOneFile: rows.size === 1};
}

// The program's own fish, turn by turn. It starts at the last step, which is the wrong one.
function ownReplay(steps, listing) {
  const board = makeBoard();
  const caption = html('p', {class: 'own-caption', role: 'status'});
  const slider = html('input', {
    'type': 'range', 'min': 0, 'max': steps.length - 1, 'aria-label': 'Step of the program',
    'input': () => show(Number(slider.value)),
  });
  const button = (label, by) => html('button', {click: () => show(Number(slider.value) + by)}, label);
  function show(index) {
    slider.value = index;
    const {file, line, frame, text} = steps[slider.value];
    board.show(frame);
    const place = listing.hasOneFile ? line : `${line} of ${file}`;
    caption.replaceChildren(html('b', {}, `Line ${place}. `), ...prose(text));
    listing.mark({file, line});
  }
  show(steps.length - 1);
  return html('div', {class: 'own-replay'}, board.element,
      html('div', {class: 'row'}, button('‹ Earlier', -1), slider, button('Later ›', 1)), caption);
}

// `shown` is for the eye. Only `diff` applies to the file's own bytes, and there may be none.
function patchView(shown, diff, isPartial) {
  const block = html('pre', {tabindex: 0}, shown.split(/^/m).map((line) =>
    html('span', {class: {'+': 'added', '-': 'removed'}[line[0]] || ''}, line)));
  return html('div', {class: 'patch'},
      diff ? copyButton(isPartial ? 'Copy partial patch' : 'Copy patch', diff, block) : block);
}

function inspectionView({files, suspects, notes, steps, repair, patch, diff, isPartial}) {
  const listing = makeListing(files, suspects);
  const replay = steps.length > 0 && ownReplay(steps, listing);
  if (suspects.length > 0) listing.mark(suspects[0]);
  const suspectItem = ({file, line, why}) => html('li', {},
      html('button', {class: 'place', click: () => listing.mark({file, line})}, `${file}:${line}`), ' ',
      prose(why));
  return html('div', {class: 'inspection'},
      suspects.length > 0 && html('ol', {class: 'suspects'}, suspects.map(suspectItem)),
      notes.map((note) => html('p', {class: 'notice'}, prose(note))),
      (replay || suspects.length > 0) && html('div', {class: 'beside'}, listing.element, replay),
      repair && html('p', {}, prose(repair)),
      patch && patchView(patch, diff, isPartial));
}
