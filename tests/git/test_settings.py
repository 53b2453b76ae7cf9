"""The keys of platform `git`, and a prompt's bytes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boundaries.settings import SettingsError, validate
from connectors.git.content import prompt_in, saved_like
from judge.kinds.git import GitSettings

KEYS = {"kind": "git", "repository": "https://github.com/acme/agent.git", "file": "app/prompt.md", "model": "m"}


def settings(**keys):
    return validate(GitSettings, KEYS | keys, "config")


@pytest.mark.parametrize(
    "keys",
    [
        {"repository": "git@github.com:acme/agent.git"},
        {"repository": "ssh://git@github.com:22/Acme/Agent"},
        {"repository": "HTTPS://GitHub.com/acme/agent/"},
        {"file": "./app\\prompt.md", "branch": "refs/heads/main", "via": "Commit"},
    ],
)
def test_one_prompt_is_one_place_however_it_is_written(keys):
    assert settings(**keys).place == settings().place != settings(branch="next").place


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"repository": "https://me:s3cret@github.com/acme/agent"}, "token_env"),
        ({"repository": "https://s3cret@github.com/acme/agent"}, "token_env"),
        ({"repository": "ext::s3cret"}, "no address"),
        ({"repository": "git://example.com/acme/agent"}, "no address"),
        ({"repository": "https://git.example.com/acme/agent"}, 'via = "commit"'),
        ({"branch": "main:other"}, "one branch"),
        ({"file": "../prompt.md"}, "top of the repository"),
        *(({"file": name}, "text file of its own") for name in ("agent.YAML", "app/prompts.py", "prompt.ts")),
        ({"author": "Dana"}, "a name and an address"),
    ],
)
def test_a_wrong_key_is_refused_with_its_remedy_and_no_secret(keys, said):
    with pytest.raises(SettingsError, match=said) as refusal:
        settings(**keys)
    assert "s3cret" not in str(refusal.value)


texts = st.lists(st.sampled_from(["One.", "Due è", "\n", "\r\n", "\u2028", " "]), max_size=12).map("".join)


@given(texts, texts, st.sampled_from(["utf-8", "utf-8-sig"]))
def test_a_prompt_reads_back_as_written_and_an_unchanged_one_keeps_every_byte(old, new, encoding):
    saved, prompt = old.encode(encoding), new.replace("\r\n", "\n")
    assert prompt_in(saved_like(saved, prompt)) == prompt
    assert saved_like(saved, prompt_in(saved)) == saved


def test_mixed_line_ends_stay_as_they_are_around_a_patch():
    assert saved_like(b"a\r\nb\nc\r\nd", "a\nb\nnew\nc\nd") == b"a\r\nb\nnew\r\nc\r\nd"
