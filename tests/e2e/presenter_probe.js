// What the presenter shows and sounds in a page. Headless Chromium has no speech of its own, so that part is imitated.
window.presenter = { captions: [], played: [], spoken: [], loudest: 0 };

const caption = () => document.querySelector("[data-testid=caption]");
new MutationObserver(() => {
  const text = caption()?.textContent.trim();
  if (text && text !== presenter.captions.at(-1)) presenter.captions.push(text);
}).observe(document, { subtree: true, childList: true, characterData: true });

presenter.hasFetchedLikelyLines = () => {
  const { likely } = getElement(caption());
  const fetched = performance.getEntriesByType("resource").filter((each) => each.responseStatus === 200);
  return likely.length > 0 && likely.every((path) => fetched.some((each) => each.name.endsWith(path)));
};

let listening = false;
presenter.listenAfresh = () => void ((listening = false), (presenter.loudest = 0));
function onPlaying({ target: audio }) {
  // The shortest is the silence that unlocks sound.
  if (!caption()?.contains(audio) || audio.duration < 0.2) return;
  presenter.played.push({ caption: caption().textContent.trim(), volume: audio.volume, isStream: Boolean(audio.srcObject) });
  if (listening) return;
  listening = true;
  const context = new AudioContext();
  const analyser = new AnalyserNode(context);
  if (audio.srcObject) context.createMediaStreamSource(audio.srcObject).connect(analyser);
  else context.createMediaElementSource(audio).connect(analyser).connect(context.destination);
  const samples = new Float32Array(analyser.fftSize);
  setInterval(() => {
    analyser.getFloatTimeDomainData(samples);
    presenter.loudest = Math.max(presenter.loudest, ...samples);
  }, 50);
}
document.addEventListener("playing", onPlaying, true);

window.SpeechSynthesisUtterance = class {
  constructor(text) {
    this.text = text;
  }
};
speechSynthesis.getVoices = () => [
  { name: "online", lang: "ru-RU", localService: false, default: true },
  { name: "English", lang: "en-GB", localService: true },
  { name: "Russian", lang: "ru-RU", localService: true },
];
let held;
presenter.hold = () => void (held = new Promise((resolve) => (presenter.release = resolve)));
speechSynthesis.speak = (utterance) => {
  if (utterance.text.trim()) presenter.spoken.push({ text: utterance.text, voice: utterance.voice.name });
  Promise.resolve(held).then(() => setTimeout(() => utterance.onend(), 50));
};
