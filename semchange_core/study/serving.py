"""What the command tells the dashboard, and which studies a visitor may open."""

import os
from ipaddress import ip_address
from pathlib import Path

from semchange_core.study.home import DEMO, home, list_studies

STUDY = "SEMCHANGE_STUDY"
READ_ONLY = "SEMCHANGE_READ_ONLY"
VISITORS_FILE_MEGABYTES = 20


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def offered_studies(read_only: bool) -> list[Path]:
    """The one to open first comes first. Visitors see only the study that was named."""
    named = [Path(os.environ[STUDY])] if STUDY in os.environ else []
    if read_only:
        return named or [home() / DEMO]
    return list(dict.fromkeys([*named, *list_studies(), home() / DEMO]))
