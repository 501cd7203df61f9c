"""The names that IAs are written against."""

import re

import pytest

from engine import skeleton
from engine.sandbox.guest.language.library import MODULES
from tests.support import ROOT

# Those of the original's manual, then the ones added to it.
NAMES = {
    "BestioleIA": "initIA computeAction toString copy doIACross addToMutationSystem iAConfigWindow "
    "getMessage random",
    "BestioleIAConfig": "submit show getMessage setTitle addSlider",
    "BestioleActionNotification": "",
    "BestioleActionNotificationMove": "",
    "BestioleActionNotificationEat": "",
    "BestioleActionNotificationAttaq": "",
    "BestioleActionNotificationJump": "",
    "World": "getWidth getHeight getGroundAt getVegetableFoodSizeAt getVegetableFoodNameAt "
    "getNonNaturalFoodSizeAt getNonNaturalFoodNameAt getBestioleListAt cellCoordsOK "
    "nearestFood nearestPrey nearestThreat nearestMate getBestioles getTick getRules getDomainID",
    "Ground": "getDefenceBonus getGroundName getVegetationFoodSize getVegetationFoodName "
    "isVegetationFoodPossible isVegetationFood getNonNaturalFoodSize getNonNaturalFood",
    "Bestiole": "getBestioleID getIDClient getPower getVisionCapacity getMovementCapacity getPosX "
    "getPosY getDefenceMalus getAttaqMalus getFoodEatCapacity getCorpseEatCapacity getFoodMalus "
    "getCorpseMalus sameBestiole getServerType getSpecie",
    "BestioleFacade": "getParentComponent hasLastActionFailed setMovementCapacityEvoluable "
    "setVisionCapacityEvoluable setVisionCapacity setMovementCapacity "
    "moveToward moveAwayFrom combatOutcome getAge getLastRefusal",
    "BestioleList": "getBestioleAt size getByBestioleID",
    "BasicBestioleList": "getBestioleAt size getByBestioleID",
    "Component": "showMessage",
    "NonNaturalFood": "",
    "MutationSystem": "add",
    "IAMutation": "",
    "FeatureMutation": "",
    "Specie": "HERBIVORE CARNIVORE OMNIVORE",
    "ServerType": "ARENA DOMAIN",
}


@pytest.mark.parametrize("name", NAMES)
def test_an_ia_can_import(name):
    cls = getattr(MODULES["engine.skeleton"], name)
    assert [member for member in NAMES[name].split() if not hasattr(cls, member)] == []


def test_the_reference_has_every_name():
    words = set(re.findall(r"\w+", (ROOT / "docs/ia-api.md").read_text("utf-8")))
    members = {
        member
        for name in skeleton.__all__
        for member in vars(getattr(skeleton, name))
        if not member.startswith("_")
    }
    modules = {module.partition(".")[0] for module in MODULES}
    assert {*skeleton.__all__, *members, *modules} - words == set()
