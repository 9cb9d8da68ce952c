"""Runs a `program`: a `function`, or an `executable`.

A source's `languages` entry says how to `build` it, its `manners` say how it takes a case and where its
answer stands, and each run is a `process`.
"""
