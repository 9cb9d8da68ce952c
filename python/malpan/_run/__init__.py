"""Runs a `program`: a Python `function`, or an `executable`.

A source is prepared and built by `submission`, which also finds how it takes a case and where its answer
stands. Each run is a `process` in a `scratch` folder, and the `keeper` holds it to its limits.
`SourceProgram.edited` is the one way to a changed copy.
"""
