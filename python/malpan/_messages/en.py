"""The sentences, in English."""

SENTENCES = {
    # Reports
    "passed": "Passed: no difference in {runs:#case} (seed {seed}).",
    "compile-error": "The program does not compile.",
    "wrong-answer": "Wrong answer on case {runs} (seed {seed}).",
    "runtime-error": "The program crashed on case {runs} (seed {seed}).",
    "time-limit": "The program ran past the time limit on case {runs} (seed {seed}).",
    "output-limit": "The program printed past the output limit on case {runs} (seed {seed}).",
    "simplest-input": "The simplest failing input that was found:",
    "expected": "expected",
    "got": "got",
    "no-output": "(no output)",
    "found": "case {number} fails (expected {expected}, got {got}). Explaining it.\n{input}",
    "sentences": "{parts: }",
    "like-mistake": "It behaves like the known mistake {name}.",
    "like-changed": "Its answers are those of a game with one rule changed.",
    "rare": "This is rare: it changes the answer to {count:,} of {cases:,} random inputs.",
    "on-other-input": "On another input, `{input}` (expected {expected}, got {got}):",
    "line": "line {first}",
    "lines": "lines {first} to {last}",
    "look-at": "Look at {lines}.",
    "look-in": "Look at {lines}, in `{function}`.",
    "may-be-more": "This may not account for every wrong answer. Mend it, and check again.",
    "warning": "Warning: {text}",
    "best-play": "The best play:",
    "no-better-play": "No play improves on the start:",
    "interrupted": "Interrupted before the failure was explained.\n\n{report}",
    # Clues
    "only-clues": "No cause was found, but the answers give some clues.",
    "no-number": "What it gives is not a whole number. Look at how the answer is printed or returned.",
    "always": "Every answer was {answer}. Look at how the input is read, and where the answer is noted.",
    "only-too-low": "Every wrong answer was too low ({count} seen). "
    "That points at a play that is never tried, or at a result that is not noted.",
    "only-too-high": "Every wrong answer was too high ({count} seen). "
    "That points at an illegal move or a miscount: leaving out plays cannot do it.",
    "too-high-and-low": "Some answers were too high, and some too low. "
    "That points at a wrong move: leaving out plays cannot make an answer too high.",
    "twin-differs": "On the same board turned or mirrored it gives {answer}, though the right answer is the "
    "same. That points at the code for one direction or one edge, or at the order of the directions.",
    "wrong-only-when": "It was only ever wrong when {trait}. It was right on {others:#other case}.",
    "seldom-wrong": "It fails seldom: on {count} of {cases} cases that were chosen to be hard.",
    "has-side": "the board has {side} rows or more",
    "needs-moves": "the answer needs {count:#move} or more",
    "needs-no-move": "the largest tile is there from the start",
    "reaches-tile": "the answer is {tile} or more",
    "lands-on": "the best play ends a move on {square}",
    "leaves-from": "the best play moves a piece on from {square}",
    "uses-pieces": "the best play uses {count} pieces or more",
    "holds-die": "the dice hold a {die}",
    # Warnings
    "reads-file": "The program reads {name}. The judge only gives it standard input.",
    "misses-file": "The program looks for a file. The judge only gives it standard input.",
    "writes-file": "The program writes {name}. The judge only reads its standard output.",
    "prints-more": "The program prints more than the answer. The judge would reject it.",
    "one-answer": "The program gave one answer to every input. Does it read the input that it is given?",
    "ran-out": "The --timeout of {seconds:g} s ended the check before all {runs} cases had run.",
    "prints-after": "The program prints more after its answer, such as a time. The judge would reject it.",
    "reads-count": "The program reads a number of cases first, as in Samsung's format. "
    "The judge gives one case and no count: take that loop out.",
    "foreign-module": "The program needs the module {name}. The judge has only the standard library.",
    "foreign-package": "The program needs the package {name}. The judge has only the standard library.",
    "not-main": "The class to run is {name}. The judge needs it to be Main, in no package.",
    "other-standard": "The source does not build as {default}, so it was checked as {used}. "
    "Submit it as that.",
    "too-slow": "The slowest run took {seconds:.2f} s of CPU time. The judge allows this language {limit} s.",
    "too-much-memory": "A run used {memory:,} MB of memory. The judge allows {limit} MB.",
    "outside-limits": "This input is outside the judge's limits, so a program that fails on it may be right.",
    "secure-function": "{name} belongs to Visual Studio, and the judge does not have it. Use {plain}.",
    "precompiled-header": "{name} belongs to a Visual Studio project, and the judge does not have it. "
    "Delete that line.",
    "windows-header": "{name} exists only on Windows, and the judge does not have it. Delete that line.",
    "microsoft-name": "{name} belongs to Visual Studio, and the judge does not have it. Use standard C++.",
    "void-main": "Visual Studio accepts `void main`, but the judge does not. Write `int main`.",
    "reads-too-much": "The program reads past the end of the input. "
    "Does the file hold a second solution, or does it expect more cases than one?",
    # Running
    "searching": "Searching",
    "checking": "Checking",
    "explaining": "Explaining",
    "stopped-time-limit": "stopped after {seconds:g} s, the --time-limit",
    "stopped-output-limit": "stopped after {output} MiB of output",
    "stopped-memory-limit": "stopped for using over {memory:,} MiB of memory",
    "stopped-cancelled": "stopped",
    "killed": "killed by signal {number}: {name}",
    "exit-status": "exit status {status}",
    "strict": "the answer is right, but --strict fails what the judge would reject",
    "ended-runtime-error": "a crash",
    "ended-time-limit": "no answer in time",
    "ended-output-limit": "endless output",
    "wavers": "The same input gave {first} on one run and {second} on the next. "
    "That points at a variable that is never set, an index out of range, or something random.",
    "sanitizer": "Built with the sanitizers, the program reports: {said}.",
    "uninitialised": "The compiler warns of a variable that has no value yet: {said}.",
    "kind-changed-rule": "a changed rule",
    "kind-known-mistake": "a known mistake",
    "kind-wrong-move": "a wrong move",
    "kind-not-restored": "a position that is not restored",
    "kind-missed-play": "a move that is never tried",
    "kind-missed-answer": "an answer that is reached but not printed",
    "kind-clue": "undefined behaviour",
    # Errors
    "bad-solution": "solution must be a path, source text, a list of strings or a function, not {kind}",
    "bad-parameters": "the function must take one argument, the board or the dice, but it takes {signature}",
    "bad-inputs": "inputs must be a list of boards or of lists of dice, not {kind}",
    "no-inputs": "inputs holds no case",
    "too-many-inputs": "inputs holds more than the limit of {limit:,} cases",
    "not-square": "the board is {height}x{width}, but the judge's format holds only square ones",
    "dice-miscounted": "there are {found} dice, but a game has {count}",
    "language-of-function": "language is {language!r}, but the solution is a Python function",
    "not-one-of": "{name} is {value}, but must be one of {choices:, }",
    "no-time": "the time limit is 0, but a run needs some time",
    "cannot-start": "{name} cannot be started: {why}",
    "too-large": "the text is larger than the limit of {limit} MiB",
    "in-file": "{name}: {cause}",
    "is-folder": "{path} is a folder",
    "no-such-file": "{path}: there is no such file",
    "not-a-path": "{path}: there is no such file. "
    "A command goes after --, or in a list, and source text needs a line break",
    "no-known-source": "{path} is no executable, and its suffix names no language. "
    "Give --language, or the command that runs it",
    "empty-command": "the command is empty",
    "no-such-command": "{name}: there is no such command",
    "no-tool": "{name} needs {tool}, which was not found. "
    "Get it from {site}, or on Debian and Ubuntu with `sudo apt install {package}`",
    "no-in-files": "{path} holds no *.in file",
    "no-sources": "{path} holds no source",
    "no-effect": "{flag} has no effect on {puzzle}",
    "exists": "{path} exists already, and malpan never overwrites a file",
    "no-such-folder": "{path}: there is no such folder",
    "not-a-folder": "{path} is not a folder",
    "out-of-time": "ran out of time",
    "wrote": "Wrote {count:#case}. {table} says which exposes which mistake.",
    # Reading
    "at-line": "line {line}: {cause}",
    "place": "{name}: line {line}",
    "standard-input": "standard input",
    "closed": "it is closed",
    "waiting": "waiting for input: type or paste it, then press {keys} on a new line",
    "bad-text": "text must be str or bytes, not {kind}",
    "not-text": "this is not text in UTF-8, UTF-16 or CP949",
    "nul": "a NUL byte is not text",
    "minus-sign": "{word} has a minus sign",
    "decimal-point": "{word} has a decimal point",
    "letter": "{word} has the letter {letter} for a digit",
    "not-a-number": "{word} is not a number",
    "blank-cell": "a cell is left blank, but the rows make no table: write 0 for an empty one",
    "left-over": "{word} is left over. Give each case lines of its own, and mark an answer with '->'",
    "run-together": "{word} looks like dice with no spaces between them",
    "number-too-large": "{word} is too large",
    "nests-too-deeply": "the brackets nest too deeply",
    "unmatched": "{word} does not match the bracket of line {opened}",
    "outside-brackets": "the number {number} stands outside the brackets of a row",
    "empty-list": "a list is empty",
    "repeated-list": "a list is repeated with '*': write it out",
    "never-closed": "a bracket is never closed",
    "not-our-json": 'this is not a JSON object with an "input"',
    "no-boards": "the text holds no board",
    "no-games": "the text holds no dice",
    "miscounted-boards": "the count says {count}, but the number of boards is {found}",
    "miscounted-games": "the count says {count}, but the number of games is {found}",
    "lone-before-board": "the lone number {number} is not followed by a board of that size. "
    "If it is an answer, write '-> {number}'",
    "lone-die": "the lone number {number} is not a die. If it is an answer, write '-> {number}'",
    "row-too-many": "this row is one too many for the board above, or a size is missing",
    "bad-size": "the size is {size}, but must be 1 to {most}",
    "size-is": "line {line} gives the size {size}",
    "row-has": "one on line {line} has {width}",
    "other-width": "this row has {count:#number}, but {reason}",
    "ends-early": "the board of size {size} ends after {count:#row}",
    "other-size": "the size is {size}, but the board below has {count:#row}",
    "not-like-the-first": "the rows from here on make no square board, though those above do",
    "cells-miscounted": "a size of {size} needs {needed} cells after it, but there are {found}. {hint:@}",
    "lone-row": "a lone row is no board. {hint:@}",
    "ambiguous": "{height:#row} of {width} cells, up to line {last}, can be read in more than one way. "
    "{hint:@}",
    "use-brackets": "Put a size line before each square board, or write it as [[2, 0, 4], [0, 2, 8]]",
    "doubt-not-square": "this board is not square: it was read as {height:#row} of {width} cells",
    "looks-like-a-row": "{text} looks like a row, but is not all numbers",
    "no-tile": "{number} is no tile: it is not a power of two",
    "no-die": "{number} is no die: a die shows 1 to 5",
    "dice-in-line": "there {found:#is die}, but a game has {count}",
    "dice-in-lines": "there {found:#is die} up to line {last}, but a game has {count}",
    "dice-end-early": "there {found:#is die}, but a game has {count}. They end at {text}",
    "second-case": "a second case begins, but the judge gives one",
    "line-too-many": "the case has ended, but the file has not",
    "not-ascii": "a byte is not ASCII, as in a byte order mark or a no-break space",
    "carriage-return": "the line ends in a carriage return, and not in a line feed alone",
    "no-line-end": "the last line has no line feed",
    "extra-space": "the numbers must have one space between them, and none around them",
    "should-be": "in the judge's format this line is {right}",
    "not-judges-tile": "{number} is outside the judge's limits: a tile is 2 to {most}",
    "no-tile-at-all": "the board is empty, but the judge's has a tile",
    # 2048
    **{direction: direction for direction in ("up", "down", "left", "right")},
    "merges-twice": "A tile that a merge has made merges again in the same move. "
    "It must wait for the next move: `2 2 4` slides left to `4 4 0`, not to `8 0 0`.",
    "merges-from-far-end": "Three equal tiles are paired from the wrong end. "
    "The pair nearest the wall merges first: `2 2 2` slides left to `4 2 0`, not to `2 4 0`.",
    "gap-stops-merge": "Tiles are paired before the gaps between them have closed. "
    "Equal tiles also merge across empty cells: `2 0 2` slides left to `4 0 0`.",
    "counts-only-merges": "The best tile is noted only when a merge happens. "
    "The largest tile may be one that was there from the start, so look at the whole board.",
    "needs-all-moves": "Moves that change nothing are skipped, yet the board is read only after the last "
    "move. A play may be shorter than the limit, so read every board on the way, the first one too.",
    "never-repeats-direction": "No direction is played twice running. "
    "A repeat can merge the tiles that the last move made: `2 2 4` needs left twice to become 8.",
    "always-changes-axis": "Each move has to turn by a right angle. "
    "The same direction and the opposite one are allowed too, and both can change the board.",
    "one-move-too-many": "The search plays one move more than the limit. "
    "The first board has had no move yet: check where the count starts and stops.",
    "one-move-too-few": "The search stops one move short of the limit. "
    "The last move counts too: check where the count stops, and that the last board is read.",
    "skips-quiet-moves": "A move that merges nothing is dropped. "
    "Such a move still slides the tiles, and can line them up for the next.",
    "greedy": "Only the move that looks best now is played. "
    "A move that gains less now can gain more later, so every move must be tried.",
    "prunes-by-depth-best": "A branch is cut when its largest tile is behind the best seen after as many "
    "moves. It can still catch up, since its largest tile can double with every move that is left.",
    "board-not-restored": "The next direction starts from the board that the last one left. "
    "Each of the four must start from the same board, so copy it, every row of it, before a move.",
    "one-pair-only": "Only one pair merges in a line. Every pair does: `4 4 4 4` slides left to `8 8 0 0`.",
    "leaves-gaps": "The gaps that merges leave stay open. "
    "They close in the same move: `2 2 4` slides left to `4 4 0`.",
    "reads-greatest-row": "Only one row is searched for the largest tile. "
    "`max(max(board))` picks the row that sorts last: write `max(map(max, board))`.",
    "unequal-pair-is-spent": "After two unequal tiles, the scan goes on with the third. "
    "The second may still merge with it: `2 4 4` slides left to `2 8 0`.",
    "gaps-never-close": "Neighbours merge, but no tile slides. "
    "Every tile goes as far as it can: `0 2 4` slides left to `2 4 0`.",
    "merge-leaves-source": "One of the two tiles of a merge stays on the board. "
    "Both go into the new one: `2 2 0` slides left to `4 0 0`.",
    "writes-before-advancing": "A tile that meets an unequal one is written over it. "
    "Advance the position first, then write: `2 4 0` slides left to `2 4 0`.",
    "slides-one-cell": "A tile moves by one cell at most. "
    "It goes as far as it can: `0 0 2` slides left to `2 0 0`.",
    "mirrors-line": "The tiles of a line come out in reverse order. "
    "They keep their order: `0 2 4` slides left to `2 4 0`, not to `4 2 0`.",
    "merges-past-others": "Equal tiles merge across another tile. "
    "Only empty cells may lie between them: `2 4 2` does not change.",
    "one-backup-for-all-depths": "One backup board serves every depth of the recursion, so the deeper calls "
    "overwrite it. Each call needs a copy of its own: make it a local variable.",
    "starts-from-leftover": "A direction is tried on a board that an earlier try left behind. "
    "Each of the four must start from the same board.",
    "visited-ignores-depth": "A board that was seen before is skipped, even if more moves are left this "
    "time. "
    "Remember the depth with each board, or search breadth first.",
    "ten-moves": "The search plays ten moves, which is the limit of problem 12094. This one allows five.",
    "plays-moves": "The search plays {count:#move}. The limit is {limit}.",
    "plays-side-moves": "The search plays as many moves as the board has rows. The limit does not depend on "
    "N.",
    "too-many-moves": "The search plays more moves than the limit. Check where the count starts and stops.",
    "too-few-moves": "The search stops short of the limit. Check where the count starts and stops.",
    "overlooks-wall": "The largest tile is not looked for in {wall:@}. Check the bounds of that loop.",
    "wall-up": "the first row",
    "wall-down": "the last row",
    "wall-left": "the first column",
    "wall-right": "the last column",
    "direction-amiss": "The move {direction:@} is wrong, or is not played.",
    "one-direction": "Only the move {direction:@} is wrong. {slip:@}",
    "never-played": "The move {direction:@} is never played. All four directions must be tried.",
    "matters-at": "It matters at move {number}, {direction:@}:",
    "goes-past": "Such a program goes on to move {number}, {direction:@}, past the limit:",
    "gives-up": "Such a program gives up on the best play at its move {number}, {direction:@}:",
    "saw-wrong-move": "The program was seen to make a board that no move gives. "
    "The nearest move is {direction:@}:",
    "saw-not-restored": "The program was seen to try its move {number} from a board that an earlier try left "
    "behind. Every direction must start from the same board:",
    "saw-too-many": "The program was seen to make its {answer} with this move, which comes after more than "
    "the {limit:#move} allowed. Check the count, and that every direction starts from a fresh copy:",
    "saw-missed-play": "The program was never seen to make move {number} of the best play, {direction:@}:",
    "saw-missed-answer": "The program was seen to hold this board, whose {tile} is the answer, "
    "but it gave {answer}. Check when and how the largest tile is read:",
    "by-rules": "{direction:@}, by the rules",
    "should-start": "should start from",
    "starts": "starts from",
    "best-board": "the best board",
    "differs": "differs",
    "ends-up": "ends up in the largest tile",
    "before": "before",
    "after": "after {direction:@}",
    "yours": "yours",
    # Dice yut
    "at-goal": "piece {piece} is already at the goal",
    "blocked": "piece {piece} would end on {square}, which piece {holder} holds",
    "squares-known-by-points": "Two pieces block each other whenever their squares show the same points. "
    "16, 22, 24, 26, 28 and 30 each name two different squares, one on the ring and one inside.",
    "thirties-block": "The two squares worth 30 block each other. "
    "The blue 30 on the ring and the 30 after the centre are different squares.",
    "blocked-move-passes": "A move that is blocked still uses up its die. "
    "There is no passing: another piece has to take that die.",
    "two-forties": "The 40 of the ring and the 40 after the centre can each hold a piece. "
    "They are one square, where all routes meet.",
    "routes-never-meet": "Pieces that came by different routes do not block each other. "
    "The routes share one 25, one inner 30, one 35 and one 40.",
    "inner-thirty-is-blue": "A piece on the inner 30 turns as if it stood on the blue one. "
    "Only the 30 on the ring is blue: the inner one leads on to 35.",
    "goal-blocks": "A piece at the goal can keep another from finishing. Any number of pieces may finish "
    "there.",
    "inner-thirty-shared": "Pieces from different shortcuts do not block each other on the inner 30. "
    "All three shortcuts lead through that one square.",
    "last-stretch-shared": "Pieces from different shortcuts do not block each other on the inner 30 and on "
    "35. "
    "From 25 on, all three shortcuts are the same squares.",
    "exact-goal-refused": "A move that ends exactly on the goal is refused. "
    "A piece finishes when it reaches the goal, with steps to spare or without.",
    "needs-exact-goal": "A move that would go past the goal is refused. The piece stops at the goal instead.",
    "never-finishes": "No piece is moved into the goal. That scores nothing, but may be the best use of a "
    "die.",
    "finish-refused": "Some moves into the goal are refused. Any move that reaches the goal is legal.",
    "misses-shortcut": "A piece that starts its move on the blue {square} stays on the ring. "
    "It must take the blue arrow.",
    "twins-block": "The two squares worth {points} block each other. They are different squares.",
    "some-twins-block": "Most squares that show the same points block each other. "
    "16, 22, 24, 26, 28 and 30 each name two different squares.",
    "one-square-stays-taken": "Square {square} stays marked as taken after its piece has left.",
    "turns-passing-one": "A piece takes the blue arrow of {square} when it only passes over that square. "
    "It does so only when its move begins there.",
    "piece-too-many": "There is one piece too many. Check the loop over them.",
    "last-die-unplayed": "The last die is never played. Check where the count stops.",
    "move-missing": "A piece on {origin} is never moved by a {die}.",
    "move-amiss": "A {die} from {origin} does not take the piece to {right}, as it should.",
    "square-stays-taken": "A square stays marked as taken after its piece has left. "
    "It is free again at once, so clear the mark when the piece moves.",
    "turns-in-passing": "A piece takes the blue arrow when it only passes over a blue square. "
    "It does so only when its move begins there.",
    "finished-piece-passes": "A piece at the goal can be given a die, which is then lost. "
    "There is no passing: a piece that is not home has to take it.",
    "nothing-blocks": "Pieces never block each other. "
    "A move may not end on a square that another piece holds, the goal excepted.",
    "cannot-jump": "A piece cannot pass over another. Only the square where its move ends has to be free.",
    "piece-never-moved": "One of the pieces is never moved. "
    "Every piece may take any die, so check the loop over them.",
    "square-shared": "Two pieces can come to stand together on {square}. "
    "No square but the goal holds two, whichever routes they came by.",
    "wrong-points": "One number in the track is wrong: square {square} scores {points}. "
    "It should score {right}.",
    "wrong-arrow": "One arrow in the track is wrong: the {colour:@} one from {origin} leads to {target}. "
    "It should lead to {right}.",
    "red": "red",
    "blue": "blue",
    "start": "the start",
    "goal": "the goal",
    "turn-caption": "move {number}",
    "at-turn": "At move {number} the die is {die}, and the pieces, from 0, stand on {squares:, }.",
    "may-move": "By the rules piece {piece} goes to {square} and scores {points}.",
    "may-not-move": "The rules forbid that move: {why}.",
    "never-moves": "Such a program never makes this move.",
    "uses-up-die": "Such a program lets it use up the die.",
    "puts-on": "Such a program puts it on {square} and scores {points}.",
    "saw-scores": "On its way to {answer}, the program was seen to score {points} here.",
    "only-blocked": "Only a blocked move would: {why}.",
    "legal-moves": "No legal move does: {moves:; }.",
    "legal-move": "piece {piece} to {square} scores {points}",
    "no-passing": "Neither a blocked piece nor one at the goal can use up a die.",
    "saw-die-too-many": "On its way to {answer}, the program was seen to score {points} after the last die.",
    "saw-never-moves": "The best play moves piece {piece} now, which the program was never seen to do.",
    "saw-strays": "It does score {points: or } here, which no legal move does.",
    "saw-missed-score": "The program was seen to reach the best score, {score}, but it gave {answer}. "
    "Check when and how the best score is noted.",
}
