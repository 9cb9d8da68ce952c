const dice = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const RED = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
  18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32];
const POINTS = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
  34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0];
const BLUE = { 5: 21, 10: 24, 15: 26 };

function move(at, piece, turn) {
  if (at[piece] === 32) return -Infinity;
  let to = BLUE[at[piece]] ?? RED[at[piece]];
  for (let step = 1; step < dice[turn]; step++) to = RED[to];
  if (to !== 32 && at.includes(to)) return -Infinity;
  return POINTS[to] + search(at.map((square, other) => (other === piece ? to : square)), turn + 1);
}

function search(at, turn) {
  if (turn === 10) return 0;
  let best = -Infinity;
  best = Math.max(best, move(at, 0, turn));
  best = Math.max(best, move(at, 1, turn));
  best = Math.max(best, move(at, 2, turn));
  best = Math.max(best, move(at, 3, turn));
  return best;
}

console.log(search([0, 0, 0, 0], 0));
