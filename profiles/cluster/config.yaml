# Any scheduler. Name its submit command with --cluster-generic-submit-cmd; it is given a job
# script, and may use {threads}, {resources.mem_mb} and {resources.runtime}.
executor: cluster-generic
cluster-generic-submit-cmd: qsub -cwd -V
jobs: 100
latency-wait: 60
# A study's jobs take seconds, so ten studies share one submission, which runs two jobs at a time.
cores: 2
groups:
  matrix: study
  solve: study
  tables: study
  figures: study
  latex_files: study
group-components:
  study: 10
