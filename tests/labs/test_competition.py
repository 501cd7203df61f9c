"""The claims of the lab on competition."""

from tests.labs.claims import check_claims, check_sentences, near, on_pupils_and_untuned_seeds
from tests.labs.deeds import played
from tests.labs.tables import Figure

RABBITS, DEER, CATERPILLARS = (f"population.{name}" for name in ("rabbit", "deer", "caterpillar"))
GRASS, NETTLES = "biomass.grass", "biomass.nettle"


def worlds(seed=None):
    """The meadow with deer alone and with rabbits, then the glade before and after its invasion."""
    together, invaded = (played("competition", step, seed) for step in ("together", "invader"))
    return together.control, together.measures, invaded.control, invaded.measures


def settled(meadow, column):
    return meadow[column][400:].mean()


def late(glade, column):
    return glade[column][1200:].mean()


def share_of_nettles(glade):
    nettles, grass = (late(glade, f"eaten.deer.{plant}") for plant in ("nettle", "grass"))
    return nettles / (nettles + grass)


def results(seed):
    alone, together, glade, invaded = worlds(seed)
    figures = (
        settled(alone, DEER),
        together[DEER].argmin(),
        100 * settled(together, GRASS) / settled(alone, GRASS),
        late(glade, RABBITS),
        late(glade, DEER),
        100 * share_of_nettles(glade),
        invaded[DEER].argmin(),
        late(invaded, RABBITS),
    )
    return [[Figure(each)] for each in figures]


def claims(seed):
    alone, together, glade, invaded = worlds(seed)
    return {
        "on one plant, rabbits exclude the deer": [not m[DEER][-1] for m in (together, alone)],
        "they keep the grass under 19,000": [settled(m, GRASS) < 19_000 for m in (together, alone)],
        "on two plants, over 50 of each last": [
            min(m[RABBITS][-1], m[DEER][-1]) > 50 for m in (glade, together)
        ],
        "the deer get over 80% of their energy from nettles, not grass": [
            share > 0.8 for share in (share_of_nettles(glade), 1 - share_of_nettles(glade))
        ],
        "the invader ends the deer, and spares the rabbits": [
            not m[DEER][-1] and late(m, RABBITS) > 150 for m in (invaded, glade)
        ],
    }


@on_pupils_and_untuned_seeds
def test_grazers_coexist_only_while_each_has_its_plant(seeds):
    check_claims(seeds, claims)


def test_what_pupils_read_is_what_they_see():
    alone, together, glade, invaded = worlds()
    truths = {
        "Sixty deer arrive": (alone[DEER][0], alone[RABBITS].max()) == (60, 0),
        "They swing around 200": near(settled(alone, DEER), 200, 15),
        "with 60 rabbits as well": together[RABBITS][0] == together[DEER][0] == 60,
        "Rabbits and deer never fight": not together["deaths.combat"].any(),
        "The deer die out near tick 650": near(together[DEER].argmin(), 650, 50),
        "Deer alone leave about 25,000 units": near(settled(alone, GRASS), 25_000, 1500),
        "rabbits only about 15,000": near(settled(together, GRASS), 15_000, 1500),
        "nettles cover half of the ground": near(glade["cover.nettle"], 800, 50),
        "about 175 rabbits and 100 deer": near(late(glade, RABBITS), 175, 10)
        and near(late(glade, DEER), 100, 10),
        "half as many rabbits as in the meadow": near(
            late(glade, RABBITS) / settled(together, RABBITS), 0.5, 0.05
        ),
        "About nine tenths of their energy": near(share_of_nettles(glade), 0.9, 0.03),
        "multiply to about 400 and strip the nettles": near(late(invaded, CATERPILLARS), 400, 25)
        and late(invaded, NETTLES) < late(glade, NETTLES) / 2,
        "refuge from the rabbits, and die out": not invaded[DEER][-1],
        "The rabbits do not suffer": late(invaded, RABBITS) >= late(glade, RABBITS),
    }
    check_sentences("competition", truths)
