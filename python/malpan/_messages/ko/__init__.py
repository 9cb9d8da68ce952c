"""The sentences, in Korean."""

from . import errors, interface, mistakes, reports, titles

SENTENCES = errors.SENTENCES | interface.SENTENCES | mistakes.SENTENCES | reports.SENTENCES | titles.SENTENCES
