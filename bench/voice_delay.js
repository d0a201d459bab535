// Notes when each sound of the presenter starts and ends, and under which caption. Neither bubbles, so they are captured.
window.sounds = [];

function onSound(event, note) {
  const listener = ({ target }) => {
    const caption = target.closest("[data-testid=caption]");
    // The shortest is the silence that unlocks sound.
    if (caption && target.duration > 0.2) note(Date.now() / 1000, caption.textContent.trim());
  };
  document.addEventListener(event, listener, true);
}

onSound("playing", (start, caption) => sounds.push({ start, caption }));
onSound("ended", (end) => (sounds.at(-1).end = end));

// The sounds of these captions since that time, or null until all have started.
window.soundsOf = (captions, since) => {
  const found = captions.map((caption) => sounds.find((each) => each.start >= since && each.caption === caption));
  return found.every(Boolean) ? found : null;
};
