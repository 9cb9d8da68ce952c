// Records one job of a JavaScript program.
const DEEPEST = 500, SPENT = 3, COUNTS = -1, NOTE = -2, ROOM = 1 << 14;

function cellsOf(board, side, layout) {
  if (layout < 0) return board.length === side * side ? Array.from(board) : [];
  const rows = board.slice(layout, layout + side);
  return rows.flatMap((row) => (typeof row === "object" ? Array.from(row).slice(layout, layout + side) : []));
}

// `end` stops the job with a status.
module.exports = function recorder(job, end) {
  let [, fuel, mostBytes, blocks, side, layout] = job.splice(0, 6);
  const [steered, first, then, sites, settings] = Array.from({ length: 5 }, () => job.splice(0, job.shift()));
  const watched = new Uint8Array(ROOM), on = new Int32Array(ROOM), counts = new Int32Array(blocks);
  for (const site of sites) watched[site] = 1;
  while (settings.length) on[settings.shift()] = settings.shift();
  const trace = [];
  let content = [], nextTurn = 0;

  return {
    depth: 0,
    on,
    watched,
    tick(block) {
      counts[block]++;
      if (--fuel < 0) end(SPENT);
    },
    enter() {
      if (++this.depth > DEEPEST) end(SPENT);
    },
    board(variable, read) {
      try {
        const value = read(), cells = value?.slice && typeof value === "object" ? cellsOf(value, side, layout) : [];
        if (cells.length === side * side && cells.every(Number.isInteger)) content.push(variable, ...cells);
      } catch {} // It is no board, or has no value yet.
    },
    write(site) {
      trace.push(site, this.depth, content.length, ...content);
      content = [];
      if (4 * trace.length > mostBytes) end(SPENT);
    },
    note(...values) {
      content = values.flat();
      this.write(NOTE);
      return true;
    },
    // Steers one execution of a choice.
    turn(choice) {
      const turn = steered.includes(choice) ? nextTurn : -1;
      let round = -1;
      const takes = (piece) => {
        if (turn < 0) return true;
        if (turn < first.length && piece !== first[turn]) return false;
        if (turn === first.length && !(piece >= then[0] && piece <= then.at(-1) && then.includes(piece))) return false;
        nextTurn = turn + 1;
        return true;
      };
      return {
        takes,
        skips: () => !takes(++round),
        // Whether the schedule allows no later round.
        done: () => round > (turn < first.length ? first[turn] : (then.at(-1) ?? -1)),
      };
    },
    finish: () => Buffer.from(Int32Array.from([...trace, COUNTS, 0, blocks, ...counts]).buffer),
  };
};
