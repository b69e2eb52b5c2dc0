"""How 95% accuracy can be useless."""
