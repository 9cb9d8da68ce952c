"""Tests edits on a program. A `race` finds the mutant that removes most of its wrong behaviour, the `search`
puts up to three together, and a `proof` runs the edited source as the judge would. Where no edit mends the
program, `evidence` may still name a line."""
