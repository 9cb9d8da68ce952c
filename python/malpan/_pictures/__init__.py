"""Draws games. `tiles` and `yut` make a `Film`, which is shown as a strip or in the `player`."""
