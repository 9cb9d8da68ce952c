"""What a learner's program may do and the judge may not: its files, its output, and its compiler's dialect.

A `project` is a source with the edits that make it run here, and the habits that the judge would reject.
"""
