"""The parts of a 2048 program.

With the search cut to one move, a `checkpoint` shows the board that each of its `branches` makes. `moves`
judges those, and `blocks` finds their code. Deeper searches test `restoring`, and then the `search` and the
answer.
"""
