"""A program's text. A `source` can be edited and parsed, `syntax` walks its tree, and `code` says what each
node is, whichever grammar made it."""
