"""The natural colours of animals and plants."""

NATURAL = ""  # in place of a colour, asks for the natural ones
PLAIN_SHADE = 0.5  # leaves a coat as it is: 0 is the palest, and 1 the darkest

# An animal's main colour is its "coat". The tones that are left out are shades of it.
COATS: dict[str, dict[str, str]] = {
    "gazelle": {"coat": "#d4853f", "belly": "#fff8ea", "mane": "#4a2c1c", "horn": "#4f3b2c"},
    "zebra": {"coat": "#f4f2ec", "accent": "#241d29", "dark": "#241d29", "muzzle": "#4a434d"},
    "rabbit": {"coat": "#d8c3a5", "belly": "#fffaf0"},
    "sheep": {"coat": "#f3ead3", "light": "#fffdf6", "muzzle": "#6b5d62"},
    "moth": {"coat": "#d9d2c0", "light": "#a89a84"},
    "lion": {"coat": "#e3ac55", "mane": "#8f431c"},
    "wolf": {"coat": "#7c8798", "belly": "#e9ecef"},
    "leopard": {"coat": "#f8d23e", "accent": "#33231a"},
    "crocodile": {"coat": "#44803f", "belly": "#d9dd9a", "mane": "#2c5a30"},
    "bird": {"coat": "#3d86d8", "belly": "#ffa04a", "dark": "#24508f"},
    "baboon": {"coat": "#80705c"},
    "boar": {"coat": "#62524d", "mane": "#382c2b"},
    "bear": {"coat": "#7d4a28", "belly": "#cfa273"},
    "raccoon": {"coat": "#94918f"},
    "mino": {"coat": "#8f6fd8"},
    "giraffe": {"coat": "#f5bd4a", "accent": "#a8521c", "mane": "#8a4418"},
    "elephant": {"coat": "#98a2b3"},
    "hyena": {"coat": "#b39b76", "accent": "#4d392b", "mane": "#43322a"},
    "vulture": {"coat": "#55454a", "shade": "#3b3037", "dark": "#2b2329", "skin": "#f2a29b"},
    "grasshopper": {"coat": "#74c62f", "belly": "#e6f08a", "shade": "#3f9430"},
    "mouse": {"coat": "#aaa5b0"},
    "squirrel": {"coat": "#b34a26", "light": "#dc7c45", "belly": "#fff1dc"},
    "deer": {"coat": "#aa7340", "belly": "#fbeed8", "horn": "#f0dfba"},
    "caterpillar": {"coat": "#b4e03a", "shade": "#7cbf2e", "accent": "#f07a22"},
    "fox": {"coat": "#f47d20", "belly": "#fffaf2", "dark": "#3a2622"},
    "owl": {"coat": "#a07c50", "belly": "#f6e8cb", "shade": "#6e5034"},
    "eagle": {"coat": "#6a4226", "belly": "#ffffff"},
    "snake": {"coat": "#c4b62f", "accent": "#4a4a1c", "belly": "#f8f0b8"},
    "snail": {"coat": "#c2742f", "belly": "#f0ddb4", "accent": "#69381a"},
    "ant": {"coat": "#8f2f1c", "light": "#c4583a", "shade": "#5e1d12", "dark": "#33150f"},
    "frog": {"coat": "#55bd3f", "belly": "#f0f5b5", "accent": "#2b7a30"},
    "minnow": {"coat": "#c3d3dc", "belly": "#ffffff", "shade": "#f08a55", "accent": "#4d6678"},
    "guppy": {"coat": "#b3ab7d", "belly": "#efe9cf", "shade": "#8d8a6a", "accent": "#55503a"},
    "pike": {"coat": "#667f2f", "belly": "#eef0be", "shade": "#b06a2e", "light": "#dbe07a"},
    "heron": {"coat": "#a3b0c4", "light": "#f4f6f8", "shade": "#74839c"},
    "duck": {"coat": "#c2b39f", "light": "#178a4e", "mane": "#84452a", "shade": "#86705a"},
    "daphnia": {"coat": "#f8b784", "accent": "#5f9a35"},
    "bacterium": {"coat": "#a95fd9"},
    "paramecium": {"coat": "#45c4b5", "shade": "#1b6f6a"},
    "amoeba": {"coat": "#f291b4", "accent": "#a3386c"},
}

# A plant's main colour is that of its leaves.
LEAVES = {
    "grass": "#6fbf3a",
    "clover": "#35ad68",
    "berries": "#2f7d4a",
    "reeds": "#a3b043",
    "oak": "#3d8a2f",
    "acacia": "#7f9c2c",
    "nettle": "#3f8f4f",
    "dandelion": "#5aa338",
    "algae": "#27b58c",
    "water_lily": "#63c261",
    "nutrients": "#e8ab35",
    "plants": "#55b043",
}
