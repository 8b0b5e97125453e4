# Add your account and partition: --default-resources slurm_account=... slurm_partition=...
executor: slurm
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
