"""The shipped results, and the campaign that keeps them current."""

import shutil
import threading
from dataclasses import replace

import pytest

from hashfront import paths
from hashfront.domain.faults import fault_of
from hashfront.domain.snapshot import (
    Verified,
    read_snapshot,
    read_verifications,
    snapshot_path,
    write_snapshot,
    write_verification,
)
from hashfront.domain.words import InputError
from hashfront_cli.campaign import _measure
from hashfront_workers import campaign, pipeline, toolchain
from hashfront_workers.flows import all_flows, revision
from hashfront_workers.flows.ordering import structure_hash
from hashfront_workers.flows.revision import flow_revision
from testing.command import hashfront

MEASURED = paths.DATA / "measured"


@pytest.fixture(scope="module")
def plan(shipped, catalogue):
    wanted = campaign.read_plan(paths.DATA / "campaign.toml", shipped, catalogue)
    return {str(one): one for one in wanted}


@pytest.fixture
def small(plan):
    return plan["sha-256-basic virtex6 wide area quick"]


def test_the_shipped_results_are_planned_verified_and_sound(plan):
    stored = {name: wanted for name, wanted in plan.items() if wanted.stored(MEASURED)}
    verifications = read_verifications(MEASURED)
    for name, wanted in stored.items():
        # A result behind an earlier wrapper ships as stale. Its core is verified behind today's.
        verified = verifications[wanted.design.variant.name, wanted.request.interface]
        assert verified.model_dump(include=set(wanted.hashes)) == wanted.hashes, name
        assert wanted.stored(MEASURED).source_hash == wanted.design.hash, name
    assert [fault_of(run) for run in read_snapshot(MEASURED)] == [None] * len(stored)


def test_a_verification_is_stored_once():
    runs, shared = read_snapshot(MEASURED), read_verifications(MEASURED)
    assert {(run.variant, run.request.interface) for run in runs} == set(shared)
    of_earlier_netlists = {
        snapshot_path(MEASURED, run.variant, run.request)
        for run in runs
        if run.verification.netlist
        != shared[run.variant, run.request.interface].verification.netlist
    }
    with_their_own = {
        path for path in MEASURED.glob("*/*.json") if b'"cycles"' in path.read_bytes()
    }
    assert with_their_own == of_earlier_netlists


def test_the_shipped_results_come_from_the_pinned_tools(plan):
    flows = all_flows()
    for run in read_snapshot(MEASURED):
        for attempt in run.attempts:
            # Without its tools, a layout's flow knows their pins and not its platform's hashes.
            pinned = flows[run.request.technology].tool_versions
            assert pinned.items() <= attempt.tool_versions.items(), run.variant


def test_a_shipped_result_repeats(workspace, small):
    stored, repeated = (
        small.stored(MEASURED),
        pipeline.measure(workspace, small.design, small.request),
    )
    assert structure_hash(workspace, repeated.verification.netlist) == stored.structure_hash
    assert repeated.verification.cycles == stored.verification.cycles
    assert repeated.best_attempt.figures == stored.best_attempt.figures


def with_source(wanted, old, new):
    files = dict(wanted.design.files)
    assert old in files["sha256_core.sv"]
    files["sha256_core.sv"] = files["sha256_core.sv"].replace(old, new)
    return replace(wanted, design=replace(wanted.design, files=files))


def test_a_comment_costs_only_a_verification(workspace, small, tmp_path):
    stored = small.stored(MEASURED)
    write_snapshot(tmp_path, stored)
    commented = with_source(small, b"module sha256_core", b"// A remark.\n\nmodule sha256_core")
    assert not commented.is_current(tmp_path)
    path = snapshot_path(tmp_path, "sha-256-basic", small.request)
    before = path.read_bytes()
    refreshed = campaign.refresh(workspace, commented, tmp_path, again=False)
    assert path.read_bytes() == before
    assert refreshed.attempts == stored.attempts
    assert commented.is_current(tmp_path)


def test_a_result_of_another_netlist_keeps_its_own_verification(small, tmp_path):
    stored = small.stored(MEASURED)
    write_snapshot(tmp_path, stored)
    netlist = stored.verification.netlist.model_copy(update={"hash": "other"})
    verification = stored.verification.model_copy(update={"netlist": netlist})
    edited = Verified(source_hash="edited", structure_hash="other", verification=verification)
    write_verification(tmp_path, "sha-256-basic", "wide", edited)
    assert read_verifications(tmp_path) == {("sha-256-basic", "wide"): edited}
    assert read_snapshot(tmp_path) == [stored]


def test_a_wrapper_that_gives_the_same_netlist_costs_no_simulation(workspace, small, tmp_path):
    write_snapshot(tmp_path, small.stored(MEASURED).model_copy(update={"wrapper_hash": "before"}))
    assert not small.is_current(tmp_path)
    begun = []
    campaign.reverify(replace(workspace, progress=begun.append), small, tmp_path, again=False)
    assert small.is_current(tmp_path)
    assert "add the interface" in begun
    assert not any(step.startswith("simulate") for step in begun)


def test_a_result_of_another_flow_is_stale_and_measured_again(workspace, small, tmp_path):
    write_snapshot(tmp_path, small.stored(MEASURED).model_copy(update={"flow_revision": "before"}))
    options = (str(small), "--out", tmp_path, "--dry-run")
    assert str(small) in hashfront("campaign", *options)
    renewed = campaign.refresh(workspace, small, tmp_path, again=False)
    assert renewed.flow_revision == flow_revision(all_flows()["virtex6"])
    assert str(small) not in hashfront("campaign", *options)


def test_a_flows_revision_follows_its_recipes_and_tools_but_no_comment(tmp_path, monkeypatch):
    def revisions():
        revision._packages.cache_clear()
        return [flow_revision(all_flows()[name]) for name in ("ecp5", "osu018")]

    before = revisions()
    with monkeypatch.context() as patch:
        copy = shutil.copytree(revision._WORKERS, tmp_path / "workers")
        patch.setattr(revision, "_WORKERS", copy)
        recipes = copy / "flows" / "fpga" / "recipes.py"
        recipes.write_text(f"# A remark.\n{recipes.read_text()}")
        assert revisions() == before
        recipes.write_text(recipes.read_text().replace("&dch", "&dch -f"))
        assert [old == new for old, new in zip(before, revisions(), strict=True)] == [False, True]
    with monkeypatch.context() as patch:
        patch.setattr(toolchain, "tool_versions", lambda *tools: dict.fromkeys(tools, "next"))
        assert not set(revisions()) & set(before)


def test_an_edited_interface_makes_its_results_due(small, tmp_path, monkeypatch):
    edited = shutil.copytree(paths.INTERFACES, tmp_path / "interfaces")
    monkeypatch.setattr(paths, "INTERFACES", edited)
    (edited / "hf_handshake16.sv").write_text("")
    assert small.is_current(MEASURED)
    (edited / "hf_valid_ready.sv").write_text("")
    assert not small.is_current(MEASURED)


def test_a_layout_is_brought_up_to_date_without_openroad(plan, tmp_path, monkeypatch):
    for name in ("HASHFRONT_OPENROAD", "HASHFRONT_PLATFORMS", "HASHFRONT_ENGINE_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    wanted = plan["sha-256-basic nangate45 wide throughput-per-area quick timed"]
    stored = wanted.stored(MEASURED)
    write_snapshot(tmp_path, stored.model_copy(update={"source_hash": "before a comment"}))
    assert "New runs on nangate45 are left out" in hashfront(
        "campaign", "* nangate45 *", "--out", tmp_path
    )
    assert wanted.is_current(tmp_path)
    assert [run.attempts for run in read_snapshot(tmp_path)] == [stored.attempts]


def test_runs_that_share_steps_take_turns_and_others_go_side_by_side(plan, tmp_path, monkeypatch):
    due = [
        plan[f"sha3-multi {technology} axi4-stream throughput-per-area quick{function}"]
        for technology in ("ecp5", "gowin")
        for function in ("", " sha3-256")
    ]
    pair, under_way = threading.Barrier(2, timeout=30), {}

    def refresh(workspace, wanted, folder, *, again):
        place = pair.wait()
        under_way[place] = wanted.request.technology
        pair.wait()
        together = sorted(under_way.values())
        pair.wait()
        return together

    monkeypatch.setattr(campaign, "refresh", refresh)
    ended = {str(wanted): together for wanted, together in _measure(due, tmp_path, False, 2)}
    assert ended == {str(wanted): ["ecp5", "gowin"] for wanted in due}


def test_a_broken_core_leaves_the_stored_result_stale(workspace, small, tmp_path):
    write_snapshot(tmp_path, small.stored(MEASURED))
    before = snapshot_path(tmp_path, "sha-256-basic", small.request).read_bytes()
    broken = with_source(small, b"endmodule", b"")
    assert campaign.refresh(workspace, broken, tmp_path, again=False).outcome == "rejected"
    assert snapshot_path(tmp_path, "sha-256-basic", small.request).read_bytes() == before
    assert not broken.is_current(tmp_path)


@pytest.mark.parametrize(
    ("batch", "message"),
    [
        ('variants = ["md5*"]\ntechnologies = ["ecp5"]', "no shipped variant matches 'md5"),
        ('variants = ["*"]\ntechnologies = ["ecp6"]', "Unknown technology"),
        ('variants = ["*"]', "technologies"),
    ],
)
def test_a_wrong_plan_is_explained(shipped, catalogue, tmp_path, batch, message):
    (tmp_path / "plan.toml").write_text(f"[[batch]]\n{batch}\n")
    with pytest.raises(InputError, match=message):
        campaign.read_plan(tmp_path / "plan.toml", shipped, catalogue)
