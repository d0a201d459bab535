export default {
  props: { name: String, title: String, texts: Object },
  template: `
    <section class="panel" :data-panel="name" :aria-label="title" tabindex="-1">
      <div class="panel-head">
        <h2>{{ title }}</h2>
        <template v-for="(icon, deed) in { fold: 'eye-off', unfold: 'eye' }" :key="deed">
          <button v-if="texts[deed]" type="button" class="btn btn-quiet" :class="deed" :data-icon="icon" data-folds
                  :data-testid="deed"><span class="btn-text"><span class="btn-label">{{ texts[deed] }}</span></span></button>
        </template>
        <button type="button" class="btn btn-icon btn-quiet panel-close" data-icon="close" data-closes
                :aria-label="texts.close" :data-testid="'close-' + name"></button>
      </div>
      <div class="panel-body" tabindex="0"><slot /></div>
    </section>`,
};
