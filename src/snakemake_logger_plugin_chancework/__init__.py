"""`snakemake --logger chancework`. Snakemake finds a logger plugin by the name of its package."""

from dataclasses import dataclass, field
from logging import LogRecord

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.settings import LogHandlerSettingsBase


@dataclass
class LogHandlerSettings(LogHandlerSettingsBase):
    full: bool = field(default=False, metadata={"help": "Show Snakemake's whole log."})


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        from chancework.pipeline.display import Display  # every Snakemake imports this module

        common = self.common_settings
        full = getattr(self.settings, "full", False) or common.verbose or common.printshellcmds
        self._display = Display(full=full or common.debug_dag, dry_run=common.dryrun)

    def emit(self, record: LogRecord) -> None:
        self._display.show(record, self.format(record))

    def close(self) -> None:
        self._display.close()
        super().close()
