"""The one setting of Snakemake's scheduler that no option reaches."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from snakemake.workflow import Workflow

_USUAL_RATE = 100  # jobs a second. A lower limit is the user's own, and stays


def lift_rate_limit(workflow: "Workflow") -> None:
    """With the limit, each local job leaves a timer that wakes the scheduler every second."""
    limiter = getattr(workflow.scheduler, "job_rate_limiter", None)
    if limiter and workflow.local_exec and limiter.max_jobs >= _USUAL_RATE * limiter.timespan:
        workflow.scheduler.job_rate_limiter = None
