"""Finding what several unexplained failures have in common."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from judge.diagnosis.terms import stem, terms, tokens

SMALLEST = 3
_SHARED, _MOST_WORDS = 2, 5
_IN_ANY_CAUSE = terms(
    "agent customer reply answer said say ask asked call request wrong never always instead though although without "
    "conversation message shown fail turn step line"
)


@dataclass(frozen=True)
class Cluster:
    name: str
    words: list[str]
    texts: list[str]


def _subject(text: str) -> set[str]:
    return terms(" ".join(tokens(text)[:60])) - _IN_ANY_CAUSE


def fits(text: str, words: Iterable[str]) -> bool:
    return len(_subject(text) & set(words)) >= _SHARED


def clusters(texts: Sequence[str]) -> list[Cluster]:
    """The largest first. A name holds only words that several of the texts share."""
    left, found = [(text, _subject(text)) for text in texts], []
    while pairs := Counter(pair for _, subject in left for pair in combinations(sorted(subject), _SHARED)):
        pair, size = pairs.most_common(1)[0]
        if size < SMALLEST:
            break
        members = [(text, subject) for text, subject in left if subject >= set(pair)]
        counts = Counter(word for _, subject in members for word in sorted(subject))
        words = [word for word, count in counts.most_common() if count == size][:_MOST_WORDS]
        spelt = {stem(word): word for word in tokens(members[0][0]) if stem(word) in words}
        found.append(Cluster("_".join([*spelt.values()][:3]), words, [text for text, _ in left if fits(text, words)]))
        left = [(text, subject) for text, subject in left if not fits(text, words)]
    return found
