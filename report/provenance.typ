// How far the numbers of this report can be trusted, and how to make it again.

#let grades = [
  Every number in this report is computed from the rules. An _exact_ number is a fraction that is rounded
  only for print, and a _certified_ one has a proved bound on its error. A number with no mark is one of
  these. A _simulated_ number is an estimate, and carries the margin of its 95% interval after ±. One that stands
  behind ≈, with no exact form beside it, comes from floating point and has no proved bound.
]

#let availability = [
  #heading(numbering: none)[Reproducing the numbers]

  The program Chancework computed the numbers, tables and figures from a short description of each game. It can pack these
  descriptions, the results in full, the seeds and the versions of all software into an archive, which a reader can rebuild and compare.
]
