// Records one job of a JavaScript program. Node.js loads it before the program.
const fs = require("fs");

const DEEPEST = 500, SPENT = 3, COUNTS = -1;
const job = process.env.MALPAN_JOB.split(" ").map(Number);
let [, fuel, bytesLeft, blocks, side, layout, isDistinct] = job.splice(0, 7);
const watched = new Uint8Array(1 << 14), on = new Int32Array(1 << 14), counts = new Array(blocks).fill(0);
for (const site of job.splice(0, job.shift())) watched[site] = 1;
for (let left = job.shift(); left > 0; left--) on[job.shift()] = job.shift();

const trace = [], seen = new Set();
let content = [];

function cellsOf(board) {
  if (layout < 0) return board.length === side * side ? Array.from(board) : [];
  const rows = board.slice(layout, layout + side);
  return rows.flatMap((row) => (typeof row === "object" ? Array.from(row).slice(layout, layout + side) : []));
}

function write(site) {
  const key = isDistinct && `${site} ${content}`;
  if (!key || !seen.has(key)) trace.push(site, malpan.depth, content.length, ...content);
  if (4 * trace.length > bytesLeft) process.exit(SPENT);
  seen.add(key);
  content = [];
}

globalThis.malpan = {
  depth: 0,
  on,
  watched,
  write,
  tick(block) {
    counts[block]++;
    if (--fuel < 0) process.exit(SPENT);
  },
  enter() {
    if (++this.depth > DEEPEST) process.exit(SPENT);
  },
  board(variable, read) {
    try {
      const value = read(), cells = value?.slice && typeof value === "object" ? cellsOf(value) : [];
      if (cells.length === side * side && cells.every(Number.isInteger)) content.push(variable, ...cells);
    } catch {} // It is no board, or has no value yet.
  },
  add(site, score, points) {
    if (watched[site] && Number.isInteger(score) && Number.isInteger(points)) {
      content = [score, points];
      write(site);
    }
    return points;
  },
};

process.on("exit", () => fs.writeFileSync("malpan-trace", Int32Array.from([...trace, COUNTS, 0, blocks, ...counts])));
