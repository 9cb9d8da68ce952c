const fs = require('fs');
const dices = fs.readFileSync('/dev/stdin').toString().trim().split(/\s+/).map(Number);

const FINISH = 32;
const next = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 32,
  22, 23, 29,
  25, 29,
  27, 28, 29,
  30, 31, 20, 32,
];
const scores = [
  0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
  13, 16, 19,
  22, 24,
  28, 27, 26,
  25, 30, 35, 0,
];
const corner = new Map([[5, 21], [10, 24], [15, 26]]);

const cases = [];
const makeCases = (picked, kinds) => {
  if (picked.length === 10) {
    cases.push([...picked]);
    return;
  }
  for (let i = 0; i <= kinds && i < 4; i++) {
    picked.push(i);
    makeCases(picked, Math.max(kinds, i + 1));
    picked.pop();
  }
};

const simulate = (oneCase) => {
  const position = [0, 0, 0, 0];
  let sum = 0;
  for (let turn = 0; turn < 10; turn++) {
    const horse = oneCase[turn];
    let cur = position[horse];
    if (cur === FINISH) return -1;
    cur = corner.has(cur) ? corner.get(cur) : next[cur];
    for (let k = 1; k < dices[turn]; k++) {
      cur = next[cur];
    }
    if (cur !== FINISH && position.includes(cur)) return -1;
    position[horse] = cur;
    sum += scores[cur];
  }
  return sum;
};

makeCases([], 0);
const results = [];
cases.forEach((oneCase) => {
  const sum = simulate(oneCase);
  if (sum !== -1) results.push(sum);
});
results.sort();
console.log(results[results.length - 1]);
