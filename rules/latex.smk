# The files for a paper in LaTeX, Quarto or pandoc, which are made once they have been asked for.


rule latex:
    """The files for a paper in LaTeX, of every study and audit."""
    input:
        expand("results/{study}/latex/facts.tex", study=BUILD.studies),
        "results/findings.tex",


rule latex_files:
    """Write a study's facts as LaTeX macros, with its tables and figures beside them."""
    input:
        BUILD.digest("latex_files"),
        rules.matrix.output,
        rules.solve.output,
    output:
        update("results/{study}/latex/facts.tex"),
    log:
        "logs/latex_files/{study}.log",
    resources:
        mem_mb=1000,
        runtime=2,
    run:
        BUILD.run("latex_files", wildcards, log)


rule findings:
    """Write each audit's table and explanation, and the box of changes, as LaTeX macros."""
    input:
        BUILD.digest("findings"),
        BUILD.of_all([], rules.audit.output),
        rules.changes.output,
    output:
        update("results/findings.tex"),
    log:
        "logs/findings.log",
    resources:
        mem_mb=1000,
        runtime=2,
    run:
        BUILD.run("findings", wildcards, log)


rule variables:
    """Write all facts and rules as variables for Quarto and pandoc."""
    input:
        BUILD.digest("variables"),
        BUILD.of_all(rules.matrix.output + rules.solve.output),
    output:
        update("results/variables.yml"),
    log:
        "logs/variables.log",
    resources:
        mem_mb=1000,
        runtime=2,
    run:
        BUILD.run("variables", wildcards, log)
