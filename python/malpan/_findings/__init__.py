"""Learns why a program fails: by `fit`ting changed rules to its answers, by reading a trace with the
`detectors` of each puzzle, from the `sanitizers`, and from `clues`. The result is always a `Finding`."""
