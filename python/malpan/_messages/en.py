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
    "like-mistake": "It behaves like the known mistake {name}. {rule}",
    "like-slip": "It behaves like a program with this slip. {rule}",
    "unrecognised": "No known mistake was recognised.",
    "warning": "Warning: {text}",
    "best-play": "The best play:",
    "no-better-play": "No play improves on the start:",
    "interrupted": "Interrupted before the failure was explained.\n\n{report}",
    # Warnings
    "reads-file": "The program reads {name}. The judge only gives it standard input.",
    "misses-file": "The program looks for a file. The judge only gives it standard input.",
    "writes-file": "The program writes {name}. The judge only reads its standard output.",
    "prints-more": "The program prints more than the answer. The judge would reject it.",
    "one-answer": "The program gave one answer to every input. Does it read the input that it is given?",
    "ran-out": "The --timeout of {seconds:g} s ended the check before all {runs} cases had run.",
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
    "one-direction": "Only the move {direction:@} is wrong. {slip:@}",
    "never-played": "The move {direction:@} is never played. All four directions must be tried.",
    "matters-at": "It matters at move {number}, {direction:@}:",
    "goes-past": "Such a program goes on to move {number}, {direction:@}, past the limit:",
    "gives-up": "Such a program gives up on the best play at its move {number}, {direction:@}:",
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
    "goal-blocks": "A piece at the goal keeps another from finishing. Any number of pieces may finish there.",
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
    "square-shared": "Two pieces can stand on {square} at once. No square but the goal holds two.",
    "wrong-points": "One number in the track is wrong: square {square} scores {points}. "
    "It should score {right}.",
    "wrong-arrow": "One arrow in the track is wrong: the {colour:@} one from {origin} leads to {target}. "
    "It should lead to {right}.",
    "red": "red",
    "blue": "blue",
    "turn": "It matters at move {number}. The pieces, from 0, stand on {squares}, and piece {piece} takes "
    "the {die}. By the rules {rule}. Such a program {instead}.",
    "may-move": "it goes to {square} and scores {points}",
    "may-not-move": "it may not move: {why}",
    "never-moves": "never makes this move",
    "uses-up-die": "lets it use up the die",
    "puts-on": "puts it on {square} and scores {points}",
}
