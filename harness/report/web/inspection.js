/* global html, prose, copyButton, makeBoard */
/* exported inspectionView */

// The program's source, in which mark() shows one line as the current one.
function makeListing(source, suspects) {
  const rows = source.map((text, at) => html('div',
      {class: suspects.some(({line}) => line === at + 1) ? 'line suspect' : 'line'},
      html('span', {class: 'soft'}, at + 1), html('code', {}, text)));
  const element = html('div', {'class': 'listing', 'tabindex': 0, 'aria-label': 'The source'}, rows);
  let current = null;
  const reveal = () => {
    if (current) element.scrollTop = current.offsetTop - element.clientHeight / 2;
  };
  new ResizeObserver(reveal).observe(element); // It has no height until it is in the page.
  function mark(line) {
    if (current) current.removeAttribute('aria-current');
    current = rows[line - 1];
    if (current) current.setAttribute('aria-current', 'true');
    reveal();
  }
  return {element, mark};
}

// The program's own fish, turn by turn. It starts at the last step, which is the wrong one.
function ownReplay(steps, listing) {
  const board = makeBoard();
  const caption = html('p', {class: 'own-caption', role: 'status'});
  const slider = html('input', {
    'type': 'range', 'min': 0, 'max': steps.length - 1, 'aria-label': 'Step of the program',
    'input': () => show(Number(slider.value)), 'keydown': (event) => event.stopPropagation(),
  });
  const button = (label, by) => html('button', {click: () => show(Number(slider.value) + by)}, label);
  function show(index) {
    slider.value = index;
    const {line, frame, text} = steps[slider.value];
    board.show(frame);
    caption.replaceChildren(html('b', {}, `Line ${line}. `), ...prose(text));
    listing.mark(line);
  }
  show(steps.length - 1);
  return html('div', {class: 'own-replay'}, board.element,
      html('div', {class: 'row'}, button('‹ Earlier', -1), slider, button('Later ›', 1)), caption);
}

function inspectionView({file, source, suspects, notes, steps, mending, patch}) {
  const listing = makeListing(source, suspects);
  const replay = steps.length > 0 && ownReplay(steps, listing);
  if (suspects.length > 0) listing.mark(suspects[0].line);
  return html('div', {class: 'inspection'},
      suspects.length > 0 && html('ol', {class: 'suspects'}, suspects.map(({line, why}) => html('li', {},
          html('button', {class: 'place', click: () => listing.mark(line)}, `${file}:${line}`), ' ',
          prose(why)))),
      notes.map((note) => html('p', {class: 'notice'}, prose(note))),
      (replay || suspects.length > 0) && html('div', {class: 'beside'}, listing.element, replay),
      mending && html('p', {}, prose(mending)),
      patch && html('div', {class: 'patch'}, copyButton('Copy patch', patch)));
}
