"""What programs get wrong, and what they were seen to do."""

SENTENCES = {
    # 2048
    **{direction: direction for direction in ("up", "down", "left", "right")},
    "merges-twice": "A tile that a merge has made merges again in the same move, but must wait for the next.",
    "merges-from-far-end": "Three equal tiles are paired from the wrong end. The pair nearest the wall "
    "merges first.",
    "gap-stops-merge": "Tiles are paired before the gaps between them have closed. Equal tiles also merge "
    "across empty cells.",
    "counts-only-merges": "The best tile is noted only when a merge happens. "
    "The largest tile may be one that was there from the start, so look at the whole board.",
    "needs-all-moves": "Moves that change nothing are skipped, yet the board is read only after the last "
    "move. A play may be shorter than the limit, so read every board on the way, the first one too.",
    "never-repeats-direction": "No direction is played twice running. A repeat can merge the tiles that "
    "the last move made.",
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
    "one-pair-only": "Only one pair merges in a line, but every pair should.",
    "leaves-gaps": "The gaps that merges leave stay open. They close in the same move.",
    "reads-greatest-row": "Only one row is searched for the largest tile: the one that sorts last. Write "
    "`max(map(max, board))` for `max(max(board))`.",
    "unequal-pair-is-spent": "After two unequal tiles, the scan goes on with the third. The second may "
    "still merge with it.",
    "gaps-never-close": "Neighbours merge, but no tile slides. Every tile goes as far as it can.",
    "merge-leaves-source": "One of the two tiles of a merge stays on the board. Both go into the new one.",
    "writes-before-advancing": "A tile that meets an unequal one is written over it. It should stop beside "
    "it.",
    "slides-one-cell": "A tile moves by one cell at most. It should go as far as it can.",
    "mirrors-line": "The tiles of a line come out in reverse order. They should keep their order.",
    "merges-past-others": "Equal tiles merge across another tile. Only empty cells may lie between them.",
    "one-backup-for-all-depths": "One backup board serves every depth of the recursion, so the deeper calls "
    "overwrite it. Each call needs a copy of its own: make it a local variable.",
    "starts-from-leftover": "A direction is tried on a board that an earlier try left behind. "
    "Each of the four must start from the same board.",
    "visited-ignores-depth": "A board that was seen before is skipped, even if more moves are left this "
    "time. "
    "Remember the depth with each board, or search breadth first.",
    "ten-moves": "The search plays ten moves, which is the limit of problem 12094. This one allows five.",
    "plays-moves": "The search plays {count:#move}. The limit is {limit}.",
    "no-move-counts": "No move has any effect: the answer is always the largest tile of the first board.",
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
    "goes-past": "With this mistake, a program goes on to move {number}, {direction:@}, past the limit:",
    "gives-up": "With this mistake, a program misses move {number} of the best play, {direction:@}:",
    "by-rules": "by the rules",
    "should-start": "should start from",
    "starts": "starts from",
    "then-makes": "and makes",
    "best-board": "the best board",
    "differs": "differs",
    "ends-up": "ends up in the largest tile",
    "before": "before",
    "after": "after {direction:@}",
    "yours": "yours",
    # Dice yut
    "at-goal": "piece {piece} is already at the goal",
    "blocked": "piece {piece} would end on {square:@}, which piece {holder} holds",
    "squares-known-by-points": "Two pieces block each other whenever their squares show the same points. "
    "16, 22, 24, 26, 28 and 30 each name two different squares, one on the ring and one inside.",
    "thirties-block": "The two squares worth 30 block each other. The 30 on the ring and the 30 after the "
    "centre are different squares.",
    "blocked-move-passes": "A move that is blocked still uses up its die. "
    "There is no passing: another piece has to take that die.",
    "two-forties": "The 40 of the ring and the 40 after the centre can each hold a piece. "
    "They are one square, where all routes meet.",
    "routes-never-meet": "Pieces that came by different routes can stand on one square. "
    "The routes share one 25, one inner 30, one 35 and one 40.",
    "inner-thirty-is-blue": "A piece on the inner 30 takes the shortcut, as if it stood on the 30 of the "
    "ring. The inner one leads on to 35.",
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
    "misses-shortcut": "A piece that starts its move on the ring's {square:@} stays on the ring. It must "
    "take the shortcut.",
    "twins-block": "The two squares worth {points} block each other. They are different squares.",
    "some-twins-block": "Most squares that show the same points block each other. "
    "16, 22, 24, 26, 28 and 30 each name two different squares.",
    "one-square-stays-taken": "Once a piece has been on {square:@}, no other ends a move there. A square "
    "is free again as soon as its piece has left.",
    "never-leaves": "A piece on {square:@} never moves on. Only a piece at the goal has finished.",
    "turns-passing-one": "A piece takes the shortcut from {square:@} when it only passes over that square. "
    "It does so only when its move begins there.",
    "piece-too-many": "There is one piece too many. Check the loop over them.",
    "last-die-unplayed": "The last die is never played. Check where the count stops.",
    "needs-every-die": "A score counts only once the last die has been played. When all pieces are home "
    "sooner, the game ends there, and its score counts too.",
    "move-missing": "The move that a {die} gives a piece on {origin:@} is missing.",
    "move-amiss": "A {die} from {origin:@} does not take the piece to {right:@}, as it should.",
    "square-stays-taken": "Once a piece has been on a square, no other ends a move there. A square is free "
    "again as soon as its piece has left.",
    "turns-in-passing": "A piece takes a shortcut when it only passes over 10, 20 or 30. It does so only "
    "when its move begins there.",
    "finished-piece-passes": "A piece at the goal can be given a die, which is then lost. "
    "There is no passing: a piece that is not home has to take it.",
    "nothing-blocks": "Pieces never block each other. "
    "A move may not end on a square that another piece holds, the goal excepted.",
    "cannot-jump": "A piece cannot pass over another. Only the square where its move ends has to be free.",
    "piece-never-moved": "One of the pieces is never moved. "
    "Every piece may take any die, so check the loop over them.",
    "square-shared": "Two pieces can come to stand together on {square:@}. "
    "No square but the goal holds two, whichever routes they came by.",
    "wrong-points": "One number in the track is wrong: square {square:@} scores {points}. "
    "It should score {right:@}.",
    "wrong-arrow": "One arrow in the track is wrong: the {colour:@} one from {origin:@} leads to {target:@}. "
    "It should lead to {right:@}.",
    "arrow-amiss": "One arrow in the track is wrong: the {colour:@} one from {origin:@} does not lead to "
    "{right:@}.",
    "red": "ordinary",
    "blue": "shortcut's",
    "start": "the start",
    "goal": "the goal",
    "square": "{name:@}",
    "turn-caption": "move {number}",
}
