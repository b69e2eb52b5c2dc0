"""Wrong answers that have a name. The catalog holds the id and the wording of each."""
