"""The small edits that might mend a program, in Python, C, C++, Java or JavaScript.

A `mutant` is made of patches. They come from the operators for `expressions`, `conditions`, `statements`,
`aliases` and `backtracking`, all of which ask the `code` what a node is. `layout` turns a patch into text,
and `limits` finds the numbers that say how far a program searches.
"""
