"""`autograder tournament`: the class's strategies and the ladder's bots play each other.

entries     who takes part, from the records, and under which alias
confined    a student's seat, with their code in a confined child and on the clock
match       two of them on mirrored deals; with `warm_up`, what a worker runs
director    the rounds; `ratings` turns their results into a ranking
publish     the page, the key and what the terminal says
"""
