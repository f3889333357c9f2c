// A short way to the end of each game that is played on a square tray.
// A place is a row and a column, and a half is the edge between two. A step is a tap on a place, a drag between two,
// or a digit on the pad. `inset` is the share of the tray that lies around the cells, and `keys` counts the pad's keys.

const write = (rows, first) =>
  rows.flatMap((digits, row) =>
    [...digits].flatMap((digit, col) => (digit === "." ? [] : [[row + first, col + first], Number(digit)])),
  );
const steps = (text) => text.split(", ").map((step) => step.split(" ").map(Number));

export const ENDINGS = {
  akari: { link: "set=id=4x4:a2a1h0aBa", size: 4, inset: 0.025, steps: steps("1 1, 1 3, 3 2, 4 4") },
  binary: {
    link: "set=id=4x4:bBAeFa",
    size: 4,
    inset: 0.025,
    steps: steps("1 1, 1 3, 2 2, 1 3, 2 2, 2 3, 2 4, 3 1, 3 3, 3 1, 3 3, 3 4, 4 2, 4 1, 4 2, 4 3"),
  },
  boxes: {
    link: "level=1-tiny&set=seat2=person",
    size: 2,
    inset: 0.117,
    steps: steps("0.5 1, 0.5 2, 1 2.5, 2 2.5, 2.5 2, 2.5 1, 2 0.5, 1 0.5, 1 1.5, 1.5 1, 1.5 2, 2 1.5"),
  },
  bridges: {
    link: "set=id=5x5m2:e2a2a3j2a1a2",
    size: 5,
    inset: 0.067,
    steps: steps("2 1 2 3, 2 3.5, 5 1 2 1, 2 5 5 5, 2 5 5 5, 5 1.5"),
  },
  four: { link: "level=3-win-in-2&set=seat2=person", size: 7, inset: 0.07, steps: steps("3 5, 3 4, 3 5") },
  gomoku: {
    link: "set=seat2=person",
    size: 15,
    inset: 0.03,
    steps: steps("8 4, 1 1, 8 5, 1 2, 8 6, 1 3, 8 7, 15 15, 8 8"),
  },
  hitori: { link: "set=id=4x4:2113332431144231", size: 4, inset: 0.025, steps: steps("1 3, 2 1, 3 2, 3 4") },
  klotski: { link: "set=map=CC...%5CnCC...%5Cn.....%5Cn.....", size: 5, inset: 0.072, steps: steps("1 1 3 2") },
  reversi: {
    link: "set=seat2=person",
    size: 8,
    inset: 0.047,
    steps: steps("6 5, 4 6, 3 5, 6 6, 5 7, 6 4, 7 5, 5 6, 5 3"),
  },
  skyscrapers: {
    link: "set=id=3:///2//3//////",
    size: 5,
    inset: 0.02,
    keys: 5,
    steps: write(["123", "312", "231"], 2),
  },
  slitherlink: {
    link: "set=id=3x3t0:c3a3a23",
    size: 3,
    inset: 0.092,
    steps: steps("0.5 1.7 0.5 3.3, 1 1.5, 1 3.5, 1.5 1, 1.5 3, 2 0.5, 2 2.5, 2.5 1, 2.5 3, 3 1.5, 3 3.5, 3.5 2, 3.5 3"),
  },
  sudoku: {
    link: "set=id=2x2:4a3j2a1",
    size: 4,
    inset: 0.045,
    keys: 6,
    steps: write([".1.2", "2314", "1423", "3.4."], 1),
  },
  tents: { link: "set=id=4x4:c_gc,2,0,1,0,2,0,1,0", size: 5, inset: 0.023, steps: steps("1 1, 1 3, 3 1") },
};

/** The points that a step passes, on a tray that fills `box`. */
export function pointsOf(step, { size, inset }, { left, top, right, bottom }) {
  const along = (place) => inset + ((1 - 2 * inset) * (place - 0.5)) / size;
  const [row, col, toRow = row, toCol = col] = step;
  return (step.length > 2 ? [0, 0.25, 0.5, 0.75, 1] : [0]).map((part) => [
    left + (right - left) * along(col + part * (toCol - col)),
    top + (bottom - top) * along(row + part * (toRow - row)),
  ]);
}
