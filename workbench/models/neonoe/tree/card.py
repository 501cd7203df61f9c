"""The card of one clade: its ancestor's portrait beside its own, and what is known of it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QLabel, QToolButton, QWidget

from engine.core.texts.message import message
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.clade_history import traits_at
from workbench.models.neonoe.drawing.clade_labels import has_several_species
from workbench.models.neonoe.drawing.portraits import scale_of
from workbench.models.neonoe.tree.pictures import CladeFigures, clade_portrait
from workbench.models.neonoe.tree.story import Story
from workbench.models.neonoe.tree.words import as_shown, changes_of, life_of, meals_of
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.ui.language import Text, bind, render, tr
from workbench.shell.ui.marks import small_font
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import STRETCH, Label, as_tooltip, column, holding, row, scrolling

_SMALL, _LARGE = 44, 120  # pixels, of a portrait under the tree and of one beside it
_WIDTH_BESIDE, _LINES_UNDER = 300, 3  # two of changes, and the portraits' captions


class _Portrait(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self.caption = QLabel(), Label()
        self.caption.setFont(small_font(self.font()))
        for part in (self.picture, self.caption):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(layout := column(self.picture, self.caption, STRETCH))
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)

    def present(self, figure: Animal | Beast, caption: Text, pixels: int, scale: float) -> None:
        ratio = self.devicePixelRatioF()
        self.picture.setPixmap(clade_portrait(figure, pixels, ratio, scale))
        self.caption.say(caption)
        self.setAccessibleName(render(caption))


def _button(key: str, icon: str) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bind(button, button.setText, key)
    bind_icon(button, icon)
    return button


class CladeCard(QWidget):
    """It only asks for things. Its panel does them."""

    birth_asked = Signal()
    saving_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ancestor, self.own = _Portrait(), _Portrait()
        self.name, self.changes, self.text = Label().bold(), Label(wrap=True), Label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.birth = _button("tree.go_to_birth", "history")
        self.save = _button("tree.save_species", "content-save-outline")
        self.birth.clicked.connect(self.birth_asked)
        self.save.clicked.connect(self.saving_asked)
        arrow = QLabel("→")
        pair = row(self.ancestor, arrow, self.own)
        pair.setSpacing(2)
        self._body = row(pair, self.text, grow=self.text)
        # How it has changed comes first and has the whole width, so that it needs no scrolling.
        page = column(self.changes, self._body, STRETCH)
        page.setSpacing(2)
        self.page = scrolling(holding(page))
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._top = row(self.name, self.birth, self.save, grow=self.name)
        self.setLayout(layout := column(self._top, self.page, grow=self.page))
        layout.setContentsMargins(4, 0, 4, 0)
        layout.setSpacing(2)
        self._top.setSpacing(2)
        self._pixels = _SMALL
        self.arrange(beside=False)

    def arrange(self, beside: bool) -> None:
        """Takes the shape of a column beside the tree, or of a strip under it. Its size is fixed,
        so that the tree keeps still as the words change."""
        direction = QBoxLayout.Direction.TopToBottom if beside else QBoxLayout.Direction.LeftToRight
        for box in (self._top, self._body):
            box.setDirection(direction)
        self._top.setStretch(0, int(not beside))
        self._pixels = _LARGE if beside else _SMALL
        self.setMinimumSize(0, 0)
        self.setMaximumSize(2**24 - 1, 2**24 - 1)
        if beside:
            self.setFixedWidth(_WIDTH_BESIDE)
        else:
            page = _SMALL + 6 + _LINES_UNDER * self.fontMetrics().lineSpacing()
            self.setFixedHeight(self.birth.sizeHint().height() + 4 + page)

    def present(self, story: Story, number: int, can_rewind: bool) -> None:
        tree, clade = as_shown(story, number)
        settings, parent = story.frame.settings, tree.by_number.get(clade.parent)
        before = traits_at(tree, parent, clade.founded) if parent else clade.first_traits
        largest = max(traits.get("size", 1) for traits in (before, clade.traits))
        figures, pixels = CladeFigures(settings, tree), self._pixels
        then = parent.name if parent else message("tree.founders")
        ancestor = figures.of(parent or clade, before)
        self.ancestor.present(ancestor, then, pixels, scale_of(before, largest))
        self.own.present(figures.of(clade), clade.name, pixels, scale_of(clade.traits, largest))
        self.ancestor.setToolTip(as_tooltip(tr("tree.ancestor", tick=clade.founded)))
        self.name.say(clade.name)
        self.changes.say(changes_of(settings, clade, parent, before))
        life = life_of(story, number)
        if has_several_species(story.frame, tree):
            life = message("tree.of_species", species=species_label(clade.species), life=life)
        sentences = life, meals_of(settings, tree, clade)
        self.text.say(("\n\n" if self._pixels == _LARGE else "\n").join(map(render, sentences)))
        self.birth.setEnabled(can_rewind)
        self.birth.setToolTip("" if can_rewind else tr("tree.no_rewind"))
