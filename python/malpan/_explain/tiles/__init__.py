"""What can be learnt about a program for 2048."""
