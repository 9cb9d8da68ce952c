"""Text, SVG and HTML of games and reports. A puzzle makes a `film`, shown as a strip or in the `player`."""
