"""Small vocabularies, and the command as a user runs it."""

import json
import subprocess
import sys
from xml.sax.saxutils import escape

# id, name, tree numbers, other terms, definition. Pneumonia has two parents, at different depths.
TINY = [
    ("D1", "Infections", ["C01"], [], "Invasion of the body by germs."),
    ("D2", "Virus Diseases", ["C01.1"], [], "Infections by a virus."),
    ("D3", "Common Cold", ["C01.1.1"], ["cold"], "A mild infection of the nose, with a cough."),
    ("D4", "Influenza, Human", ["C01.1.2"], ["flu"], "An infection with fever and a cough."),
    ("D5", "Lung Diseases", ["C02"], [], ""),
    ("D6", "Pneumonia", ["C02.1", "C01.1.3"], [], "Inflammation of the lung."),
    ("D7", "Weather", ["G01"], [], "The state of the air."),
    ("D8", "Cold Temperature", ["G01.1"], ["cold"], "Weather with little heat, as in winter."),
    ("D9", "Snow", ["G01.2"], [], "Frozen water that falls in winter."),
]


def mesh_xml(records=TINY):
    def record(id, name, trees, terms, definition):
        return (
            f"<DescriptorRecord><DescriptorUI>{escape(id)}</DescriptorUI>"
            f"<DescriptorName><String>{escape(name)}</String></DescriptorName><TreeNumberList>"
            + "".join(f"<TreeNumber>{tree}</TreeNumber>" for tree in trees)
            + '</TreeNumberList><ConceptList><Concept PreferredConceptYN="Y">'
            + f"<ScopeNote>{escape(definition)}</ScopeNote><TermList>"
            + "".join(f"<Term><String>{escape(term)}</String></Term>" for term in [name, *terms])
            + "</TermList></Concept></ConceptList></DescriptorRecord>\n"
        )

    return "<DescriptorRecordSet>\n" + "".join(record(*fields) for fields in records) + "</DescriptorRecordSet>\n"


def write_mesh(path, records=TINY):
    path.write_text(mesh_xml(records), encoding="utf-8")
    return path


def use_server(monkeypatch, address):
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_USERNAME", address.username)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)


def run_wsd(*arguments, home=None, stdin="", check=True):
    command = [sys.executable, "-m", "wsd", *(["--home", home.folder] if home else []), *arguments]
    done = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, encoding="utf-8", timeout=600)
    assert not check or done.returncode == 0, done.stderr
    return done


def refusal(*arguments, **options):
    """The one line with which a command fails."""
    done = run_wsd(*arguments, check=False, **options)
    assert done.returncode != 0
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
