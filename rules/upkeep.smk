# The rules that compute nothing.


rule one_file:
    """Let another rule take one table or figure as input, by waiting for the job that writes it."""
    input:
        BUILD.maker,
    output:
        update("results/{in_folder}"),
    log:
        "logs/one_file/{in_folder}.log",
    wildcard_constraints:
        in_folder=r"(audits/[^/]+|[^/.][^/]*/(tables|figures|latex))"
        r"(/tables|/figures|/.+\.(csv|svg|tex|pdf|png))?(?<!/latex/facts\.tex)",
    localrule: True
    run:
        BUILD.confirm(wildcards, log)


rule tidy:
    """Remove the results of a study, a claims file or a paper that is gone."""
    input:
        BUILD.documents,
    output:
        touch(".snakemake/chancework/tidied"),
    log:
        "logs/tidy.log",
    localrule: True
    run:
        BUILD.tidy()


onstart:
    BUILD.begin()


onsuccess:
    BUILD.end(failed=False)


onerror:
    BUILD.end(failed=True)


if BUILD.odd_names:

    include: "odd_names.smk"
