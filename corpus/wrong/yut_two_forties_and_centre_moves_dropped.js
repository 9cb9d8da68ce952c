var input = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(' ');
var dice = [];
for (var i = 0; i < 10; i++) dice.push(parseInt(input[i]));

var lanes = {
    outer: [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40],
    ten: [10, 13, 16, 19],
    twenty: [20, 22, 24],
    thirty: [30, 28, 27, 26],
    center: [25, 30, 35, 40]
};
var answer = 0;

function isEmpty(pieces, lane, at) {
    for (var j = 0; j < 4; j++) {
        if (pieces[j].lane === lane && pieces[j].at === at) return false;
    }
    return true;
}

function put(pieces, n, lane, at, turn, score) {
    var gain = 0;
    if (at >= lanes[lane].length) {
        lane = 'done';
    } else {
        if (!isEmpty(pieces, lane, at)) return;
        gain = lanes[lane][at];
    }
    var copied = pieces.slice();
    copied[n] = { lane: lane, at: at };
    search(copied, turn + 1, score + gain);
}

function search(pieces, turn, score) {
    if (score > answer) answer = score;
    if (turn === 10) return;
    for (var n = 0; n < 4; n++) {
        var lane = pieces[n].lane;
        var at = pieces[n].at + dice[turn];
        if (lane === 'done') continue;

        if (lane === 'outer') {
            if (at === 5) put(pieces, n, 'ten', 0, turn, score);
            else if (at === 10) put(pieces, n, 'twenty', 0, turn, score);
            else if (at === 15) put(pieces, n, 'thirty', 0, turn, score);
            else put(pieces, n, 'outer', at, turn, score);
        } else if (lane === 'ten') {
            if (at >= 4) {
                lane = 'center';
                at -= 4;
            }
            put(pieces, n, lane, at, turn, score);
        } else if (lane === 'twenty') {
            if (at >= 3) {
                lane = 'center';
                at -= 3;
            } else {
                put(pieces, n, lane, at, turn, score);
            }
        } else if (lane === 'thirty') {
            if (at >= 4) {
                lane = 'center';
                at -= 4;
            }
            put(pieces, n, lane, at, turn, score);
        } else {
            put(pieces, n, 'center', at, turn, score);
        }
    }
}

var first = [];
for (var k = 0; k < 4; k++) first.push({ lane: 'outer', at: 0 });
search(first, 0, 0);
console.log(answer);
