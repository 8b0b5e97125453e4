// The method, which serves every game of the report.

#import "/lib.typ": *

#let body = [
  = Method <method>

  == A game as an absorbing chain

  A _state_ is all that must be known to go on with a game, such as the square on which a player stands. A finished game
  stays finished, so its state is called _absorbing_. Let $T$
  be the matrix whose entry in row $i$ and column $j$ is the probability that one turn leads from state $i$ to state
  $j$, where only the unfinished states that can be reached are counted. Let $v$ be the row vector that is 1 at the start and 0
  elsewhere, and $bold(1)$ the column of ones. The _length_ $N$ of the game is its number of turns, and
  $ S_n = P(N > n) = v T^n bold(1). $
  If the end can be reached from every state, then $T^n$ tends to 0, and the mean length is
  $ E(N) = sum_(n >= 0) S_n = v (I - T)^(-1) bold(1). $ <mean-length>
  The matrix $(I - T)^(-1)$ is the _fundamental matrix_ @kemeny-snell. Its entries are the expected numbers of
  visits from each state to each, and its row sums are the expected turns left. The variance, and the probability
  of each way of ending, come from linear systems with the same matrix. When $T$ has a simple eigenvalue
  $lambda$ that exceeds all the others in modulus, the distribution of $N$ has a geometric tail:
  $ P(N = n) = S_(n-1) - S_n tilde a lambda^n quad "as" n -> oo, $ <tail>
  with a constant $a$ that the eigenvectors of $lambda$ determine.

  With several players we call each player's turn a _move_, and a _round_ is one move by everyone. Players who do not
  interact need no larger chain. If $k$ of them move in order, and the first to
  finish wins, then the $i$th wins with probability
  $ sum_(n >= 0) (S_n - S_(n+1)) thin S_(n+1)^(i-1) thin S_n^(k-i), $ <seats>
  for that player must finish on some turn $n + 1$, while those before have used $n + 1$ turns in vain and those
  after $n$. The game lasts $sum_n S_n^k$ rounds on average. Players who do interact share one chain, whose state holds
  all their positions. Where a player has a choice, each way of choosing gives a chain. We start from any,
  solve it, and change the choices that another option would improve, until none is left @howard. With two opponents we fix one player's
  choices, compute the other's best reply, improve the first against it, and repeat @hoffman-karp.

  == Exact, certified and simulated numbers <grades>

  Dice and cards give rational probabilities, so the mean in @mean-length is a fraction. We call a number _exact_
  when it was found as a fraction with no rounding at any step; a solution of a linear system is accepted only after it has been
  put back into the equations in integers. We call a number _certified_ when it was found together with a proved bound on its
  error, by interval arithmetic @arb or from the residual of its equations. Irrational numbers, such as most
  eigenvalues, are certified, and so are the answers for very large games. Exact and certified numbers are
  printed without a mark, rounded to the digits shown. A _simulated_ number is an estimate from random games, and
  carries the margin of its 95% confidence interval after the sign ±. Where a number comes from floating-point
  arithmetic with no proved bound, the text says so, or puts ≈ before it with no exact form beside it.

  Exact arithmetic does not protect against a wrong matrix. So we also play the games with a program that knows the
  rules and not the matrix, and compare.

  == Tracing a printed value <tracing>

  A printed value _holds_ if it is the true one, rounded or cut off at the printed places. It is _close_ if it is
  off by at most 3 in the last of six or more digits, or by less than one part in $10^12$, as the rounding errors
  of a computer would leave it. Otherwise it _fails_. Each source is judged on the game that we take it to describe.

  A value that fails is often right for a slightly different game, so we try every single change of the following kinds. One ladder or chute has
  its start or its end moved to any other square, or is dropped or reversed, or a new one joins any two squares, so long as none then leads into another. Or the rule for
  finishing, the size of the die, the starting square or the length of the board is changed. Or there is an error of method: the turns are counted
  one too many or too few, a cumulative probability is taken for a single one, or the sum for the mean is cut short at some turn. Floating point rules out
  most of these candidates quickly, and the rest are solved in full.

  There are some thousands of candidates, so a value of three or four digits may well fit a few of them by accident, and one of a dozen
  digits will not. We accept an explanation only if it fits all the values that came from one computation, and no other candidate does.
]
