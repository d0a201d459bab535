// What the server has drawn for this table's components, by name. `updates.py` sends the changes.
import { shallowReactive } from "vue";

export const table = shallowReactive({});
