"""Random walks on the symmetric group: shuffles and ladder lotteries.

The total variation distance of two distributions is the largest difference between the
probabilities that they give to one event. A walk has mixed when it is near to uniform in that
distance. See Levin and Peres, Markov Chains and Mixing Times (2017).
"""
