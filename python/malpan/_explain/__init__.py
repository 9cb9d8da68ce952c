"""Learns why a program fails.

From its answers alone come the `fit` of changed rules, and `clues`. The rest needs its source, the `subject`.
`experiments` builds one copy of that which records positions and holds every mutant. `moves` tests the copy's
moves, `repair` searches for the edits that mend it, and `work` sees where its time goes. What is particular
to a puzzle stands behind its `analyst`, in `tiles` or `yut`.
"""
