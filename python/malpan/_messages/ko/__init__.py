"""The sentences, in Korean."""

from . import errors, interface, mistakes, parts, reports, titles

SENTENCES = (
    errors.SENTENCES
    | interface.SENTENCES
    | mistakes.SENTENCES
    | parts.SENTENCES
    | reports.SENTENCES
    | titles.SENTENCES
)
