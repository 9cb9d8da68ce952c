const fs = require('fs');
const input = fs.readFileSync('/dev/stdin').toString().trim().split('\n');
const N = Number(input.shift());
const board = input.map((line) => line.trim().split(/\s+/).map(Number));
let answer = 0;

const emptyBoard = () => Array.from({ length: N }, () => new Array(N).fill(0));

const mergeBlocks = (blocks) => {
  const merged = [];
  for (let i = 0; i < blocks.length; i++) {
    if (blocks[i] === blocks[i + 1]) {
      merged.push(blocks[i] * 2);
      i++;
    } else {
      merged.push(blocks[i]);
    }
  }
  return merged;
};

const moves = {
  left(cur) {
    const next = emptyBoard();
    for (let r = 0; r < N; r++) {
      const blocks = [];
      for (let c = 0; c < N; c++) {
        if (cur[r][c] !== 0) blocks.push(cur[r][c]);
      }
      mergeBlocks(blocks).forEach((v, i) => {
        next[r][i] = v;
      });
    }
    return next;
  },
  right(cur) {
    const next = emptyBoard();
    for (let r = 0; r < N; r++) {
      const blocks = [];
      for (let c = N - 1; c >= 0; c--) {
        if (cur[r][c] !== 0) blocks.push(cur[r][c]);
      }
      mergeBlocks(blocks).forEach((v, i) => {
        next[r][N - 1 - i] = v;
      });
    }
    return next;
  },
  up(cur) {
    const next = emptyBoard();
    for (let c = 0; c < N; c++) {
      const blocks = [];
      for (let r = 0; r < N; r++) {
        if (cur[r][c] !== 0) blocks.push(cur[r][c]);
      }
      mergeBlocks(blocks).forEach((v, i) => {
        next[i][c] = v;
      });
    }
    return next;
  },
  down(cur) {
    const next = emptyBoard();
    for (let c = 0; c < N; c++) {
      const blocks = [];
      for (let r = 0; r < N; r++) {
        if (cur[r][c] !== 0) blocks.push(cur[r][c]);
      }
      mergeBlocks(blocks).forEach((v, i) => {
        next[N - 1 - i][c] = v;
      });
    }
    return next;
  },
};

function dfs(cur, count) {
  if (count === 5) {
    cur.forEach((row) => {
      answer = Math.max(answer, ...row);
    });
    return;
  }
  for (const name of ['left', 'right', 'up', 'down']) {
    dfs(moves[name](cur), count + 1);
  }
}

dfs(board, 1);
console.log(answer);
