"""A world's clades for those who read them: as they are now, as records, and in Newick."""

from msgspec.structs import replace

from engine.core.simulation.protocol import Report
from engine.neonoe.records.clades import NO_PARENT, Clade, Tree
from engine.neonoe.rules.clades.speciation import living_now
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.state.world import World
from engine.neonoe.views.bodies import traits_in_use


def tree_now(world: World) -> Tree:
    """Returns the tree with its living clades as they are at this tick. It is empty while
    speciation is off."""
    if not world.settings.speciation:
        return Tree()
    now = {clade.number: clade for clade in living_now(world)}
    return replace(world.tree, clades=tuple(now.get(c.number, c) for c in world.tree.clades))


def clade_reports(tree: Tree, settings: Scenario) -> list[Report]:
    """Returns each clade as ``neonoe run --json`` gives it."""
    clades, traits = tree.by_number, traits_in_use(settings)
    return [
        {
            "name": clade.name,
            "parent": clades[clade.parent].name if clade.parent else None,
            "species": clade.species,
            "founded": clade.founded,
            "ended": clade.ended,
            "count": clade.count,
            "traits": {name: clade.traits[name] for name in traits if name in clade.traits},
        }
        for clade in tree.clades
    ]


def newick(tree: Tree, tick: int) -> str:
    """Returns the tree with one tip for each clade, and lengths in ticks. A clade's line forks
    where another leaves it, and ends at its extinction or at that tick."""
    branches: dict[int, list[tuple[Clade, str]]] = {}  # by parent, the youngest first
    for clade in reversed(tree.clades):
        text, time = clade.name, tick if clade.ended is None else clade.ended
        for child, its_text in branches.pop(clade.number, []):
            text, time = f"({text}:{max(0, time - child.founded)},{its_text})", child.founded
        start = clade.founded if clade.parent else 0  # so that the living all end together
        branches.setdefault(clade.parent, []).append((clade, f"{text}:{max(0, time - start)}"))
    roots = [text for _, text in reversed(branches.get(NO_PARENT, []))]
    return f"{roots[0]};\n" if len(roots) == 1 else f"({','.join(roots)});\n"
