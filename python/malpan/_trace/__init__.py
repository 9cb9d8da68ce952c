"""Makes a program tell what it does: which boards it holds, or which numbers it passes down.

An `outline` of the source says where to look. The `tracer` does so for Python, and `braces` writes probes
into a copy of a C, C++ or Java source. Either way `watching` returns a `trace`, which the detectors read.
"""
