"""How a NeoNoe world looks: its picture, charts and inspector."""
