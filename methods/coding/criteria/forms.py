"""A form for each kind of part. `edit` writes what it holds into the pack's content."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from evaluations.own_method.revision_views import RevisionForm
from methods.coding import labels
from methods.coding.execution import lint
from methods.coding.rules import totals
from methods.coding.rules.schema import CodingStandard, dimension_fault, template_fault
from web.pages import Words
from web.tags import say

Content = dict[str, Any]
_SPARE_DIMENSIONS = 2


def _text(label: Any, rows: int = 0, most: int = 2000, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": rows}) if rows else None
    return forms.CharField(label=label, max_length=most, widget=widget, **options)


class PartForm(forms.Form):
    title: ClassVar[Words]
    intro: ClassVar[Words]

    def __init__(self, standard: CodingStandard, key: str, **options: Any) -> None:
        super().__init__(**options)
        self.standard, self.key = standard, key
        self.prompt = standard.judge_prompts[standard.conventions.judge_prompt]
        # A heading, whether it starts open, and the names of its fields.
        self._groups: list[tuple[Words, bool, list[str]]] = []
        self.add_fields()
        self.group("", {name: RevisionForm().fields[name] for name in ("name", "reason")})

    def add_fields(self) -> None:
        raise NotImplementedError

    def edit(self, content: Content) -> None:
        raise NotImplementedError

    def group(self, heading: Words, fields: dict[str, forms.Field], is_open: bool = True) -> None:
        self.fields |= fields
        self._groups.append((heading, is_open, list(fields)))

    def groups(self) -> Iterator[tuple[Words, bool, list[forms.BoundField]]]:
        for heading, is_open, names in self._groups:
            fields = [self[name] for name in names]
            yield heading, is_open or any(field.value() for field in fields), fields

    def numbered(self, number: int) -> dict[str, Any]:
        """The cleaned fields of one of several like groups."""
        prefix = f"{number}-"
        cleaned = self.cleaned_data.items()
        return {name.removeprefix(prefix): v for name, v in cleaned if name.startswith(prefix)}

    def require(self, number: int, *names: str) -> None:
        for name in names:
            if self.cleaned_data.get(f"{number}-{name}", "filled") in (None, ""):
                self.add_error(f"{number}-{name}", _("This is needed."))

    def prompt_in(self, content: Content) -> Content:
        return content["judge_prompts"][self.standard.conventions.judge_prompt]


class RubricForm(PartForm):
    title = _("Rubric")
    intro = _(
        "The weights add up to 1. Empty a dimension's id to remove it. Adding a dimension removes "
        "this scenario's examples for the judge, since they do not mark it."
    )

    def add_fields(self) -> None:
        rubric = self.standard.rubrics[self.key]
        rows = [*rubric.dimensions.items(), *[("", None)] * _SPARE_DIMENSIONS]
        self.count = len(rows)
        for number, (id, old) in enumerate(rows):
            fields = {
                "id": _text(_("Id, as the judge reads it"), most=40, initial=id),
                "weight": forms.DecimalField(
                    label=_("Weight"), min_value=0, max_value=1, decimal_places=3
                ),
                "title-zh": _text(_("Title in Chinese"), most=100),
                "title-en": _text(_("Title in English"), most=100),
                "guide-zh": _text(_("What to look for, in Chinese"), 2),
                "guide-en": _text(
                    _("What to look for, in English"),
                    2,
                    help_text=_("Judge models read this one, unless it is empty."),
                ),
            }
            if rubric.bands:
                fields["per_fault"] = forms.DecimalField(
                    label=_("Points of 100 for each fault"),
                    min_value=Decimal("0.1"),
                    max_value=100,
                    decimal_places=1,
                )
            for name, field in fields.items():
                field.required = False
                if old and name != "id":
                    attribute, _dash, language = name.partition("-")
                    value = getattr(old, attribute)
                    field.initial = getattr(value, language) if language else value
            heading = say(old.title) if old else _("Add a dimension")
            self.group(heading, {f"{number}-{n}": f for n, f in fields.items()}, bool(old))

    def clean(self) -> None:
        self.dimensions: Content = {}
        for number in range(self.count):
            row, is_new = self.numbered(number), number >= self.count - _SPARE_DIMENSIONS
            if not (id := row.get("id")):
                if is_new and any(row.values()):
                    self.require(number, "id")
                continue
            if (
                fault := _("This id is used twice.")
                if id in self.dimensions
                else dimension_fault(id)
            ):
                self.add_error(f"{number}-id", fault)
            self.require(number, "weight", "per_fault")
            self.dimensions[id] = {name: row.get(name) for name in ("weight", "per_fault")}
            for name in ("title", "guide"):
                texts = {language: row.get(f"{name}-{language}") for language in ("zh", "en")}
                if not any(texts.values()):
                    self.require(number, f"{name}-zh")
                self.dimensions[id][name] = texts
            self._require_english_to_follow(number)
        if not self.errors and (whole := sum(d["weight"] for d in self.dimensions.values())) != 1:
            raise forms.ValidationError(_("The weights add up to %s, and must make 1.") % whole)

    def _require_english_to_follow(self, number: int) -> None:
        """Or people would mark by the new words, and judges by the old."""
        chinese, english = f"{number}-guide-zh", f"{number}-guide-en"
        reworded = self.fields[chinese].initial and self.cleaned_data.get(chinese)
        if (
            reworded
            and chinese in self.changed_data
            and self.cleaned_data.get(english)
            and english not in self.changed_data
        ):
            message = _("Judge models read this text. Change it with the Chinese, or empty it.")
            self.add_error(english, message)

    def edit(self, content: Content) -> None:
        content["rubrics"][self.key]["dimensions"] = self.dimensions
        examples = self.prompt_in(content)["examples"]
        kept = [
            example | {"marks": {id: example["marks"][id] for id in self.dimensions}}
            for example in examples.get(self.key, ())
            if self.dimensions.keys() <= example["marks"].keys()
        ]
        if self.key in examples:
            examples[self.key] = kept


class PromptForm(PartForm):
    title = _("Judge prompt")
    intro = _(
        "The judge gets this text, then the examples, then the question, reference and answer as "
        "JSON. Keep the form of reply that the text asks for. Empty an example's question to "
        "remove it."
    )

    def add_fields(self) -> None:
        self.rubric = self.standard.rubrics[self.key]
        text = _text(_("Text"), 16, 20_000, initial=self.prompt.template(self.key))
        text.help_text = _("{scale} stands for how to mark, and {dimensions} for the rubric.")
        self.group("", {"text": text})
        examples = [*self.prompt.examples.get(self.key, ()), None]
        self.count = len(examples)
        named = {
            "question": _("Question"),
            "reference": _("Reference answer"),
            "answer": _("The product's answer"),
        }
        for number, old in enumerate(examples):
            fields: dict[str, forms.Field] = {
                name: _text(label, 3, 10_000, initial=old and getattr(old, name))
                for name, label in named.items()
            }
            for id, dimension in self.rubric.dimensions.items():
                why, mark = old.marks[id] if old else ("", None)
                most, title = totals.most_mark(self.rubric), say(dimension.title)
                fields[f"mark-{id}"] = forms.IntegerField(
                    label=title, min_value=0, max_value=most, initial=mark
                )
                fields[f"why-{id}"] = _text(f"{title} · {_('Reason')}", initial=why)
            for field in fields.values():
                field.required = False
            heading = _("Example %d") % (number + 1) if old else _("Add an example")
            self.group(heading, {f"{number}-{n}": f for n, f in fields.items()}, bool(old))

    def clean_text(self) -> str:
        if fault := template_fault(text := self.cleaned_data["text"].replace("\r\n", "\n")):
            raise forms.ValidationError(fault)
        return text

    def clean(self) -> None:
        for number in range(self.count):
            row = self.numbered(number)
            if row.get("question") or (number == self.count - 1 and any(row.values())):
                self.require(number, *(name for name in row if name != "reference"))

    def edit(self, content: Content) -> None:
        prompt, text = self.prompt_in(content), self.cleaned_data["text"]
        if text != self.prompt.template(self.key):
            prompt.setdefault("scenarios", {})[self.key] = text
        examples = [
            {name: row[name].replace("\r\n", "\n") for name in ("question", "reference", "answer")}
            | {
                "marks": {
                    id: [row[f"why-{id}"], row[f"mark-{id}"]] for id in self.rubric.dimensions
                }
            }
            for row in map(self.numbered, range(self.count))
            if row["question"]
        ]
        if examples or self.key in prompt["examples"]:
            prompt["examples"][self.key] = examples


class RuleSetForm(PartForm):
    title = _("Rule set")
    intro = _("Name each rule as its linter does, with spaces or commas between them.")

    def add_fields(self) -> None:
        self.old: Content = {str(k): v for k, v in self.standard.lint_rules[self.key].items()}
        fields: dict[str, forms.Field] = {}
        for level, points in self.standard.conventions.deductions.items():
            label, listed = f"{labels.SEVERITIES[level]} (−{points})", self.old.get(level, ())
            fields[level] = _text(label, 4, 10_000, required=False, initial=" ".join(listed))
        self.group("", fields)

    def clean(self) -> None:
        self.rules = {
            level: re.findall(r"[^\s,;，；、]+", self.cleaned_data.get(level, ""))
            for level in labels.SEVERITIES
        }
        counts = Counter(rule for listed in self.rules.values() for rule in listed)
        if not counts:
            raise forms.ValidationError(_("A rule set needs at least one rule."))
        known = {rule for listed in self.old.values() for rule in listed}
        for level, listed in self.rules.items():
            if twice := [rule for rule in listed if counts[rule] > 1]:
                self.add_error(level, _("%s is listed twice.") % twice[0])
                continue
            try:
                lint.require_rules(self.key, [rule for rule in listed if rule not in known])
            except Refusal as refusal:
                self.add_error(level, str(refusal))

    def edit(self, content: Content) -> None:
        content["rule_sets"][self.key] = self.rules
