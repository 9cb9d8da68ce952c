"""What can be learnt about a program for dice yut."""
