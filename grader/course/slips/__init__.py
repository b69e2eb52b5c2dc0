"""Wrong answers that have a name.

`catalog` holds the id and the wording of each. `derived` explains a wrong number that no question
lists, from the steps of its calculation.
"""
