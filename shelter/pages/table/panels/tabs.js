import Button from "shelter-button";

export default {
  components: { Button },
  inheritAttrs: false,
  props: { tabs: Array },
  template: `
    <Button v-for="[name, icon, label] in tabs" :key="name" class="tab" :label="label" :data-icon="icon" :data-opens="name"
            aria-expanded="false" :data-testid="'open-' + name" />`,
};
