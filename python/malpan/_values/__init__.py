"""Records that the layers above hand to one another. They compute nothing and draw nothing."""
