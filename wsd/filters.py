"""Keeping only the senses of some branches and types. The choice is made among all senses first."""

import re
from functools import cache

import numpy as np

from cypher.errors import InputError
from wsd.arrays.ragged import best_of
from wsd.mentions import Batch
from wsd.methods import FILTERED, Judgement
from wsd.options import Options
from wsd.semantic_types import type_names
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve, resolve_all

_TREE_NUMBER = re.compile(r"[A-Z](\d\d(\.\d+)*)?")


class SenseFilter:
    def __init__(self, snapshot: Snapshot, options: Options) -> None:
        self.snapshot = snapshot
        self.prefixes: tuple[str, ...] = ()
        self.tops: set[int] = set()
        for branch in options.branches:
            self._add(branch)
        self.types = {name for asked in options.types for name in type_names(snapshot, asked)}
        self.admits = cache(self._admits)

    def __bool__(self) -> bool:
        return bool(self.prefixes or self.tops or self.types)

    def apply(self, batch: Batch, judgement: Judgement, *, abstain: bool) -> Judgement:
        """A term whose sense is outside goes; a target stays, with a reason or with its best sense inside."""
        mentions, (score, *_, reason) = judgement.mentions, judgement.verdict
        offsets, concept = mentions.senses
        distinct, places = np.unique(concept, return_inverse=True)
        admitted = np.array([self.admits(row) for row in distinct.tolist()], bool)[places]
        best = best_of(offsets, score + 1e-13 * admitted)
        outside, best_score = ~np.append(admitted, True)[best], np.append(score, -np.inf)[best]
        for mention, labels in mentions.missing.items():
            # A model's own label is in no branch and of no type.
            outside[mention] |= any(it is not None and it > best_score[mention] for it in labels.values())
        verdict = judgement.verdict._replace(reason=np.where(outside & (reason == 0), FILTERED, reason))
        judgement = judgement._replace(verdict=verdict)
        if not abstain:
            judgement = judgement.only(admitted)
        return judgement.take(np.flatnonzero(~(outside & batch.all_words[mentions.spans.document])))

    def _add(self, branch: str) -> None:
        table = self.snapshot.concepts
        number = branch.strip().upper()
        is_id = (row := resolve_all(self.snapshot, [branch])[0]) >= 0 and table.id.at(row) == number
        if _TREE_NUMBER.fullmatch(number) and not is_id:
            if not re.search(re.escape(number.encode()), table.tree_numbers.utf8.tobytes()):
                raise InputError(f"{self.snapshot.marker.name} has no tree {number}. `wsd lookup` shows tree numbers.")
            numbers = [number]
        else:
            row = resolve(self.snapshot, branch)
            if not (numbers := table.tree_numbers.list_at(row)):
                self.tops.add(row)
        self.prefixes += tuple(number if len(number) == 1 else f"{number}." for number in numbers)

    def _admits(self, row: int) -> bool:
        has_type = not self.types or not self.types.isdisjoint(self.snapshot.concepts.semantic_types.list_at(row))
        return has_type and (not (self.prefixes or self.tops) or self._is_in_branch(row))

    def _is_in_branch(self, row: int) -> bool:
        offsets, concepts, steps = self.snapshot.ancestors
        above, trees = np.s_[offsets[row] : offsets[row + 1]], self.snapshot.concepts.tree_numbers
        # A supplementary record has no tree number, and goes by its headings.
        numbers = trees.list_at(row) or [
            it for parent in concepts[above][steps[above] == 1] for it in trees.list_at(parent)
        ]
        in_tree = any(f"{number}.".startswith(self.prefixes) for number in numbers)
        return in_tree or not self.tops.isdisjoint(concepts[above].tolist())
