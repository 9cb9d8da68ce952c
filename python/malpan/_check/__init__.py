"""Orders the work of a check. A `session` looks for a failure, the `judge` says what else it would reject,
and the `phases` explain a failure. The result is an `outcome`."""
