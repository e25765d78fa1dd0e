"""semchange app"""

import os
import socket
import time
import webbrowser
from threading import Thread
from typing import Annotated

import typer

from semchange_core.cli.output import note
from semchange_core.errors import SettingError

DEFAULT_PORT = 8501


def app(
    study: Annotated[str | None, typer.Argument(help="A study's folder or name, or demo.")] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port (8501).")] = None,
    host: Annotated[str, typer.Option(help="Any other than loopback is read-only.")] = "127.0.0.1",
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Visitors change nothing.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Open the dashboard."""
    from semchange_core.storage.jobs import keep_a_spare_worker
    from semchange_core.study import home, serving
    from semchange_core.study.folder import DamagedError
    from semchange_core.study.plan import Plan
    from semchange_core.study.study import Study

    port = _free_port(host, port)
    os.environ["SEMCHANGE_HOME"] = str(home.home())
    if study:
        os.environ[serving.STUDY] = str(home.study_path(study))
    read_only = read_only or not serving.is_loopback(host)
    if study and study != home.DEMO and (read_only or not Plan.of(home.study_path(study))):
        try:
            Study.open(study)
        except DamagedError:
            if read_only:  # otherwise the Corpus page mends it, as it goes on with a build
                raise
    if read_only:
        os.environ[serving.READ_ONLY] = "1"
        note("Read-only: visitors can browse this study, read its texts and date their own.")
    if serving.offered_studies(read_only)[0] == home.home() / home.DEMO:
        home.start_demo()  # while Streamlit loads

    if not read_only:
        keep_a_spare_worker("semchange_core.study.study", "scipy.stats", "filelock")
    Thread(target=_announce, args=(host, port, not no_browser), daemon=True).start()
    from streamlit.web import cli

    options = {
        "server.address": host,
        "server.port": port,
        "server.headless": "true",
        "browser.gatherUsageStats": "false",
        "logger.hideWelcomeMessage": "true",
    }
    if read_only:
        options["server.maxUploadSize"] = serving.VISITORS_FILE_MEGABYTES
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", str(home.APP_ROOT / "app.py"), *flags])


def _free_port(host: str, wanted: int | None) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    problem = None
    for port in [wanted] if wanted else range(DEFAULT_PORT, DEFAULT_PORT + 20):
        try:
            with socket.socket(family) as probe:  # it does not listen, or it would seem to be up
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
                probe.bind((host, port))
        except OSError as error:
            problem = error
        else:
            if problem:
                note(f"Port {DEFAULT_PORT} is in use, so the dashboard takes port {port}.")
            return port
    raise SettingError(
        f"Cannot listen on {host}, port {wanted or DEFAULT_PORT}: {problem}. If a dashboard is "
        "already running there, use it; otherwise choose another with --port or --host."
    )


def _announce(host: str, port: int, open_browser: bool) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    for _ in range(600):
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.1)
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    note(f"The dashboard is at {address} (Ctrl+C stops it).")
    if open_browser and not webbrowser.open(address):
        note("No browser could be opened. Paste that address into one.")
