import { h } from "vue";

const PATHS = {
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21M9 21h6",
  camera: "M3 8a2 2 0 0 1 2-2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2zM15 11l6-3.5v9L15 13",
  headphones: "M4 15v-3a8 8 0 0 1 16 0v3M4 14h3.5v6H6a2 2 0 0 1-2-2zM20 14h-3.5v6H18a2 2 0 0 0 2-2z",
  speaker: "M4 9.5h3.5L13 5v14l-5.5-4.5H4zM17 8.5a5 5 0 0 1 0 7",
  close: "M6 6l12 12M18 6L6 18",
};
const CROSS = "M3 3l18 18";

export const Icon = ({ name, crossed }) =>
  h("svg", { class: "call-icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, [
    h("path", { d: PATHS[name] + (crossed ? CROSS : "") }),
  ]);
Icon.props = { name: String, crossed: Boolean };
