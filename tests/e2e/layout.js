// What is wrong with the layout of the page as it stands, as a list of sentences.
(() => {
  const faults = [];
  const name = (element) => `${element.tagName}.${element.className} "${element.textContent.trim().slice(0, 30)}"`;
  const box = (element) => element.getBoundingClientRect();
  // What is there only for screen readers is one pixel wide.
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => box(element).width > 1);
  const onScreen = (element) => {
    const { left, top, right, bottom } = box(element);
    return left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
  };
  // A page smaller than any phone is zoomed in, and its buttons with it.
  const leastTarget = 44 * Math.min(1, innerWidth / 320, innerHeight < 260 ? innerHeight / 320 : 1) - 0.5;
  // Under an open panel, a short screen keeps the choices in a box that scrolls.
  const scrolledAway = (element) => element.matches("[data-open] .options *") && innerHeight < 760;

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const element of shown(".stage, .scene, .seats, .panel-body, .action-bar, .tabs, .top, .tile, .btn, .items li, .caption")) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`${name(element)} is wider than its box`);
  }
  for (const element of shown(".btn, .tile:not(:has(.bubble li)), .top, .caption")) {
    if (element.clientHeight && element.scrollHeight > element.clientHeight + 1) faults.push(`${name(element)} is taller than its box`);
  }
  for (const element of shown(".bubble .item-text")) {
    const hidden = element.scrollHeight - element.clientHeight;
    if (innerWidth >= 360 && hidden > parseFloat(getComputedStyle(element).fontSize) / 2) faults.push(`${name(element)} is cut off`);
  }
  for (const element of shown("button, a, input, textarea, select, summary")) {
    const { width, height } = box(element);
    if (Math.min(width, height) < leastTarget) faults.push(`${name(element)} is ${Math.round(width)}×${Math.round(height)}`);
  }
  for (const element of shown(".top h1, .countdown, .caption, .prompt, .action-bar button, .tabs button")) {
    if (!onScreen(element) && !scrolledAway(element)) faults.push(`${name(element)} is off the screen`);
  }
  for (const element of shown(".action-bar, .seats")) {
    const mustFit = element.matches(".action-bar") || (innerWidth >= 1200 && !element.querySelector(".tile:not([data-state=speaking]) .bubble li"));
    if (mustFit && element.scrollHeight > element.clientHeight + 1) faults.push(`${name(element)} scrolls`);
  }
  for (const group of [shown(".top, .caption, .action-bar, .tabs, .panel"), shown(".badges li, .tile-name bdi")]) {
    for (const [index, one] of group.entries()) {
      for (const other of group.slice(index + 1)) {
        const [a, b] = [box(one), box(other)];
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        const stacked = one.matches(".panel") && other.matches(".panel");
        if (across > 1 && down > 1 && !stacked) faults.push(`${name(one)} overlaps ${name(other)}`);
      }
    }
  }
  for (const panel of shown(".panel")) {
    const { height } = box(panel);
    if (innerWidth < innerHeight && height < (innerWidth < 240 ? 0.3 : 0.45) * innerHeight) faults.push(`${name(panel)} is ${Math.round(height)} px high`);
  }
  const shared = (a, b) =>
    Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  for (const tile of shown(".tile")) {
    const face = box(tile.querySelector("video"));
    const share = (elements) => [...elements].reduce((sum, each) => sum + shared(face, box(each)), 0) / shared(face, face);
    if (innerWidth >= 1000 && share(shown('[data-panel="compare"]')) > 0.1) faults.push(`the comparison covers ${name(tile)}`);
    if (leastTarget > 43 && share(tile.querySelectorAll(".badges li, .tile-name bdi")) > 1 / 3 && !tile.closest("[data-role=screen], [data-no-call]")) {
      faults.push(`badges and the name cover ${name(tile)}`);
    }
  }
  return faults;
})();
