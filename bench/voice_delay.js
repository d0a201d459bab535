// Notes when each sound of the presenter starts, and under which caption. It does not bubble, so it is captured.
window.starts = [];
document.addEventListener(
  "playing",
  ({ target }) => {
    const caption = target.closest("[data-testid=caption]");
    // The shortest is the silence that unlocks sound.
    if (caption && target.duration > 0.2) starts.push({ at: Date.now() / 1000, caption: caption.textContent.trim() });
  },
  true,
);
