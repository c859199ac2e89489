"""How a request's time limit is divided.

Each figure is the share of the time still left that a stage may take, as in `deadline.share(COUNT)`. What a
stage does not use passes to the next. The stages are listed in the order in which they run.
"""

# The analysis. Advice and examples get whatever these leave.
SOLVE_BEFORE_MORE = 0.7  # if steps, candidates or examples are to follow; else all of it
EXPLAIN = 0.8
GUESS_BEFORE_MORE = 0.6  # if candidates or examples are to follow
RANK = 0.8

# Solving, where the count fits.
CHOSEN_ENGINE = 0.6  # `sat` or `cpsat`, when it is asked for
COUNT = 0.35  # if estimates may take its place; else all of it
PROVE_BEFORE_COUNT = 0.4  # of COUNT, if the count needs that help
ORDER_SWEEP = 0.25  # of COUNT
CROSS_CHECK = 0.3  # SAT's check of the cells that the count proved

# Solving, where it does not.
FIND_LAYOUT = 0.9
DRIFT_TO_TOTAL = 0.75  # of FIND_LAYOUT
SAMPLE = 0.95  # once every cell is settled
SAMPLE_BEFORE_PROOFS = 0.65
LAST_PROOFS = 0.9
LAST_PROOFS_BEFORE_RANGE = 0.5
PROVE_WITHOUT_TOTAL = 0.5  # of the last proofs, under `auto`
PROVE_WITH_TOTAL = 0.6  # of the same; CP-SAT gets the rest
MINE_RANGE = 0.8
FEWEST_MINES = 0.5  # of MINE_RANGE

# Sampling.
FIRST_LAYOUT = 0.7
ORDER_COUNTED_PART = 0.1
COUNT_COUNTED_PART = 0.2
CHAINS_AT_LEAST = 0.5
CHAINS_AT_MOST = 0.9  # less the time that weighing the counted part is expected to take
CHAIN_STARTS = 0.2  # of the chains' time
BURN_IN = 0.3  # of the same

# Finding out why no layout fits.
BLAME_TOTAL = 0.3
BLAME_CLUES = 0.9  # if they are known to conflict
SUSPECT_CLUES = 0.5  # if not
