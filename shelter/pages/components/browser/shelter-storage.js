// What the browser keeps for us. Storage throws when it is full or cookies are blocked, and everything works without it.
const AS_TEXT = { parse: (text) => text, stringify: String };

function storage(area, prefix, { parse, stringify }) {
  const attempt = (work) => {
    try {
      return work(window[area]);
    } catch {
      return null;
    }
  };
  const get = (key) => attempt((kept) => parse(kept.getItem(prefix + key)));
  return {
    get,
    set: (key, value) => attempt((kept) => (value ? kept.setItem(prefix + key, stringify(value)) : kept.removeItem(prefix + key))),
    under: (start) =>
      (attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix + start)).sort().map((key) => get(key.slice(prefix.length))),
  };
}

export const tabSettings = storage("sessionStorage", "shelter.", AS_TEXT);
export const settings = storage("localStorage", "shelter.", AS_TEXT);
export const drafts = storage("sessionStorage", "shelter.draft.", JSON);
export const inThisTab = storage("sessionStorage", "shelter.pack.", JSON);
export const inEveryTab = storage("localStorage", "shelter.pack.", JSON);
