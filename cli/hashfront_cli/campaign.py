"""`hashfront campaign`"""

import fnmatch
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Annotated

import typer

from hashfront import paths
from hashfront.domain.catalogue import Catalogue
from hashfront.domain.records import Measurement
from hashfront.domain.snapshot import read_snapshot
from hashfront_cli import console
from hashfront_workers import campaign, catalogue, shipped_wrappers, toolchain
from hashfront_workers.campaign_cost import Costs
from hashfront_workers.local import local_workspace


def command(
    only: Annotated[
        str, typer.Argument(help="A pattern for the runs' descriptions, such as '* osu018 *'.")
    ] = "*",
    plan: Annotated[
        Path, typer.Option(exists=True, dir_okay=False, show_default="data/campaign.toml")
    ] = paths.DATA / "campaign.toml",
    folder: Annotated[
        Path, typer.Option("--out", file_okay=False, show_default="data/measured")
    ] = paths.DATA / "measured",
    again: Annotated[bool, typer.Option("--again", help="Measure current results too.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what is due.")] = False,
    jobs: Annotated[int, typer.Option(min=1, help="How many runs go side by side.")] = 1,
    verify_only: Annotated[
        bool, typer.Option("--verify-only", help="Renew stored verifications, and run no flow.")
    ] = False,
) -> None:
    """Measure the shipped results that are missing or stale, the cheapest first.

    Stop and resume it at any time.
    """
    toolchain.set_up(console.err.print)
    known = catalogue.load()
    planned = campaign.read_plan(plan, catalogue.shipped_designs(known), known)
    chosen = [wanted for wanted in planned if fnmatch.fnmatch(str(wanted), only)]
    if verify_only:
        return _verify([one for one in chosen if one.stored(folder)], folder, again, dry_run)
    due = _due(chosen, known, folder, again)
    costs = Costs(read_snapshot(folder))
    left_s = {str(one): costs.cpu_s(one.design.variant.name, one.request) for one in due}
    due.sort(key=lambda wanted: left_s[str(wanted)])
    console.err.print(_estimate(left_s))
    if dry_run:
        for wanted in due:
            typer.echo(wanted)
        return
    failures = 0
    for wanted, run in _measure(due, folder, again, jobs):
        del left_s[str(wanted)]
        typer.echo(f"{wanted}: {run.outcome} {run.error or ''}".strip())
        console.err.print(_estimate(left_s))
        failures += not run.outcome.is_result
    _renew_wrappers(folder)
    if failures:
        raise typer.Exit(console.DESIGN_FAILED)


def _due(
    chosen: Sequence[campaign.Wanted], known: Catalogue, folder: Path, again: bool
) -> list[campaign.Wanted]:
    """A stored result may need only a verification, which takes none of its technology's tools."""
    due, left_out, stored = [], {}, 0
    for wanted in chosen:
        technology = known.technologies[wanted.request.technology]
        if again or wanted.needs_its_flow(folder, technology):
            if not technology.unavailable:
                due.append(wanted)
                continue
            left_out[technology.id] = technology.unavailable
        if wanted.stored(folder) and not wanted.is_current(folder):
            due.append(wanted)
            stored += 1
    for name, reason in sorted(left_out.items()):
        console.err.print(f"New runs on {name} are left out. {reason}")
    if stored:
        console.err.print(
            f"Runs with a stored result: {stored}. If their netlists are unchanged, they need only "
            "a verification, and far less time than the estimate."
        )
    return due


def _verify(stored: Sequence[campaign.Wanted], folder: Path, again: bool, dry_run: bool) -> None:
    due = {
        f"{one.design.variant.name} {one.request.interface}": one
        for one in stored
        if again or not one.is_current(folder)
    }
    errors = []
    for name, wanted in due.items():
        if dry_run:
            typer.echo(name)
            continue
        with console.progress(name) as progress:
            verified = campaign.reverify(local_workspace(progress), wanted, folder, again=again)
        errors.append(verified.verification.error)
        typer.echo(f"{name}: {errors[-1] or 'verified'}")
    if not dry_run:
        _renew_wrappers(folder)
    if any(errors):
        raise typer.Exit(console.DESIGN_FAILED)


def _renew_wrappers(folder: Path) -> None:
    """They go with the shipped verifications, and with no others."""
    if folder.resolve() == paths.DATA / "measured":
        shipped_wrappers.renew()


def _measure(
    due: Sequence[campaign.Wanted], folder: Path, again: bool, jobs: int
) -> Iterator[tuple[campaign.Wanted, Measurement]]:
    """As they end. An interruption stops the tools of those under way.

    Runs of one variant, interface and technology share steps, so they take turns.
    """
    stop = threading.Event()
    waiting = list(due)
    under_way: dict[tuple[str, ...], Future[tuple[campaign.Wanted, Measurement]]] = {}
    with console.progress("Measuring") as progress, ThreadPoolExecutor(jobs) as pool:

        def refresh(wanted: campaign.Wanted) -> tuple[campaign.Wanted, Measurement]:
            workspace = local_workspace(lambda step: progress(f"{wanted}: {step}"), stop.is_set)
            return wanted, campaign.refresh(workspace, wanted, folder, again=again)

        try:
            while waiting or under_way:
                for wanted in list(waiting):
                    request = wanted.request
                    shared = (wanted.design.variant.name, request.interface, request.technology)
                    if len(under_way) < jobs and shared not in under_way:
                        waiting.remove(wanted)
                        under_way[shared] = pool.submit(refresh, wanted)
                wait(under_way.values(), return_when=FIRST_COMPLETED)
                for ended in [key for key, run in under_way.items() if run.done()]:
                    yield under_way.pop(ended).result()
        finally:
            stop.set()


def _estimate(left_s: Mapping[str, float]) -> str:
    return f"Runs to go: {len(left_s)}, of about {sum(left_s.values()) / 60:,.0f} CPU minutes."
