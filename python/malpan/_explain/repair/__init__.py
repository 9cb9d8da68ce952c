"""Mends a program, part after part.

`mending` is the pass. For each fault it has the `search` find edits that pass the part's own tests, and at
the end it hands them all to `validation`. `wording` makes a finding of them.
"""
