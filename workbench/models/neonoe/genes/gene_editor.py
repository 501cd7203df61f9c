"""One gene: its alleles and genotypes in a list, beside the effects of the chosen one."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QScrollArea,
    QToolButton,
    QWidget,
)

from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, excerpt, listed, message
from engine.neonoe.scenario.genes import Allele, Gene, genotype_label
from engine.neonoe.scenario.species import species_label
from engine.neonoe.tables.limits import MAX_ALLELES
from workbench.models.neonoe.genes.drafts import (
    SHARE_DECIMALS,
    AlleleDraft,
    GeneDraft,
    Pair,
    Surroundings,
    name_of,
)
from workbench.models.neonoe.genes.effects_form import EffectsForm
from workbench.shell.forms.form import FormWidget
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.language import bind, follow, render
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import (
    STRETCH,
    Label,
    as_caption,
    button,
    column,
    hint,
    holding,
    row,
    scrolling,
    swatch,
)

_LISTS_WIDTH = 230
_BESIDE_THE_NAME = 3  # species. More than that get lines of their own
_SPECIES_COLUMNS, _SPECIES_LINES = 5, 3  # further lines scroll
_LONGEST_SPECIES = 16  # letters


def _tool(icon: str, key: str, pressed: Callable[[], object]) -> QToolButton:
    created = QToolButton()
    bind_icon(created, icon)
    bind(created, created.setToolTip, key)
    bind(created, created.setAccessibleName, key)
    created.clicked.connect(lambda: pressed())
    return created


def _line(name: Message | str, effects: Allele, frequency: float) -> Row:
    share = message("genes.percent", share=round(100 * frequency, 1))
    return Row((name, share), swatch(effects.colour) if effects.colour else QIcon())


def _share_field(percent: float) -> FormField:
    return FormField(
        "number",
        message("genes.share"),
        round(percent, SHARE_DECIMALS),
        minimum=0,
        maximum=100,
        decimals=SHARE_DECIMALS,
        unit=message("unit.percent"),
        help=message("genes.share.help"),
    )


def _species_box(name: str) -> QCheckBox:
    box = QCheckBox()
    label = species_label(name)
    follow(box, lambda: box.setText(as_caption(excerpt(render(label), _LONGEST_SPECIES))))
    bind(box, box.setToolTip, "setting.gene.species.help")
    return box


def _in_lines(boxes: Sequence[QCheckBox]) -> QScrollArea:
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    for rank, box in enumerate(boxes):
        grid.addWidget(box, *divmod(rank, _SPECIES_COLUMNS))
    area = scrolling(holding(grid))
    area.setFixedHeight(min(grid.rowCount(), _SPECIES_LINES) * boxes[0].sizeHint().height())
    return area


class GeneEditor(QWidget):
    changed = Signal()

    def __init__(self, draft: GeneDraft, around: Surroundings, species: Mapping[str, int]) -> None:
        """``species`` has the ploidy of each one that may carry the gene."""
        super().__init__()
        self.draft, self._around, self._ploidies = draft, around, species
        self._chosen: AlleleDraft | Pair = draft.alleles[0]
        self.name = QLineEdit(draft.name, maxLength=80)
        self.species = {name: _species_box(name) for name in species}
        for name, box in self.species.items():
            box.setChecked(draft.base.is_carried_by(name))
            box.toggled.connect(self._take_gene)
        self.mutation = SettingsForm(draft.base, Gene(alleles=[]), ["mutation"])
        self.alleles = Table({"setting.allele.name": 0, "genes.at_start": 9})
        self.genotypes = Table({"setting.genotype.pair": 0, "genes.at_start": 9})
        self.add = _tool("plus", "genes.add_allele", lambda: self._choose(draft.add_allele()))
        self.remove = _tool("minus", "genes.remove_allele", self._remove)
        self.up = _tool("arrow-up", "genes.more_dominant", lambda: self._move(-1))
        self.down = _tool("arrow-down", "genes.less_dominant", lambda: self._move(1))
        tools = row(self.add, self.remove, self.up, self.down, STRETCH)
        self._order = hint(message("genes.order"))
        lists = holding(column(self._order, self.alleles, tools, self.genotypes))
        lists.setFixedWidth(_LISTS_WIDTH)
        for table in (self.alleles, self.genotypes):
            table.setMinimumHeight(90)
        self._details = scrolling(QWidget())
        naming = Label(message("setting.manager.name")), self.name
        boxes = list(self.species.values())
        if len(boxes) <= _BESIDE_THE_NAME:
            top = column(row(*naming, *boxes, self.mutation, grow=self.name))
        else:
            top = column(row(*naming, self.mutation, grow=self.name), _in_lines(boxes))
        body = row(lists, self._details, grow=self._details)
        body.setSpacing(12)
        layout = column(top, body, grow=body)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        self.name.textChanged.connect(self._take_gene)
        self.mutation.changed.connect(self._take_gene)
        self.alleles.picked.connect(lambda rows: self._pick(draft.alleles, rows))
        self.genotypes.picked.connect(lambda rows: self._pick(list(draft.pairs), rows))
        self._choose(self._chosen)

    def _take_gene(self) -> None:
        draft = self.draft
        draft.name, draft.base = (
            self.name.text().strip(),
            replace(draft.base, **self.mutation.take_changes()),
        )
        species = [name for name, box in self.species.items() if box.isChecked()]
        if species != list(filter(draft.base.is_carried_by, self.species)):
            has_all = len(species) == len(self.species)
            draft.base = replace(draft.base, species=None if has_all else species)
            self._choose(self._chosen if self._has_pairs() else draft.alleles[0])
        self.changed.emit()

    def _has_pairs(self) -> bool:
        """Whether dominance and genotypes mean anything, which they do not for haploids alone."""
        carriers = filter(self.draft.base.is_carried_by, self._ploidies)
        return {self._ploidies[name] for name in carriers} != {1} or bool(self.draft.own_effects)

    def _pick(self, among: Sequence[AlleleDraft | Pair], rows: list[int]) -> None:
        if rows:
            self._choose(among[rows[0]])

    def _choose(self, chosen: AlleleDraft | Pair) -> None:
        self._chosen = chosen
        self.note = hint()
        if isinstance(chosen, AlleleDraft):
            self.effects = EffectsForm(chosen.allele, self._around, keeps_coat=False)
            heading = self._allele_heading(chosen)
        else:
            inherited = chosen[0].allele.colour is not None
            self.effects = EffectsForm(self.draft.effects(chosen), self._around, inherited)
            self.reset = button("genes.reset", lambda: self._reset(chosen))
            title = Label(message("label.genotype", name=genotype_label(name_of(chosen)))).bold()
            heading = row(title, STRETCH, self.reset)
        self.effects.edited.connect(self._take)
        old = self._details.takeWidget()  # not deleted at once: its button may be calling
        details = holding(column(heading, self.note, self.effects, grow=self.effects))
        self._details.setWidget(details)
        details.setAutoFillBackground(False)
        old.deleteLater()
        self._show()

    def _allele_heading(self, chosen: AlleleDraft) -> QHBoxLayout:
        self.allele_name = QLineEdit(chosen.allele.name, maxLength=20)
        bind(self.allele_name, self.allele_name.setToolTip, "setting.allele.name.help")
        before = self.draft.percents()  # a half-typed number must not wipe out their proportions
        fields = [_share_field(before[chosen])]
        form = FormWidget(lambda: fields)
        form.setEnabled(len(before) > 1)
        self.share = share = form.editors[0]
        self.allele_name.textChanged.connect(lambda text: self._take({"name": text.strip()}))
        share.changed.connect(lambda: self._take_share(chosen, share.read(), before))
        return row(Label(message("setting.allele.name")).bold(), self.allele_name, form)

    def _take_share(
        self, chosen: AlleleDraft, percent: float, before: Mapping[AlleleDraft, float]
    ) -> None:
        chosen.is_typed = True
        self.draft.give_share(chosen, percent, before)
        self._show()

    def _take(self, changes: Mapping[str, object]) -> None:
        if isinstance(self._chosen, AlleleDraft):
            self._chosen.allele = replace(self._chosen.allele, **changes)
        else:
            self.draft.set_effects(self._chosen, changes)
        self._show()

    def _reset(self, pair: Pair) -> None:
        self.draft.own_effects.pop(frozenset(pair), None)
        self._choose(pair)

    def _remove(self) -> None:
        assert isinstance(self._chosen, AlleleDraft)
        self.draft.remove_allele(self._chosen)
        self._choose(self.draft.alleles[0])

    def _move(self, step: int) -> None:
        assert isinstance(self._chosen, AlleleDraft)
        rank = self.draft.alleles.index(self._chosen)
        self.draft.alleles.insert(rank + step, self.draft.alleles.pop(rank))
        self._show()

    def _show(self) -> None:
        draft = self.draft
        chosen = self._chosen
        pairs = list(self.draft.pairs)
        alleles = [_line(a.allele.name, a.allele, draft.frequency(a)) for a in draft.alleles]
        self.alleles.show_rows(alleles)
        self.genotypes.show_rows([self._genotype_line(pair) for pair in pairs])
        rank = draft.alleles.index(chosen) if isinstance(chosen, AlleleDraft) else -1
        self.alleles.mark([rank] if rank >= 0 else [])
        self.genotypes.mark([n for n, pair in enumerate(pairs) if pair == chosen])
        self.add.setEnabled(len(alleles) < MAX_ALLELES)
        self.remove.setEnabled(rank >= 0 and len(alleles) > 1)
        self.up.setEnabled(rank > 0)
        self.down.setEnabled(0 <= rank < len(alleles) - 1)
        for part in (self._order, self.up, self.down, self.genotypes):
            part.setVisible(self._has_pairs())
        if not self._has_pairs():
            self.note.say(message("genes.one_copy"))
        elif isinstance(chosen, AlleleDraft):
            shown_by = (
                p for p in pairs if p[0] is chosen and frozenset(p) not in draft.own_effects
            )
            names = listed([genotype_label(name_of(pair)) for pair in shown_by])
            self.note.say(message("genes.shown_by", genotypes=names) if names else "")
        else:
            has_own = frozenset(chosen) in draft.own_effects
            key = "genes.has_own" if has_own else "genes.follows"
            self.note.say(message(key, allele=chosen[0].allele.name))
            self.reset.setEnabled(has_own)
        self.changed.emit()

    def _genotype_line(self, pair: Pair) -> Row:
        draft = self.draft
        name = genotype_label(name_of(pair))
        label = message("genes.own", name=name) if frozenset(pair) in draft.own_effects else name
        return _line(label, draft.effects(pair), draft.pair_frequency(pair))
