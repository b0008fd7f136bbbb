"""Reading a document for cases: its questions and answers, or its parts for a model."""

import re
from collections.abc import Iterator

MAX_DOCUMENT = 200_000
_PART = 3000
_LONGEST_QUESTION = 300
_NUMBER = r"(?:[-*] |\d{1,3}[.、)）] ?)?"
_QUESTION = re.compile(rf"(?i){_NUMBER}(?:q|question|问|问题|問) ?\d{{0,3}} ?(?:[:：、]|\. )(.*)")
_ANSWER = re.compile(r"(?i)\s*(?:[-*] )?\**(?:a|answer|答|答案|回答) ?\d{0,3}\** ?[:：]\** ?")
_HEADING = re.compile(r"#{1,6} +(?:\d{1,3}(?:\.\d{1,3})*[.、]? )?(.*)")
_CHINESE = re.compile("[\u4e00-\u9fff]")


def questions_in(text: str) -> list[tuple[str, str]]:
    """Each question or heading, with the text up to the next as its answer."""
    lines = list(_outside_code(text))
    # Where questions are marked, a question mark alone belongs to an answer.
    marked = any(prose and _QUESTION.match(_bare(line)) for line, prose in lines)
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line, prose in lines:
        question = _question(line, marked) if prose else None
        if question is not None:
            # The answer may follow on the same line.
            asked, *answer = re.split(r"(?:(?<=[?？])| )\s?(?:A|答)[:：]", question, maxsplit=1)
            sections.append((asked.strip(), answer))
        elif prose and (mark := _ANSWER.match(line)) and sections[-1][0]:
            asked, before = sections.pop()
            sections.append(("\n".join([asked, *before]).strip(), [line[mark.end() :]]))
        else:
            sections[-1][1].append(line)
    pairs = ((question, "\n".join(answer).strip()) for question, answer in sections)
    return [(question, answer) for question, answer in pairs if question and answer]


def _outside_code(text: str) -> Iterator[tuple[str, bool]]:
    fenced = False
    for line in text.splitlines():
        fence = line.lstrip().startswith(("```", "~~~"))
        yield line, not (fenced or fence)
        fenced ^= fence


def _bare(line: str) -> str:
    return line.strip().lstrip("# ").replace("**", "")


def _question(line: str, marked: bool) -> str | None:
    """Empty for a line that only ends the answer before it."""
    bare, heading = _bare(line), _HEADING.match(line)
    if found := _QUESTION.match(bare):
        return found[1]
    if marked:
        return "" if heading else None
    topic = _bare(heading[1]) if heading else re.sub(f"^{_NUMBER}", "", bare)
    if topic.endswith(("?", "？")) and len(topic) <= _LONGEST_QUESTION:
        return topic
    if heading and topic:
        return f"请说明：{topic}" if _CHINESE.search(topic) else f"Explain: {topic}"
    return None


def parts(text: str) -> Iterator[str]:
    """Short enough for a small model, and cut between lines where there are any."""
    while text := text.strip():
        cut = len(text) if len(text) <= _PART else text.rfind("\n", _PART // 2, _PART) + 1 or _PART
        yield text[:cut]
        text = text[cut:]
