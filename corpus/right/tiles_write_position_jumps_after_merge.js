var tokens = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/);
var n = parseInt(tokens[0]);
var first = [];
for (var i = 0; i < n; i++) {
    first.push([]);
    for (var j = 0; j < n; j++) {
        first[i].push(parseInt(tokens[1 + i * n + j]));
    }
}

function slideLine(line) {
    var write = 0;
    for (var read = 1; read < n; read++) {
        if (line[read] == 0) continue;
        var value = line[read];
        line[read] = 0;
        if (line[write] == 0) {
            line[write] = value;
        } else if (line[write] == value) {
            line[write] = value * 2;
            write = write + 1;
        } else {
            write = write + 1;
            line[write] = value;
        }
    }
}

function swipe(map, dir) {
    var a, b, line;
    for (a = 0; a < n; a++) {
        line = [];
        for (b = 0; b < n; b++) {
            if (dir == 0) line.push(map[b][a]);
            else if (dir == 1) line.push(map[n - 1 - b][a]);
            else if (dir == 2) line.push(map[a][b]);
            else line.push(map[a][n - 1 - b]);
        }
        slideLine(line);
        for (b = 0; b < n; b++) {
            if (dir == 0) map[b][a] = line[b];
            else if (dir == 1) map[n - 1 - b][a] = line[b];
            else if (dir == 2) map[a][b] = line[b];
            else map[a][n - 1 - b] = line[b];
        }
    }
}

function solution() {
    var best = 0;
    for (var code = 0; code < Math.pow(4, 5); code++) {
        var map = JSON.parse(JSON.stringify(first));
        var rest = code;
        for (var turn = 0; turn < 5; turn++) {
            swipe(map, rest % 4);
            rest = Math.floor(rest / 4);
        }
        for (var y = 0; y < n; y++) {
            for (var x = 0; x < n; x++) {
                if (map[y][x] > best) best = map[y][x];
            }
        }
    }
    return best;
}

console.log(solution());
