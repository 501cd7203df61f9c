"""What NeoNoe adds to the menus and the tool bar."""

from workbench.models.neonoe.editor.toolbox import PAINTING, SELECTING
from workbench.shell.menu_entries import SEPARATOR, Menu, MenuEntries, MenuSlot

# fmt: off
_MAP_TOOLS = Menu("map_tools", [
    *(f"tool_{name}" for name in SELECTING), SEPARATOR,
    *(f"tool_{name}" for name in PAINTING), SEPARATOR,
    "brush_larger", "brush_smaller", "mirror",
])
_MAP = Menu("map", [
    _MAP_TOOLS, SEPARATOR,
    "rename_region", "delete_region", SEPARATOR,
    "generate", "resize", "terrains", SEPARATOR,
    "import_map", "export_map",
])
_IA = Menu("ia", [
    "new_ia", "edit_ia", SEPARATOR,
    "save_ia", "check_ia", "explain_turn", SEPARATOR,
    "challenges", SEPARATOR,
    "ia_folder",
])
_SELECTION = Menu("selection", [
    "inspect_creatures", "infect_creatures", "reconfigure", "export_creatures",
])
_NETWORK = Menu("network", ["host", "stop_hosting", SEPARATOR, "join"])

MENUS: MenuEntries = {
    MenuSlot.EDIT: [
        "cut_area", "copy_area", "paste_area", "clear_area", SEPARATOR,
        "flip_across", "flip_down", "select_map", SEPARATOR,
        "delete_creatures",
    ],
    MenuSlot.RUN: ["pause_on_fault"],
    MenuSlot.WORLD: [
        SEPARATOR,
        "edit_food_web", "populate", SEPARATOR,
        "introduce_species", "remove_species",
        "add_creatures", _SELECTION, "import_creatures", SEPARATOR,
        "make_contest",
        "add_manager", "edit_manager", "remove_manager", "export_manager", SEPARATOR,
        "link_domain", _NETWORK,
    ],
    MenuSlot.MENU_BAR: [_MAP, _IA],
    MenuSlot.LABORATORY: [
        "tournament", "enter_champion", "ancestors", "field_study", "rebuild_tree", SEPARATOR,
        "be_predator", "be_creature", "no_games",
    ],
    MenuSlot.VIEW: ["show_regions"],
    MenuSlot.HELP: ["ia_without_code", "ia_tutorial", "ia_reference"],
    MenuSlot.TOOL_BAR: ["add_creatures"],
}
# fmt: on
