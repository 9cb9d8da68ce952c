"""The tests of parts, their examples, and edits."""

SENTENCES = {
    # Parts
    "parts-tested": "Each part of the program, tested alone:",
    "listed": "{items:, }",
    "part-moves": "move {directions:, }",
    "part-move-up": "the move up",
    "part-move-down": "the move down",
    "part-move-left": "the move left",
    "part-move-right": "the move right",
    "part-track": "track",
    "part-points": "points",
    "part-finishing": "finishing",
    "part-blocking": "blocking",
    "part-restoring": "restoring",
    "part-search": "search",
    "part-answer": "answer",
    "part-failed": "wrong",
    "part-untested": "not tested",
    "move-held": "slid rightly on {count:#board}",
    "moves-held": "slid rightly on {count:#board} each",
    "part-held": "showed no fault in {count:#test}",
    "parts-held": "showed no fault in {count:#test} or more each",
    # 2048
    "move-wrong": "The move {directions:, } is wrong.",
    "moves-wrong": "The moves {directions:, } are wrong.",
    "all-moves-wrong": "The move is wrong in every direction.",
    "example-row": "A smaller example than the input above: one row, moved {direction:@}.",
    "example-column": "A smaller example than the input above: one column, moved {direction:@}.",
    "example-board": "An example of its own, not the input above: this board, moved {direction:@}.",
    "wrong-write": "Line {line} is the one that writes the wrong {tile} there.",
    "starts-from-other-move": "An example of its own, in a search of one move: the move {direction:@} "
    "starts from what the move {other:@} has made.",
    "starts-from-deeper-board": "An example of its own, not the input above: within its first {count} "
    "moves, the program goes on from a board that only a deeper try should hold.",
    "later-move-differs": "Each move slides rightly when it is the first, but later ones do not. An "
    "example of its own, not the input above: within {count} moves the program makes a board that no play "
    "of that length gives.",
    "array-left-over": "`{name}` keeps what an earlier move has written there, and that spoils the next. "
    "It must be cleared before each move.",
    "input-board": "the input",
    "never-first-move": "No play begins with the move {direction:@}. All four directions must be tried. On "
    "this board, which is not the input above, the program never makes:",
    "saw-missed-play": "The search leaves plays out. The best one on this input is {moves:, }, and the "
    "program never makes the board of its move {number}:",
    "saw-missed-answer": "On this input the program makes the board below, whose {tile} is the answer, but "
    "it gives {answer}. Check when and how the largest tile is read.",
    # Dice yut
    "example-dice": "A shorter example than the input above. Its last move goes wrong:",
    "example-with-mistake": "On this input, a program with that mistake goes wrong at the last of these "
    "moves:",
    "example-two-pieces": "An example of its own: with only two pieces and the dice {dice: }, the program "
    "gives {answer} instead of {best}. So does a program that goes wrong at the last of these moves:",
    "example-opening": "For example, take the dice {dice: }, and begin with these moves:",
    "example-first-die": "For example, take the dice {dice: }.",
    "example-clash": "The next die is a {die}. Trying only piece {first} with it, or only piece {second}, "
    "the program gets at best {alone}. Trying one after the other, it gives {together}.",
    "example-clash-crashes": "The next die is a {die}. Trying only piece {first} with it, or only piece "
    "{second}, the program gets at best {alone}. Trying one after the other, it gives no score.",
    "column-die": "die",
    "column-piece": "piece",
    "column-from": "from",
    "gains": "{points:+d}",
    "goes-to": "to {square:@}, +{points}",
    "is-blocked": "not allowed: piece {holder} is on {square:@}",
    "is-home": "not allowed: it is home",
    "not-played": "not played",
    "uses-die": "uses up the die",
    "other-score": "another score",
    "no-score": "no score",
    "ended-failed": "crashes, then or later",
    "ended-spent": "does not end",
    "inner-squares": "(' marks the inner one of two squares with the same points.)",
    "wrong-track-part": "A piece that has the track to itself does not always go where it should.",
    "wrong-points-part": "A move scores other points than its square has.",
    "wrong-finishing-part": "A move into the goal goes wrong. Any number of pieces may finish, and that "
    "scores nothing.",
    "wrong-blocking-part": "A move to a free square does not always go through as it should.",
    "wrong-search-part": "Not every piece is tried. Any piece that is not home may take any die.",
    "illegal-finishing-part": "A piece that is home can take another die. It must stay out of the game.",
    "illegal-blocking-part": "A move to a square that another piece holds is not always refused. No square "
    "but the goal holds two.",
    "left-behind": "A try leaves something behind that changes the next. All that a move changes must be "
    "put back before another piece is tried.",
    "not-tried": "Once one piece has been tried with a die, the next is not. Every piece must be.",
    "not-followed": "Only one piece is followed with each die. A move that gains less now can gain more "
    "later, so every choice must be.",
    "not-kept": "The program reaches the best score, but gives that of another play. Check how the best "
    "one is kept.",
    "home-ends-turn": "A piece that is home ends the turn, so the pieces after it are not tried. It should "
    "only be skipped.",
    "blocked-ends-turn": "A piece that is blocked ends the turn, so the pieces after it are not tried. It "
    "should only be skipped.",
    "one-piece-only": "One piece takes every die: there is no search. For the dice {dice: } the program "
    "gives {score}, the score of that piece alone, while several pieces can make {best}. Try every piece "
    "with every die.",
    # Crashes
    "crashes-here": "The program crashes at this line. {why}",
    "crash-empty": "It takes an item from something that is empty.",
    "crash-index": "An index is outside its list or array.",
    "index-stored": "The index is only passed on here: line {line} is the one that stores it.",
    "crash-key": "It looks up a key that is not there.",
    "crash-unset": "It reads a variable that has no value yet.",
    "crash-nothing": "It uses a value that is not there: None, null or undefined.",
    "takes-nothing": "Line {line} uses the result of `{name}`, which returns none.",
    "crash-zero": "It divides by zero.",
    "crash-recursion": "The recursion goes too deep. Check what ends it.",
    # Edits
    "repaired": "With this edit, the program passed {count:#case}{parts}:",
    "repaired-several": "With these edits, the program passed {count:#case}{parts}:",
    "and-part-tests": " and {count:#test} of its parts",
    "part-now-holds": "{part:@} {how:@}",
    "part-mended": "With this edit, {results:; }. The program still fails:",
    "part-mended-slowly": "With this edit, {results:; }. But the program takes too long on a case:",
    "uncovered": "With that edit in place, another fault shows.",
    "why-same-square": "The helper treats all the names of a shared square as one, so pieces from "
    "different routes meet there.",
    "why-correct-table": "The table then agrees with the real track.",
    "why-exempt-goal": "The goal is left out of the test, since it holds any number of pieces.",
    "why-skip-finished": "A piece that is home is then never moved.",
    "why-refuse-otherwise": "A move that is not allowed then ends the play, and is not just left out.",
    "why-reverse-loop": "The loop then runs from the other end.",
    "why-borrow-from-sibling": "The edit does here what a sound direction does.",
    "why-clear-array": "The array is cleared first, so nothing is left in it from an earlier try.",
    "why-reset-variable": "The variable then starts afresh in each round.",
    "why-restore-board": "The board is saved and put back, so every try starts from the same one.",
    "why-put-back": "The old value is put back after the deeper call, so the next try starts from the same "
    "position.",
    "why-undo": "What is set before the deeper call and what is undone after it then match.",
    "why-copy": "A try then changes a copy of its own, and the others keep the original.",
    "why-make-local": "The variable becomes local, so no other call overwrites it.",
    "why-initialise": "The variable gets a value before it is read.",
    "why-move": "The edit makes the tiles slide and merge as the rules say.",
    "why-track": "The edit makes a piece land where the rules say.",
    "why-points": "The edit makes each square score its own points.",
    "why-finishing": "The edit lets every piece finish, and then stay out of the game.",
    "why-blocking": "The edit refuses a move just when its square is taken.",
    "why-restoring": "The edit makes every try start from the position that it should.",
    "why-search": "The edit makes the search try just the plays that the rules allow.",
    "why-answer": "The edit makes the best result that is reached the answer.",
}
