# The author's own paper, if the project has report/paper.typ.


rule paper_facts:
    """List the facts that report/paper.typ calls, and solve those that no study has stored."""
    input:
        BUILD.digest("paper_facts"),
        ALL_RESULTS,
        BUILD.paper_inputs,
    output:
        update("results/paper_facts.json"),
    log:
        "logs/paper_facts.log",
    priority: 1
    resources:
        mem_mb=2000,
        runtime=10,
    run:
        BUILD.run("paper_facts", wildcards, log)


rule paper:
    """Typeset report/paper.typ."""
    input:
        BUILD.digest("paper"),
        ALL_RESULTS,
        BUILD.paper_inputs,
        rules.paper_facts.output,
    output:
        update("results/paper.{format,pdf|html}"),
    log:
        "logs/paper/{format}.log",
    resources:
        mem_mb=2000,
        runtime=10,
    run:
        BUILD.run("paper", wildcards, log)
