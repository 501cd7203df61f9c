from typing import Any

from ia_config_ui.BasicIAConfig import BasicIAConfig
from ia_plugins.MemoryIA import MAX_PLACES, MEMORY_DEFAULTS, MEMORY_VARIABLES

BOUNDS = {name: (low, high) for name, low, high in MEMORY_VARIABLES}


class MemoryIAConfig(BasicIAConfig):
    def __init__(self) -> None:
        super().__init__()
        regrowth, thrift, places = MEMORY_DEFAULTS
        self.addGroup(self.getMessage("Configuration.MEMORY"))
        self.places = self.slider("places", places, 0, MAX_PLACES)
        self.regrowth = self.slider("regrowth", regrowth, *BOUNDS["regrowth"])
        self.thrift = self.slider("thrift", thrift, *BOUNDS["thrift"])

    def show(self, ia: Any) -> None:
        super().show(ia)
        if ia is not None:
            self.regrowth.value = ia.regrowth
            self.thrift.value = ia.thrift
            self.places.value = ia.places

    def submit(self) -> list[Any]:
        return [*super().submit(), self.regrowth.value, self.thrift.value, self.places.value]
