const numbers = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map((v) => +v);

function solution(numbers) {
  const graph = Array.from({ length: 33 }, () => ({ point: 0, red: -1, blue: -1 }));
  const connect = (id, point, red) => {
    graph[id].point = point;
    graph[id].red = red;
  };
  for (let id = 0; id < 20; id++) connect(id, id * 2, id + 1);
  connect(20, 40, 32);
  connect(21, 13, 22);
  connect(22, 16, 23);
  connect(23, 19, 29);
  connect(24, 22, 25);
  connect(25, 24, 29);
  connect(26, 28, 27);
  connect(27, 27, 28);
  connect(28, 26, 29);
  connect(29, 25, 30);
  connect(30, 30, 31);
  connect(31, 35, 20);
  graph[5].blue = 21;
  graph[10].blue = 24;
  graph[15].blue = 26;

  let queue = [{ horses: [0, 0, 0, 0], total: 0 }];
  for (const number of numbers) {
    const nextQueue = [];
    for (const { horses, total } of queue) {
      for (let h = 0; h < 4; h++) {
        if (horses[h] === 32) continue;
        if (horses.indexOf(horses[h]) < h) continue;

        let node = horses[h];
        let gain = 0;
        for (let step = 0; step < number && node !== 32; step++) {
          if (step === 0 && graph[node].blue !== -1) node = graph[node].blue;
          else node = graph[node].red;
          gain += graph[node].point;
        }

        const moved = [...horses];
        if (node === 32) {
          moved[h] = 32;
          nextQueue.push({ horses: moved, total });
          continue;
        }
        if (horses.some((other) => graph[other].point === graph[node].point)) continue;
        moved[h] = node;
        nextQueue.push({ horses: moved, total: total + gain });
      }
    }
    queue = nextQueue;
  }
  return queue.reduce((max, state) => Math.max(max, state.total), 0);
}

console.log(solution(numbers));
