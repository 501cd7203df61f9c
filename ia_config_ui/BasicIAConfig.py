from typing import Any

from engine.skeleton import BestioleIAConfig, ConfigField
from ia_plugins.BasicIA import DEFAULTS, HUNTING_BY_SPECIES, VARIABLES

BOUNDS = {name: (low, high) for name, low, high in VARIABLES}


class BasicIAConfig(BestioleIAConfig):
    def __init__(self) -> None:
        super().__init__()
        satiety, desperation, _, flight_distance, restlessness, evolves = DEFAULTS
        self.setTitle(self.getMessage("Configuration.TITLE"))
        self.addLabel(self.getMessage("Configuration.INTRO"))

        self.addGroup(self.getMessage("Configuration.FEEDING"))
        self.satiety = self.slider("satiety", satiety)
        self.usual_hunting = self.addCheckBox(self.getMessage("Configuration.USUAL_HUNTING"), True)
        self.hunting = self.slider("hunting", 100).enableWhen(self.usual_hunting, False)

        self.addGroup(self.getMessage("Configuration.MOVING"))
        self.flight_distance = self.slider("flight_distance", flight_distance)
        self.desperation = self.slider("desperation", desperation)
        self.restlessness = self.slider("restlessness", restlessness)

        self.addGroup(self.getMessage("Configuration.EVOLUTION"))
        self.evolves = self.addCheckBox(self.getMessage("Configuration.EVOLVES"), bool(evolves))

    def slider(self, name: str, value: int, *bounds: int) -> ConfigField:
        low, high = bounds or BOUNDS[name]
        field = self.addSlider(self.getMessage("Variable." + name), low, high, value)
        return field.setToolTip(self.getMessage("Help." + name))

    def show(self, ia: Any) -> None:
        if ia is not None:
            self.usual_hunting.value = ia.hunting == HUNTING_BY_SPECIES[ia.bestiole.getSpecie()]
            for name in [*BOUNDS, "evolves"]:
                getattr(self, name).value = getattr(ia, name)

    def submit(self) -> list[Any]:
        if self.usual_hunting.value:
            self.hunting.value = -1
        return [getattr(self, name).value for name in [*BOUNDS, "evolves"]]
