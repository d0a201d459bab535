// Who voted against whom, as a PNG.
import { HEADING, HINT, INNER, MARGIN, NAME, loadFonts, picture } from "epilogue-pen";

const NAMES = 310;
const LONGEST_HEAD = 250;
const [LOWEST_ROW, HIGHEST_ROW] = [68, 84];
const COUNT = { size: 30, weight: 700, family: "display", align: "center" };

export async function chartPicture(contents) {
  await loadFonts();
  return picture("panel", (pen) => drawChart(pen, contents, MARGIN / 2) + MARGIN / 2);
}

function drawChart(pen, { players, chart, labels }, top) {
  const column = (INNER - NAMES) / players.length;
  const row = Math.max(LOWEST_ROW, Math.min(column, HIGHEST_ROW));
  // A narrow column takes smaller figures.
  const figure = { ...COUNT, size: Math.min(COUNT.size, 0.7 * column) };
  const centre = (seat) => MARGIN + NAMES + (seat + 0.5) * column;
  const nameStyle = (player) => ({ ...NAME, colour: player.inside ? "text" : "muted" });

  let y = pen.paragraph(labels.chart, MARGIN, top, INNER, HEADING);
  y = pen.paragraph(labels["chart-hint"], MARGIN, y, INNER, HINT) + 16;

  const longest = Math.max(...players.map((player) => pen.measure(player.name, NAME)));
  const level = longest <= column - 12;
  const head = level ? NAME.size : Math.min(longest, LONGEST_HEAD);
  players.forEach((player, seat) => {
    if (level) pen.line(player.name, centre(seat), y + head / 2, column, { ...nameStyle(player), align: "center" });
    else pen.upright(player.name, centre(seat), y + head, head, { ...nameStyle(player), size: Math.min(NAME.size, 0.8 * column) });
  });
  y += head + 14;

  const most = Math.max(2, ...chart.flat());
  const widest = Math.min(column, row) / 2 - 2;
  chart.forEach((votes, voter) => {
    const middle = y + row / 2;
    const player = players[voter];
    pen.box(MARGIN, y, INNER, 2, "line");
    if (player) {
      const standing = { size: 23, colour: player.traitor ? "danger" : player.result === "win" ? "good" : "muted" };
      pen.line(player.name, MARGIN, middle - 11, NAMES - 12, nameStyle(player));
      pen.line(`${player.title} · ${player.standing}`, MARGIN, middle + 20, NAMES - 12, standing);
    } else pen.line(labels.audience, MARGIN, middle, NAMES - 12, { ...NAME, colour: "accent" });
    votes.forEach((count, target) => {
      if (voter === target) return pen.box(centre(target) - column / 2, y + 2, column, row - 2, "panel-2");
      if (!count) return pen.disc(centre(target), middle, 3, "line");
      pen.disc(centre(target), middle, widest * (0.68 + (0.32 * (count - 1)) / (most - 1)), count > 1 ? "danger" : "accent");
      pen.line(String(count), centre(target), middle + 2, column, { ...figure, colour: "bg" });
    });
    y += row;
  });

  pen.box(MARGIN, y, INNER, 4, "muted");
  pen.line(labels["chart-received"], MARGIN, y + 34, NAMES - 12, HINT);
  players.forEach((_, target) => {
    const received = chart.reduce((sum, votes) => sum + votes[target], 0);
    pen.line(String(received), centre(target), y + 34, column, figure);
  });
  return y + 60;
}
