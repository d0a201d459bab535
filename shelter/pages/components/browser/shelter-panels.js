// Panels open and close in the browser alone, so they answer at once on any link.
// A button has `data-opens="NAME"` (and perhaps `data-shows="SELECTOR"`) or `data-closes`; a panel has `data-panel="NAME"`.
import { settings } from "shelter-storage";

const root = document.documentElement;
let opener = null;

function closePanel() {
  if (!root.dataset.open) return;
  showPanel(null);
  opener?.focus({ preventScroll: true });
}

export function watchPanels() {
  root.toggleAttribute("data-folded", settings.get("folded") !== null);
  document.addEventListener("keydown", (event) => event.key === "Escape" && closePanel());
  addEventListener("popstate", closePanel);
  // On a phone the speaker, the ballot and the catastrophe all appear at the top.
  new MutationObserver(() => document.querySelector(".stage")?.scrollTo(0, 0)).observe(document.body, {
    subtree: true,
    attributeFilter: ["data-moment"],
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-opens], [data-closes], [data-folds], [data-fills-screen]");
    if (!button) return;
    const { opens, shows, folds, fillsScreen } = button.dataset;
    if (fillsScreen !== undefined) return document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.();
    if (folds !== undefined) return fold(!root.hasAttribute("data-folded"));
    if (!opens || (opens === root.dataset.open && !shows)) return closePanel();
    opener = button;
    // A phone's Back should close the panel, and not leave the table.
    if (!history.state?.panel) history.pushState({ panel: true }, "");
    showPanel(opens);
    const panel = document.querySelector(`[data-panel="${opens}"]`);
    panel?.focus({ preventScroll: true });
    if (panel && shows) pointAt(shows, panel);
  });
}

function pointAt(selector, panel) {
  // The last match is the innermost: a row where this page has one, and otherwise its section.
  const element = [...panel.querySelectorAll(selector)].at(-1);
  element?.scrollIntoView({ block: "nearest" });
  element?.animate({ outline: Array(2).fill("2px solid var(--accent)") }, 1200);
  if (panel.querySelector(".panel-body > *")) return;
  // A menu may be filled only once it has been opened.
  new MutationObserver((_, observer) => {
    observer.disconnect();
    pointAt(selector, panel);
  }).observe(panel, { childList: true, subtree: true });
}

export function showPanel(name) {
  if (name === "log") delete root.dataset.unread;
  if (name) root.dataset.open = name;
  else delete root.dataset.open;
  document.querySelector(`[data-panel="${name}"]`)?.dispatchEvent(new Event("opened"));
  for (const tab of document.querySelectorAll("[data-opens]:not([data-shows])")) {
    tab.setAttribute("aria-expanded", tab.dataset.opens === name);
  }
}

function fold(folded) {
  root.toggleAttribute("data-folded", folded);
  settings.set("folded", folded);
}
