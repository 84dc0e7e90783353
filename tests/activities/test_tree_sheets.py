"""Best-ask worksheets, worked as a pupil would work them."""

import re
from fractions import Fraction

import pytest

from gofish_core import analyse
from gofish_core.activities.sheets.pages import pages
from gofish_core.activities.sheets.sheet import Sheet
from gofish_core.activities.sheets.trees import MAX_ROWS, MIXES, sheet_trees
from tests.activities.test_sheets import printed, words

SHEETS = [(1, 1), (2, 1), (3, 999_999)]
BOX = re.compile('<span class="gf-printed-box">(.*?)</span>')


@pytest.mark.parametrize(("level", "seed"), SHEETS)
def test_counting_multiplying_and_adding_gives_the_key_and_the_solved_chance(level, seed):
    trees = sheet_trees(level, seed)
    assert tuple(tree.puzzle.level for tree in trees) == MIXES[level]
    assert len({tuple(tree.sums) for tree in trees}) == len(trees)
    sections = printed("tree_key", level=level, seed=seed).split("<section")[1:]
    for tree, section in zip(trees, sections, strict=True):
        assert tree.root.rows <= MAX_ROWS
        worked, totals = [], {}
        for limb in tree.root.limbs:
            total = 0
            counts = sorted({hand.ranks.count(limb.ask.wanted) for hand in tree.hands})
            for count, answer in zip(sorted(counts, key=lambda n: not n), limb.limbs, strict=True):
                hands = [it for it in tree.hands if it.ranks.count(limb.ask.wanted) == count]
                chance = Fraction(sum(hand.ways for hand in hands), tree.ways)
                assert answer.seen[0].caught == count
                draws = [(it.chance, it.wins) for it in answer.limbs] or [(1, answer.wins)]
                assert sum(draw for draw, _ in draws) == 1
                products = [chance * draw * wins for draw, wins in draws]
                worked += [chance, *products]
                total += sum(products)
            assert total == analyse(tree.puzzle.view).wins(limb.ask)
            totals[tree.puzzle.label(limb.ask)] = total
        worked += totals.values()
        assert list(map(Fraction, BOX.findall(section))) == worked
        assert f"{max(totals, key=totals.get)}. {tree.puzzle.reason.text}" in words(section)


@pytest.mark.parametrize(("level", "seed"), SHEETS)
def test_the_worksheet_has_the_keys_boxes_empty_and_says_what_it_assumes(level, seed):
    sheet, key = (pages(Sheet(kind, level=level, seed=seed)) for kind in ("trees", "tree_key"))
    for page, answers in zip(sheet, key, strict=True):
        assert BOX.findall(page) == [""] * len(BOX.findall(answers))
        assert "That is the best choice." in answers
        assert "That is the best choice." not in page
        assert ("★" in answers, "★" in page) == (True, False)
        assert f"Seed {seed}" in page
        assert "Bo remembers every ask" in page


def test_a_seed_keeps_its_trees():
    """Printed copies and lesson plans outlive a release."""
    totals = [[str(limb.wins) for limb in tree.root.limbs] for tree in sheet_trees(2, 1)]
    assert totals == [["1", "3/4"], ["3/4", "1"], ["7/16", "5/16"], ["7/10", "4/5"]]
