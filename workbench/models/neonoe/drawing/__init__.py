"""Drawing a NeoNoe world: its land, its creatures and its legend."""
