"""The members of a sweep, and the facts that may be asked of them."""

from chancework.common.errors import InputError
from chancework.studies.gaps import knows
from chancework.studies.study import Study

Members = dict[str, Study | InputError]


def checked_members(study: Study) -> Members:
    """The members, once each fact under `show` is known to one of them."""
    members = study.members()
    study.check_shown(lambda name: check_known(name, study, members))
    return members


def check_known(name: str, study: Study, members: Members) -> None:
    """Refuse a fact that neither the study's kind nor that of any member knows."""
    kinds = {type(one.game) for one in members.values() if isinstance(one, Study)}
    if not any(knows(kind, name) for kind in kinds):
        study.game.parse_name(name)
