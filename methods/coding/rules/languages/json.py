from methods.coding.rules.languages.base import Language


class Json(Language):
    name, title, order, scenario = "json", "JSON", 80, "ui"
    tags = ("json", "jsonc")
    opening, endings = r"[{\[]", "}]"
    fields = ("json_schema",)


LANGUAGE = Json()
