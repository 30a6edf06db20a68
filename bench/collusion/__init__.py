"""How well the collusion detector tells simulated colluders from honest players."""
