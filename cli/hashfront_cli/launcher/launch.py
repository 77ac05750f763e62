"""Start everything in order, keep it running, and stop it in reverse."""

import signal
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from sqlalchemy.exc import OperationalError

from hashfront.db import queue
from hashfront.db.services import Services
from hashfront.settings import environment
from hashfront_cli.launcher import servers, web
from hashfront_cli.launcher.child import Child, LaunchError
from hashfront_cli.launcher.folder import DataFolder, database_note, disk_full, open_folder
from hashfront_workers import toolchain
from hashfront_workers.tasks.prepare import prepare

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def launch(host: str, port: int, data: Path, workers: int, say: Callable[[str], None]) -> None:
    """Returns after a stop signal, when every process that it started has ended."""
    environment()  # A wrong setting is refused here, and not in the log of a child.
    for number in _STOP_SIGNALS:
        # Under nohup, a hang-up is meant to be ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt_once)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        reserved = stack.enter_context(web.reserve(host, port))
        folder = stack.enter_context(open_folder(data))
        toolchain.set_up(say)

        say(f"Starting PostgreSQL and Valkey in {folder.path}")
        children = [
            stack.enter_context(start(folder)) for start in (servers.postgres, servers.valkey)
        ]
        services = Services(servers.database_url(folder), servers.broker_url(folder))
        database_note(folder.path).write_text(servers.database_url(folder))
        _prepare(services, folder, say)
        if workers:
            children.append(stack.enter_context(servers.workers(folder, workers)))
        children.append(stack.enter_context(servers.api(folder, reserved)))

        if not web.is_loopback(reserved):
            say("Anyone who reaches this address can read. Writing needs `hashfront token add`.")
        say(f"Hashfront is at {web.address(reserved)} (Ctrl-C stops it)")
        _supervise(children, say)


def _prepare(services: Services, folder: DataFolder, say: Callable[[str], None]) -> None:
    try:
        for notice in prepare(services):
            say(notice)
        with services.writing() as session:
            queue.release_all(session)
    except OperationalError as error:
        if folder.is_full:
            raise LaunchError(disk_full(folder.path)) from None
        raise LaunchError(f"The database failed: {error.orig}") from None
    finally:
        services.engine.dispose()


def _interrupt_once(number: int, frame: object) -> None:
    """A second Ctrl-C must not cut the shutdown short."""
    for one in _STOP_SIGNALS:
        # With SIG_IGN, Python prints a traceback for a signal that has already arrived.
        signal.signal(one, lambda *_: None)
    raise KeyboardInterrupt


def _supervise(children: Sequence[Child], say: Callable[[str], None]) -> None:
    while True:
        time.sleep(1)
        for child in children:
            if child.revive():
                say(f"Started {child.name} again, after it had stopped.")
