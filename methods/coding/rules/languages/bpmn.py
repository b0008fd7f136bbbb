from methods.coding.rules.languages.base import Language


class Bpmn(Language):
    name, title, order, scenario = "bpmn", "BPMN", 70, "flow"
    tags = ("bpmn", "xml")
    opening, endings = r"<[?\w]", ">"


LANGUAGE = Bpmn()
