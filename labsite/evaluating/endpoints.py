"""From the command's options to a connection for each build."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from django.utils.translation import gettext as _
from pydantic import ValidationError

from common.errors import Refusal
from common.tables.text import decode
from devices.adapters import adapter_class
from devices.adapters.contract import Connection, Remote, is_address
from evaluations.case_text import explain
from labsite.commands.files import read_bytes

KEY = "GRADELAB_API_KEY"
_MODEL = "{model}"


@dataclass(frozen=True)
class Endpoint:
    # The build's.
    name: str
    kind: str
    connection: Connection

    def connect(self) -> Remote:
        return _adapter(self.kind)(self.connection)


def read_options(file: Path | None) -> dict[str, Any]:
    return parse_options(decode(read_bytes(file), file.name, None), file.name) if file else {}


def parse_options(text: str, name: str) -> dict[str, Any]:
    try:
        options = json.loads(text)
    except (ValueError, RecursionError) as error:
        names = {"name": name, "cause": error}
        raise Refusal(_("%(name)s is not JSON: %(cause)s") % names) from None
    if not isinstance(options, dict):
        raise Refusal(_("%s must hold one JSON object.") % name)
    return options


def endpoints(
    url: str, kinds: Sequence[str], models: Sequence[str], options: Mapping[str, Any]
) -> list[Endpoint]:
    """Of several kinds, the one that the options or the model are meant for, or else the first."""
    fitting = [k for k in kinds if options.keys() <= _adapter(k).Options.model_fields.keys()]
    kind = next((k for k in fitting if models and _takes_model(k)), (fitting or kinds)[0])
    if len(models) > 1 and not (_takes_model(kind) or _MODEL in json.dumps([url, options])):
        raise Refusal(_("Write {model} in the address or the options, where its name belongs."))
    if _takes_model(kind) and not (models or "model" in options):
        raise Refusal(_("Name the model with --model."))
    key = os.getenv(KEY) or os.getenv(_adapter(kind).key_variable, "")
    return [endpoint(url, kind, model, options, key) for model in dict.fromkeys(models or [""])]


def endpoint(url: str, kind: str, model: str, options: Mapping[str, Any], key: str) -> Endpoint:
    url = url.strip()
    if model and _takes_model(kind):
        options = {**options, "model": model}
    elif model:
        url = url.replace(_MODEL, model)
        options = json.loads(json.dumps(options).replace(_MODEL, json.dumps(model)[1:-1]))
    if len(url.split()) != 1 or not is_address(url, _adapter(kind).schemes):
        raise Refusal(_("Give the endpoint's address, like http://127.0.0.1:8000/v1."))
    if "@" in (host := urlsplit(url).netloc):
        raise Refusal(_("Put the user name and password in %s, not in the address.") % KEY)
    try:
        _adapter(kind).Options.model_validate(options)
    except ValidationError as error:
        names = {"kind": kind, "cause": explain(error)}
        raise Refusal(_("The options do not fit the kind %(kind)s. %(cause)s") % names) from None
    connection = Connection(url=url, options=options, credentials=key.strip())
    made = Endpoint(model or options.get("model") or host, kind, connection)
    # Refuses a key that cannot be sent.
    made.connect().close()
    return made


def _adapter(kind: str) -> type[Remote]:
    return cast(type[Remote], adapter_class(kind))


def _takes_model(kind: str) -> bool:
    return "model" in _adapter(kind).Options.model_fields
