"""Runs a `program`: a Python `function`, or an `executable`.

A `source` is prepared as a `project`, which its entry in `languages` says how to `build`. Its `conventions`
say how it takes a case and where its answer stands, and each run is a `process` in a `scratch` folder.
`SourceProgram.edited` is the one way to a changed copy.
"""
