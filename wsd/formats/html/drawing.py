"""The routes from one candidate, laid out as a tree with a concept on each line."""

from dataclasses import dataclass, field

from wsd.explanations import CandidateExplanation
from wsd.routes import Step

ROUTES_DRAWN = 4


@dataclass
class Node:
    step: Step
    level: int
    children: dict[Step, "Node"] = field(default_factory=dict)
    #: The words of the text whose route ends here.
    words: list[str] = field(default_factory=list)
    is_lcs: bool = False
    line: int = 0


def drawing(candidate: CandidateExplanation) -> list[Node]:
    """The nodes from top to bottom. Routes share a line for as long as they agree."""
    clues = [clue for clue in candidate.clues if clue.route and clue.contribution > 0][:ROUTES_DRAWN]
    if not clues:
        return []
    top = Node(clues[0].route[0], 0)
    for clue in clues:
        node = top
        for step in clue.route:
            if step.relation:
                node = node.children.setdefault(step, Node(step, node.level + 1))
            node.is_lcs |= step.concept == clue.lcs
        node.words.append(clue.text)
    nodes: list[Node] = []
    waiting = [top]
    while waiting:
        node = waiting.pop()
        node.line = len(nodes)
        nodes.append(node)
        waiting += reversed(node.children.values())
    return nodes
