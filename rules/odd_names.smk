# Snakemake hands wildcards to a cluster as text, which it splits at commas and strips of quotes.
# So the jobs of a file with a name such as `Smith, 1990` stay on the machine that submits.


use rule matrix as local_matrix with:
    wildcard_constraints:
        study=BUILD.odd_names,
    localrule: True


ruleorder: local_matrix > matrix


use rule solve as local_solve with:
    wildcard_constraints:
        study=BUILD.odd_names,
    localrule: True


ruleorder: local_solve > solve


use rule tables as local_tables with:
    wildcard_constraints:
        study=BUILD.odd_names,
    localrule: True


ruleorder: local_tables > tables


use rule figures as local_figures with:
    wildcard_constraints:
        study=BUILD.odd_names,
    localrule: True


ruleorder: local_figures > figures


use rule latex_files as local_latex_files with:
    wildcard_constraints:
        study=BUILD.odd_names,
    localrule: True


ruleorder: local_latex_files > latex_files


use rule audit as local_audit with:
    wildcard_constraints:
        claims=BUILD.odd_names,
    localrule: True


ruleorder: local_audit > audit
