"""An archive: a project's sources, with its results and software under packed/, for a referee.

No result stands where a build would look for it. So the first build of the unpacked project
computes everything, and overwrites nothing.
"""
