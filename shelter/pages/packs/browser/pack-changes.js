// A kept pack as this tab knows it, the changes made to it, and their undoing.
import { shallowReactive } from "vue";
import { keyOf } from "pack-rows";
import { ask } from "pack-server";
import { inThisTab } from "shelter-storage";

const UNDO_STEPS = 50;

export function keptPack(server, key) {
  const path = `/kept/${key}`;
  const pack = shallowReactive({ key, path, name: "", version: "", link: null, rows: null, off: [] });
  pack.undoing = inThisTab.get(`undo.${key}`) ?? [];

  // One request at a time, so that answers come in the order of the changes.
  let last = Promise.resolve();
  const inTurn = (work) => (last = last.catch(() => {}).then(work));

  async function load() {
    const { rows, ...rest } = await ask(server, "GET", `${path}?version=${pack.version}`);
    Object.assign(pack, rest, rows && { rows });
  }

  async function send(change) {
    const { was, version, edits, off } = await ask(server, "POST", path, change);
    const [wasOff, isOff] = [new Set(pack.off), new Set(off)];
    const switched = [...off, ...pack.off].filter((each) => wasOff.has(each) !== isOff.has(each));
    // Another tab's switches are not this one's to undo.
    const touched = new Set(edits.flatMap(({ before, after }) => [before, after].filter(Boolean).map(keyOf)));
    const mine = switched.filter((each) => touched.has(each) || each in (change.switches ?? {}));
    if (was === pack.version) Object.assign(pack, { version, off, rows: edited(pack.rows, edits) });
    else await load().catch(console.warn);
    const undo = {
      edits: edits.map(({ before, after }) => ({ before: after, after: before })),
      switches: Object.fromEntries(mine.map((each) => [each, isOff.has(each)])),
    };
    return { edits, undo };
  }

  function remember(undoing) {
    pack.undoing = undoing.slice(-UNDO_STEPS);
    // Should storage be too small for it, an outdated list must not stay there.
    inThisTab.set(`undo.${key}`, null);
    inThisTab.set(`undo.${key}`, pack.undoing);
  }

  pack.load = () => inTurn(load);
  pack.change = (change) =>
    inTurn(async () => {
      const { edits, undo } = await send(change);
      if (edits.length || Object.keys(undo.switches).length) remember([...pack.undoing, undo]);
      return edits;
    });
  pack.undo = () =>
    inTurn(async () => {
      if (!pack.undoing.length) return;
      try {
        await send(pack.undoing.at(-1));
      } catch (error) {
        // A step that can never be undone must not block those before it.
        if ([409, 422].includes(error.said.status)) remember(pack.undoing.slice(0, -1));
        throw error;
      }
      remember(pack.undoing.slice(0, -1));
    });
  return pack;
}

// As on the server: a card that keeps its id keeps its place, and the others come first.
function edited(rows, edits) {
  const stays = ({ before, after }) => before && after && keyOf(before) === keyOf(after);
  const ofKeptCards = edits.filter(({ before }) => before);
  const changed = new Map(ofKeptCards.map((edit) => [keyOf(edit.before), stays(edit) ? edit.after : []]));
  const added = edits.filter((edit) => edit.after && !stays(edit)).map(({ after }) => after);
  return [...added, ...rows.flatMap((row) => changed.get(keyOf(row)) ?? row)];
}
