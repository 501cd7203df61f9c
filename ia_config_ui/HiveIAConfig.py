from typing import Any

from ia_config_ui.MemoryIAConfig import MemoryIAConfig
from ia_plugins.HiveIA import CLAIM, HIVE_DEFAULTS


class HiveIAConfig(MemoryIAConfig):
    def __init__(self) -> None:
        super().__init__()
        claim, shares = HIVE_DEFAULTS
        self.addGroup(self.getMessage("Configuration.HIVE"))
        self.shares = self.addCheckBox(self.getMessage("Configuration.SHARES"), shares)
        self.claim = self.slider("claim", claim, *CLAIM[1:]).enableWhen(self.shares)

    def show(self, ia: Any) -> None:
        super().show(ia)
        if ia is not None:
            self.claim.value = ia.claim
            self.shares.value = ia.shares

    def submit(self) -> list[Any]:
        return [*super().submit(), self.claim.value, self.shares.value]
