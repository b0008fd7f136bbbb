"""The final code of an answer, without its prose, drafts and usage examples."""

import re
from collections.abc import Iterator

from methods.coding.rules.languages import LANGUAGES
from methods.coding.rules.languages.base import Language
from methods.coding.rules.replies.source import FENCE, MAX_CODE, Block, closes
from methods.coding.rules.syntax import statements

# An import or an assignment, up to the end of the names that it binds.
_BINDING = re.compile(
    r"(?:from \S+ )?import\b(.*?)(?:from ['\"].*)?\Z|(?:const |let |var )?([\w$ ,{}]+)(?::[^=]*)?=",
    re.DOTALL,
)
_WORD = re.compile(r"[\w$]+")
_CORRECTION = re.compile(
    r"(?i)\b(correct(ed|ion)?|fix(ed)?|final|revised)\b|修正|修复|改正|更正|修改后|(?<!不)正确|最终"
)
_ASIDE = re.compile(
    r"(?i)^\W*(or|或者?)\b|\b(alternative(ly)?|another|wrong|incorrect|mistake|buggy|avoid|original)\b"
    r"|另一|也可以|或者|错误|反例|不要|原来|原代码"
)
_MOST_BLOCKS = 50
# A misplaced fence is known by these tags and its language's own. More would change old scores.
_COMMON_TAGS = (
    "python|python3|py|py3|javascript|js|node|nodejs|mjs|cjs|jsx|json|jsonc|bpmn|xml"
    "|sql|sqlite|sqlite3|mysql|postgresql|postgres|pgsql|tql"
)


def extract_code(answer: str, language: str, entry_point: str = "") -> str:
    """A plain piece of code stays as it is."""
    if len(answer) > MAX_CODE or language not in LANGUAGES:
        return answer
    return _extracted(answer, LANGUAGES[language], entry_point)


def blocks_in(answer: str, language: Language) -> list[Block]:
    return [block for block in _fenced_blocks(answer, language) if block.code.strip()][
        :_MOST_BLOCKS
    ]


def final(blocks: list[Block]) -> Block:
    """The first, or the last correction."""
    return [blocks[0], *(block for block in blocks if _CORRECTION.search(block.lead))][-1]


def _extracted(answer: str, language: Language, entry_point: str) -> str:
    found = blocks_in(answer, language)
    if not found or language.only_quotes_fences(answer):
        return language.without_talk(answer)
    # An unmarked block beside marked ones is usually printed output, unless it defines something.
    marked = any(block.tag in language.tags for block in found)
    own = [
        block
        for block in found
        if block.tag in language.tags
        or (not block.tag and (not marked or _functions(block.code, language, entry_point)))
    ] or found[:1]
    if any(_functions(block.code, language, entry_point) for block in own):
        return _assembled(own, language, entry_point)
    return final([block for block in own if language.is_whole(block.code)] or own).code


def _functions(code: str, language: Language, entry_point: str) -> set[str]:
    """Empty for a block that only tests or demonstrates the answer."""
    if not language.has_parts:
        return set()
    names = language.function_names(code)
    if language.defines(code, entry_point):
        return names | {entry_point}
    return set() if all(re.match(r"[Tt]est(?![a-z])", name) for name in names) else names


def _assembled(own: list[Block], language: Language, entry_point: str) -> str:
    """A later version of a function replaces an earlier one, unless it is shown as an aside."""
    functions = [_functions(block.code, language, entry_point) for block in own]
    last = max(place for place, names in enumerate(functions) if names)
    codes, defined = list[str](), set[str]()
    for block, names in zip(own[: last + 1], functions, strict=False):
        if names & defined:
            if _ASIDE.search(block.lead) and not _CORRECTION.search(block.lead):
                continue
            codes = [_still_needed("\n".join(codes), block.code, names, language)]
        if names or all(
            _bound(each) or language.is_header(each)
            for each in statements(block.code, language.grammar)
        ):
            codes.append(block.code)
            defined |= names
    return language.joined([code for code in codes if code])


def _still_needed(earlier: str, later: str, replaced: set[str], language: Language) -> str:
    """The other functions of a draft, and the imports and constants that are still used."""
    rebound = replaced.union(*map(_bound, statements(later, language.grammar)))
    used, kept = set(_WORD.findall(later)), list[str]()
    for statement in reversed(statements(earlier, language.grammar)):
        if names := language.function_names(statement):
            needed = not names & replaced
        elif language.is_header(statement):
            needed = bool(kept) or not any(map(language.is_header, later.splitlines()))
        else:
            needed = bool(_bound(statement) & used - rebound)
        if needed:
            kept.append(f"{statement}\n")
            used.update(_WORD.findall(statement))
    return "".join(reversed(kept))


def _bound(statement: str) -> set[str]:
    found = _BINDING.match(statement)
    return set(_WORD.findall(found[1] or found[2] or "")) if found else set()


def _fenced_blocks(answer: str, language: Language) -> Iterator[Block]:
    """Also where a model misplaced its fences, or a cut reply left one open."""
    lines = re.split(r"\r\n?|\n", answer)
    fences = {n: fence for n, line in enumerate(lines) if (fence := FENCE.fullmatch(line))}
    opening = FENCE.fullmatch("```") if _starts_inside(lines, fences, language) else None
    bare_follows = _bare_fence_follows(len(lines), fences)
    tag = "|".join([_COMMON_TAGS, *map(re.escape, language.tags)])
    on_one_line = re.compile(rf"```(?:({tag}) )?([^`]+)```[ \t]*", re.IGNORECASE)
    opens_after_talk = re.compile(rf"([^`]*[^`\s])[ \t]*(```(?:{tag}))[ \t]*", re.IGNORECASE)
    lead, code = "", list[str]()
    for number, line in enumerate(lines):
        fence = fences.get(number)
        if opening is None:
            if fence:
                opening = fence
            elif whole := on_one_line.fullmatch(line):
                yield Block((whole[1] or "").lower(), f"{whole[2]}\n", lead)
            elif "```" in line and (late := opens_after_talk.fullmatch(line)):
                lead, opening = late[1], FENCE.fullmatch(late[2])
            else:
                lead = line.strip() or lead
            continue
        closed = fence and fence[2].startswith(opening[2]) and closes(fence, opening)
        line = line.removeprefix(opening[1])
        glued = not (fence or bare_follows[number]) and _closed_code(line)
        if not closed:
            code.append(f"{glued or line}\n")
        if closed or glued:
            yield Block(opening[3].lower(), "".join(code), lead)
            opening, lead, code = None, "", []
    if opening:
        yield Block(opening[3].lower(), "".join(code), lead)


def _closed_code(line: str) -> str:
    """The code of a line that ends with its block's closing fence."""
    line = line.rstrip()
    return line.removesuffix("```") if line.count("```") == 1 and line.endswith("```") else ""


def _starts_inside(lines: list[str], fences: dict[int, re.Match[str]], language: Language) -> bool:
    """A prompt that ends with an opening fence gets back the code and only the closing one."""
    if len(fences) % 2 == 0 or fences[first := min(fences)][3]:
        return False
    code = "\n".join(lines[:first]).strip("\n")
    return bool(re.match(rf"\s|return\b|{language.opening}", code)) and language.could_be_code(code)


def _bare_fence_follows(count: int, fences: dict[int, re.Match[str]]) -> list[bool]:
    """For each line, whether the next fence can close a block."""
    found, bare = [], False
    for number in reversed(range(count)):
        found.append(bare)
        bare = not fences[number][3] if number in fences else bare
    return found[::-1]
