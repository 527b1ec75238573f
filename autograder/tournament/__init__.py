"""`autograder tournament`: the class's strategies and the ladder's bots play each other.

entries     who takes part, from the records, and under which alias
seats       a bot, or a student's code in a confined child, at the table
match       two of them on mirrored deals; with `warm_up`, what a worker runs
run         the rounds; `ratings` turns their results into a ranking
publish     the page, the key and what the terminal says
"""
