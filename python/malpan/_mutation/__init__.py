"""The small edits that might mend a program, in Python, C, C++, Java or JavaScript.

A `mutant` is made of patches. `operators` is the registry of the functions that make them, which stand in
`expressions`, `conditions`, `statements`, `loops`, `aliases` and `backtracking`. `safety` says where a patch
may go, and `layout` turns one into text.
"""
