// A card is a row of named cells, as in shelter/packs/card_rows.py.
export const keyOf = (row) => `${row.deck}:${row.id}`;
export const tagsOf = (row, cell = "tags") => row[cell]?.split(" ").filter(Boolean) ?? [];
export const facesOf = (row, words) => Object.keys(words.languages).flatMap((language) => row[language] || []);

// A pack's own trait is checked as a fact is.
export const deckOf = (name, words) =>
  words.decks[name] ?? { ...words.decks.fact, title: name.slice(0, -words.newTrait.length), icon: "own" };

export function withTags(row, tags) {
  const { suggested, ...chosen } = row;
  return { ...chosen, tags: tags.join(" ") };
}

export const TagPicker = {
  inject: ["words"],
  props: { among: Array, chosen: Array, label: String, suggested: Boolean },
  emits: ["change"],
  template: `
    <div class="picker pack-tags" role="group" :aria-label="label" :data-suggested="suggested || null">
      <span class="picker-label">{{ label }}</span>
      <button v-for="tag in among" type="button" class="btn" :aria-pressed="chosen.includes(tag)"
              :data-testid="'tag-' + tag" @click="toggle(tag)">{{ words.tags[tag] }}</button>
    </div>`,
  methods: {
    toggle(tag) {
      this.$emit("change", this.chosen.includes(tag) ? this.chosen.filter((each) => each !== tag) : [...this.chosen, tag]);
    },
  },
};

export const CardFace = {
  inject: ["words", "t"],
  props: { row: Object },
  template: `
    <span class="pack-face" :data-icon="deck.icon">
      <span class="item-body">
        <span class="item-text" data-testid="pack-card">{{ faces[0] }}</span>
        <span v-if="details" class="item-hint">{{ details }}</span>
        <span v-if="tags.length" class="pack-chips" :data-suggested="row.suggested" data-testid="pack-card-tags">
          <span v-for="tag in tags" class="pack-chip">{{ words.tags[tag] }}</span>
          <span v-if="row.suggested" class="item-hint">{{ t.suggested }}</span>
        </span>
      </span>
    </span>`,
  computed: {
    deck() {
      return deckOf(this.row.deck, this.words);
    },
    faces() {
      return facesOf(this.row, this.words);
    },
    tags() {
      return tagsOf(this.row);
    },
    details() {
      const { row, t, words } = this;
      const story = Object.keys(words.languages).flatMap((language) => row[`story_${language}`] || [])[0];
      const ages = ["min_age", "max_age"].map((name) => row[name] && `${t[`field-${name}`].toLowerCase()} ${row[name]}`);
      const never = tagsOf(row, "never_with").map((tag) => words.tags[tag]);
      const details = [
        ...this.faces.slice(1),
        row.effect && words.effects[row.effect].title,
        row.sex && t[row.sex],
        row.age && `${t.age} ${row.age}`,
        ...ages,
        row.only_sex && t[`only-${row.only_sex}`],
        never.length && `${t["never-with"]}: ${never.join(", ")}`,
        row.mature && t["mature-short"],
        story,
      ];
      return details.filter(Boolean).join(" · ");
    },
  },
};
