"""Watches a program run, and notes the boards or the numbers that it holds.

An `outline` of the source says where to look. The `tracer` does so for Python, and `braces` writes the
looks into a copy of a C, C++ or Java source. Either way the result is a `trace`, which a puzzle reads.
"""
