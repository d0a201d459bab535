export default {
  props: { columns: Array, place: String, player: String, rows: Array },
  template: `
    <div class="standings">
      <table v-if="rows.length">
        <thead>
          <tr>
            <th scope="col"><span>{{ place }}</span></th>
            <th scope="col">{{ player }}</th>
            <th v-for="[name, icon] in columns" scope="col" :data-icon="icon" :title="name"><span>{{ name }}</span></th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in rows" data-testid="standings-line" :data-mine="row.mine ? '' : null">
            <td>{{ row.place }}</td>
            <th scope="row" translate="no"><bdi>{{ row.name }}</bdi></th>
            <td v-for="figure in row.figures">{{ figure }}</td>
          </tr>
        </tbody>
      </table>
      <ul v-if="rows.length" class="standings-key" aria-hidden="true">
        <li v-for="[name, icon] in columns" :data-icon="icon">{{ name }}</li>
      </ul>
    </div>`,
};
