# Snakemake reads this profile unasked.
scheduler: greedy
# A job is handed to a warm worker by a thread, where it would start a Snakemake of its own.
force-use-threads: true
# A progress bar, each fault once, and a summary. The whole log is in .snakemake/log.
logger: chancework
# A fault in one study does not hold up the others.
keep-going: true
# The usual rate. Snakemake sets a timer for this span at each job, which every second is a burden.
max-jobs-per-timespan: 6000/1m
# A killed build runs again with no flag. The workflow takes a lock that ends with its process.
rerun-incomplete: true
nolock: true
