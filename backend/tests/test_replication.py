"""The papers' tables and claims, against measured results."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashfront.domain.published import with_checks
from hashfront.domain.replication import Beside, judge, rank_correlation, replicate
from hashfront.domain.study import MEASURES, Claim
from hashfront.domain.view import ResultRow
from hashfront.domain.words import ActivityModel
from hashfront.literature import shipped as literature

CLAIM = Claim(
    text="a leads.",
    technologies=["ecp5"],
    interfaces=["wide"],
    measure="throughput",
    ahead=[(["a"], ["b", "c"])],
)


def result(variant, mbps, **changes):
    fields = {"technology": "ecp5", "interface": "wide", "effort": "quick", "outcome": "measured"}
    fields |= {"optimization_target": "throughput-per-area", "activity_model": None}
    fields |= {"core_throughput_mbps": mbps, "fmax_mhz": 100, "seeds": 1}
    return ResultRow.model_construct(variant=variant, **fields | changes)


@pytest.mark.parametrize(
    ("others", "verdict", "reason"),
    [
        ({"b": 80, "c": 50}, "agrees", "a has 100, and b has 80"),
        ({"b": 80, "c": 120}, "disagrees", "1 of 2 pairs"),
        ({"c": 120}, "disagrees", "c has 120"),
        ({"b": 80}, "not testable", "missing for c"),
        ({"b": 80, "c": 98}, "not testable", "too small"),
        ({"b": 80, "c": 102}, "not testable", "too small"),
    ],
)
def test_a_verdict_needs_a_clear_order(others, verdict, reason):
    found = judge(CLAIM, [result(name, mbps) for name, mbps in ({"a": 100} | others).items()])
    assert (found.verdict, reason in found.reason) == (verdict, True)


@pytest.mark.parametrize(
    ("mbps", "band", "verdict"),
    [(90, 12, "not testable"), (110, 12, "not testable"), (98, 1, "agrees"), (102, 1, "disagrees")],
)
def test_a_difference_inside_the_noise_band_decides_nothing(mbps, band, verdict):
    figures = {"a": 100, "b": mbps, "c": 10}
    found = judge(CLAIM, [result(n, v, fmax_noise_percent=band) for n, v in figures.items()])
    assert (found.verdict, "assumed" in found.table.note) == (verdict, False)
    assert [(row.variant, row.figures[0].measured) for row in found.table.rows] == [
        *figures.items()
    ]


def test_a_gap_to_the_paper_s_ratio_is_split_into_its_causes():
    (study,) = (one for one in literature.studies() if one.paper == "guo2011")
    published = [with_checks(row, shipped=True) for row in literature.rows()]
    ground = {"technology": "ihp-sg13g2", "interface": "handshake16"}

    def note(blake_mhz):
        # The paper has 21,670 GE at 200 MHz in 68 cycles, and 34,150 GE at 125 MHz in 30.
        figures = {
            "sha-256-basic-hs16": (21_670, 400, 68),
            "blake-256-4g-hs16": (34_150 / 0.8, blake_mhz, 25),
        }
        rows = [
            result(name, mhz * 512 / cycles, fmax_mhz=mhz, core_area_ge=area, **ground)
            for name, (area, mhz, cycles) in figures.items()
        ]
        return replicate(study, published, rows).tables[0].note

    assert "sha-256-basic-hs16, runs at 2.00 times the paper's frequency" in note(125)
    shares = "0.48 of the paper's ratio: 0.50 from frequency, 1.20 from cycles and 0.80 from area"
    assert f"blake-256-4g-hs16 has {shares}" in note(125)
    assert "ratio" not in note(250)


def test_area_has_noise_too():
    claim = CLAIM.model_copy(update={"measure": "slices"})
    sizes = {"a": 102, "b": 100, "c": 200}
    rows = [result(name, 1, slices_min=size, area_noise_percent=3) for name, size in sizes.items()]
    assert "too small" in judge(claim, rows).reason


def test_a_result_with_a_fault_never_counts_and_a_stale_one_is_marked():
    sound = [result("a", 100), result("b", 80)]
    found = judge(CLAIM, [*sound, result("c", 500, fault="Untimed cells.")])
    assert (found.verdict, found.stale) == ("not testable", False)
    assert "c (its result has a known fault)" in found.reason
    assert found.table.rows[2].figures[0].measured is None
    found = judge(CLAIM, [*sound, result("c", 50, stale=True)])
    assert (found.verdict, found.stale) == ("agrees", True)
    assert "noise of ecp5 is assumed" in found.table.note


def test_energy_is_for_25_mhz_and_leaves_loading_out():
    def energy(**changes):
        fields = {"activity_model": ActivityModel.TIMED, "energy_mj_per_gbit": 1}
        fields |= {"power_25mhz_mw": 10, "bits_per_cycle": 8}
        return MEASURES["energy"].counted(result("a", 1, **fields | changes))

    assert (energy(limited_by="core"), energy(limited_by="interface")) == (50, None)


def test_each_claim_has_its_source_and_holds_in_its_papers_own_figures():
    printed = [with_checks(row, shipped=True) for row in literature.rows()]
    for study in literature.studies():
        for claim, found in zip(study.claim, replicate(study, printed, []).verdicts, strict=True):
            assert "section" in found.source.lower()
            assert found.table.note
            assert len(claim.targets) == 1
            assert all(row.published for row in found.table.rows)
            sign = 1 if MEASURES[claim.measure].better == "higher" else -1
            given = {row.variant: row.figures[0].printed for row in found.table.rows}
            pairs = [(given[a], given[b]) for a, b in claim.pairs if given[a] and given[b]]
            assert pairs
            assert all(sign * one > sign * other for one, other in pairs), claim.text


def test_a_claim_mixes_no_efforts():
    results = [result("a", 200, effort="thorough"), result("a", 70), result("b", 80)]
    found = judge(CLAIM, [*results, result("c", 50)])
    assert (found.verdict, found.basis.effort) == ("disagrees", "quick")


@pytest.mark.parametrize(
    ("model", "verdict"), [("timed", "agrees"), ("zero-delay", "not testable")]
)
def test_energy_is_tested_with_glitches_only(model, verdict):
    claim = CLAIM.model_copy(update={"measure": "energy"})
    rows = [
        ResultRow.model_validate(
            dict(result(name, 1, energy_mj_per_gbit=energy, activity_model=model))
            | dict.fromkeys(("algorithm", "area_unit", "source_hash", "family"), "")
            | dict.fromkeys(("block_bits", "digest_bits", "run_id", "shipped"), 1)
            | {"stage": "synthesis", "padding": "external"}
        )
        for name, energy in {"a": 1, "b": 2, "c": 3}.items()
    ]
    assert judge(claim, rows).verdict == verdict


def correlation(pairs):
    return rank_correlation([Beside(printed=a, measured=b, ratio=None) for a, b in pairs])


@given(st.lists(st.integers(1, 1000), min_size=3, unique=True))
def test_the_correlation_sees_order_alone(values):
    assert correlation((value, value**3) for value in values) == pytest.approx(1)
    assert correlation((value, 1 / value) for value in values) == pytest.approx(-1)


def test_the_correlation_shares_ranks_and_needs_three_rows():
    assert correlation([(1, 1), (2, 5), (3, 5), (4, 9)]) == pytest.approx(4.5 / (5 * 4.5) ** 0.5)
    assert correlation([(1, 1), (2, 2), (3, None)]) is None
    assert correlation([(1, 7), (2, 7), (3, 7)]) is None


def test_the_correlation_takes_figures_within_the_noise_as_ties():
    pairs = [(1, 10), (2, 51), (3, 50), (4, 90)]
    figures = [Beside(printed=a, measured=b, ratio=None, noise_percent=3) for a, b in pairs]
    assert rank_correlation(figures) == correlation([(1, 1), (2, 5), (3, 5), (4, 9)])


def test_each_pairing_names_one_printed_row_and_a_shipped_variant(shipped):
    printed = [with_checks(row, shipped=True) for row in literature.rows()]
    for study in literature.studies():
        found = replicate(study, printed, [])
        assert {one.verdict for one in found.verdicts} == {"not testable"}
        for row in (row for table in found.tables for row in table.rows):
            assert shipped[row.variant].variant.algorithm == row.published.algorithm
        assert study.variants <= set(shipped)


def test_the_route_computes_from_the_database(server):
    (study,) = (one for one in server.get("replication") if one["paper"] == "sundal2017")
    (table,) = (one for one in study["tables"] if one["basis"]["technology"] == "ecp5")
    assert table["basis"]["effort"] == "standard"
    (ours,) = server.items("results", variant="sha3-512-basic", **table["basis"])
    per_slice = ours["core_throughput_mbps"] / ours["slices_min"]
    assert table["rows"][0]["figures"][0]["ratio"] == pytest.approx(per_slice / 4.49)
