"""The chemical formulas that a name may have: NaCl for sodium chloride, Ca2 for the calcium of Ca2+."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

_ELEMENT = re.compile(r"\bsymbol(?: is| of)?,? \(?([A-Z][a-z]?)\b")
_ANIONS = {
    "fluoride": "F", "chloride": "Cl", "bromide": "Br", "iodide": "I", "oxide": "O", "peroxide": "O2",
    "hydroxide": "OH", "sulfide": "S", "sulfate": "SO4", "nitrate": "NO3", "nitrite": "NO2", "azide": "N3",
    "carbonate": "CO3", "bicarbonate": "HCO3", "cyanide": "CN", "permanganate": "MnO4", "hypochlorite": "OCl",
}  # fmt: skip
_COUNTS = {"mon": "", "di": "2", "tri": "3", "tetra": "4", "tetr": "4", "hexa": "6"}
_ANION = re.compile(f"({'|'.join(_COUNTS)})?({'|'.join(_ANIONS)})")


class Formulas:
    """Learns the elements' symbols from their definitions."""

    def __init__(self, names: Iterable[str], definitions: Iterable[str]) -> None:
        found = zip(names, map(_ELEMENT.search, definitions), strict=True)
        self.symbols = {"ammonium": "NH4"} | {name.lower(): match[1] for name, match in found if match}

    def of(self, name: str) -> Iterator[str]:
        """Valences are not known, so every small count is given."""
        element, _, rest = name.lower().partition(" ")
        if not (symbol := self.symbols.get(element)):
            return
        if not rest:
            yield from (symbol + charge for charge in ("", "2", "3")[: 3 if len(symbol) > 1 else 1 + (symbol in "HNO")])
        elif anion := _ANION.fullmatch(rest):
            group = _ANIONS[anion[2]]
            counts = [_COUNTS[anion[1]]] if anion[1] else [""] if group[-1].isdigit() else ["", "2", "3"]
            for own, count in product([""] if anion[1] else ["", "2"], counts):
                yield f"{symbol}{own}{group}{count}"
