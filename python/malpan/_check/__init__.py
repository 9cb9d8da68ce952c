"""Orders the work of a check.

A `session` looks for a failure and has it explained, the `judge` says what else
it would reject, and `habits` finds the lines of that. The result is an `outcome`."""
