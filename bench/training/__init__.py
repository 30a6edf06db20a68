"""Learns the weights of the strong players, from games that they play against themselves."""
