import re

from tools.messages import ROOT


def test_a_pages_own_script_is_a_module_so_its_names_cannot_clash_with_the_shared_ones():
    templates = [*ROOT.glob("templates/*/**/*.html"), *ROOT.glob("methods/*/templates/**/*.html")]
    pages = (file.read_text("utf-8") for file in templates)
    own = [tag for page in pages for tag in re.findall(r"<script [^>]*static '[\w-]+\.js'", page)]
    assert own
    assert [tag for tag in own if 'type="module"' not in tag] == []
